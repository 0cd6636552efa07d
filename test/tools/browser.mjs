// One way to start Chromium, for the test runner and for every Node script.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { unpackDebian, unpackedEnv, which } from './debian.mjs';

const usualPlaces = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

function findChromium() {
  const executablePath =
    process.env.CHROME_PATH ||
    which('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chromium-headless-shell') ||
    usualPlaces.find((path) => existsSync(path));
  if (executablePath) return { executablePath, headless: /headless.shell/.test(executablePath) ? 'shell' : true };
  if (!existsSync('/etc/debian_version')) {
    throw new Error('No Chromium found. Install Chrome or Chromium, or name one in CHROME_PATH.');
  }
  const root = unpackDebian('chromium', ['chromium-headless-shell', 'chromium-common', 'fonts-liberation']);
  return {
    executablePath: join(root, 'usr/lib/chromium/chromium-headless-shell'),
    headless: 'shell',
    env: unpackedEnv(root),
  };
}

const extraFlags = process.env.CHROME_FLAGS?.split(/\s+/).filter(Boolean) ?? [];
// Software rendering gives the same pixels everywhere. Naming another back end in CHROME_FLAGS selects a real GPU.
const software = !extraFlags.some((flag) => /^--use-(angle|gl)=/.test(flag));

const softwareFlags = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // Only WebGL needs the emulated GPU. Painting the page with it costs far more than painting it on the CPU.
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
];

/** Options for puppeteer's `launch()`. */
export const launchOptions = {
  ...findChromium(),
  timeout: 120_000,
  protocolTimeout: 600_000,
  args: [
    ...(software ? softwareFlags : []),
    // Headless Chromium has no mouse by default, so `(hover: hover)` would not match.
    '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
    '--js-flags=--expose-gc',
    '--enable-precise-memory-info',
    // With it, the runner never hears from the second test file that a page opens.
    '--disable-features=BackForwardCache',
    '--disable-quic',
    '--disable-component-update',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...extraFlags,
  ],
};

/** Starts Chromium. `args` are added to the usual ones; other options replace them. */
export function launch({ args = [], ...options } = {}) {
  return puppeteer.launch({ ...launchOptions, ...options, args: [...launchOptions.args, ...args] });
}

// The browsers that the suite runs in. Firefox and WebKit have WebGL only with a display: run them under `xvfb-run`.
import { chromeLauncher } from '@web/test-runner-chrome';
import puppeteer from 'puppeteer-core';
import { which } from './debian.mjs';
import { webkitLauncher } from './webkit.mjs';

function program(debianPackage, ...names) {
  const path = which(...names);
  if (!path) throw new Error(`${names[0]} is not on PATH. On Debian: apt-get install ${debianPackage}`);
  return path;
}

const lacks = (capability) => () => Promise.reject(new Error(`The driver lacks ${capability}`));

/** Stands in for what only Chromium's driver can do. skip-lacking.js skips a test that asks for it. */
const withoutChromiumCommands = (page) =>
  Object.assign(page, {
    createCDPSession: lacks('the DevTools Protocol'),
    emulateMediaType: async (type) => type && type !== 'screen' && lacks('media emulation')(),
    emulateMediaFeatures: async (features) =>
      features.some(({ value }) => !['', 'no-preference', 'light', 'none'].includes(value ?? '')) &&
      lacks('media emulation')(),
  });

const skipLacking = {
  name: 'skip-lacking',
  transform: (code, id) => (/\.test\.js(\?|$)/.test(id) ? `import '/test/tools/skip-lacking.js';${code}` : null),
};

const firefoxLauncher = () =>
  chromeLauncher({
    puppeteer,
    launchOptions: {
      browser: 'firefox',
      executablePath: program('firefox-esr', 'firefox', 'firefox-esr'),
      headless: false,
      timeout: 120_000,
      extraPrefsFirefox: { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 0 },
    },
    async createPage({ context }) {
      const page = await context.newPage();
      // Here puppeteer knows keys by their value, and not by their name.
      const press = page.keyboard.press.bind(page.keyboard);
      page.keyboard.press = (key) => press({ Space: ' ' }[key] ?? key);
      return withoutChromiumCommands(page);
    },
  });

export async function chooseBrowser(name = 'chromium') {
  if (name === 'chromium') return { launcher: chromeLauncher(await import('./browser.mjs')) };
  if (name === 'firefox') return { launcher: firefoxLauncher(), vitePlugin: skipLacking };
  if (name !== 'webkit') throw new Error(`TEST_BROWSER must be chromium, firefox or webkit, not "${name}"`);
  const driver = program('webkit2gtk-driver', 'WebKitWebDriver');
  return { launcher: webkitLauncher(driver, withoutChromiumCommands), vitePlugin: skipLacking };
}

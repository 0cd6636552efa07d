// The browsers that the suite runs in. Firefox and WebKit have WebGL only with a display: run them under `xvfb-run`.
import { availableParallelism } from 'node:os';
import { chromeLauncher } from '@web/test-runner-chrome';
import { which } from './debian.mjs';
import { firefoxLauncher } from './firefox.mjs';
import { launcherPool } from './launcher-pool.mjs';
import { webkitLauncher } from './webkit.mjs';

function program(debianPackage, ...names) {
  const path = which(...names);
  if (!path) throw new Error(`${names[0]} is not on PATH. On Debian: apt-get install ${debianPackage}`);
  return path;
}

// The runner prints a failed command's stack, which here would be noise.
const lacks = (capability) => () =>
  Promise.reject(Object.assign(new Error(`The driver lacks ${capability}`), { stack: '' }));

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

const otherLaunchers = {
  firefox: () => firefoxLauncher(program('firefox-esr', 'firefox', 'firefox-esr'), withoutChromiumCommands),
  webkit: () => webkitLauncher(program('webkit2gtk-driver', 'WebKitWebDriver'), withoutChromiumCommands),
};

export async function chooseBrowser(name = 'chromium') {
  if (name === 'chromium') {
    const options = await import('./browser.mjs');
    const length = Number(process.env.TEST_JOBS ?? Math.min(availableParallelism(), 4));
    return { launcher: launcherPool(Array.from({ length }, () => chromeLauncher(options))) };
  }
  if (!otherLaunchers[name]) throw new Error(`TEST_BROWSER must be chromium, firefox or webkit, not "${name}"`);
  return { launcher: otherLaunchers[name](), vitePlugin: skipLacking };
}

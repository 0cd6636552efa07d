import { mkdtempSync, rmSync, existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeViteLogging, vitePlugin } from '@remcovaes/web-test-runner-vite-plugin';
import { chromeLauncher } from '@web/test-runner-chrome';
import { runnerImport } from 'vite';
import { launchOptions } from './test/tools/browser.mjs';
import { driverCommands } from './test/tools/commands.mjs';
import { fixtureServer } from './test/tools/fixture-server.mjs';
import { freePort } from './test/tools/serve.mjs';

const plugin = './src/build/regl-plugin.ts';
const plugins = existsSync(plugin) ? [(await runnerImport(plugin)).module.reglPlugin()] : [];

// Ports and cache are this run's own, so that several runs can share a checkout.
const cacheDir = mkdtempSync(join(tmpdir(), 'effect-scene-vite-'));
process.on('exit', () => rmSync(cacheDir, { recursive: true, force: true }));

export default {
  files: ['test/**/*.test.js', '!test/{hosts,package,bench,corpus}/**'],
  // `localhost` and `127.0.0.1` make the runner listen on every interface; this spelling keeps it on loopback.
  hostname: '127.1',
  port: await freePort(),
  // Background tabs get no frames.
  concurrency: 1,
  browsers: [chromeLauncher({ launchOptions })],
  browserStartTimeout: 180_000,
  testsStartTimeout: 180_000,
  testsFinishTimeout: 900_000,
  testFramework: { config: { timeout: 90_000 } },
  filterBrowserLogs: removeViteLogging,
  middleware: [fixtureServer()],
  // The runner itself brings the mouse, keyboard, viewport and media commands.
  plugins: [
    driverCommands(),
    vitePlugin({
      configFile: false,
      cacheDir,
      plugins,
      logLevel: 'warn',
      resolve: { conditions: ['module', 'browser', 'production'] },
      server: { port: await freePort(), strictPort: true, ws: false, watch: null },
      // Finding a dependency in mid-run would reload the page. A CommonJS one must be listed in `include`.
      optimizeDeps: { noDiscovery: true, include: [] },
    }),
  ],
};

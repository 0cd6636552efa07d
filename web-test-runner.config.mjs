import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vitePlugin } from '@remcovaes/web-test-runner-vite-plugin';
import { defaultReporter } from '@web/test-runner';
import { runnerImport } from 'vite';
import { driverCommands } from './test/tools/commands.mjs';
import { fixtureServer } from './test/tools/fixture-server.mjs';
import { chooseBrowser } from './test/tools/launchers.mjs';
import { totalsReporter } from './test/tools/totals.mjs';
import { freePort } from './test/tools/serve.mjs';

// Node 20 can't import TypeScript itself.
const { glslPlugin } = (await runnerImport('./src/build/minify-glsl.ts')).module;
const { reglPlugins } = (await runnerImport('./src/build/regl-plugin.ts')).module;
const { coreImportsPlugin } = (await runnerImport('./src/build/core-imports.ts')).module;
const { decodersPlugin } = (await runnerImport('./src/build/decoders-plugin.ts')).module;

// Ports and cache are this run's own, so that several runs can share a checkout.
const cacheDir = mkdtempSync(join(tmpdir(), 'effect-scene-vite-'));
process.on('exit', () => rmSync(cacheDir, { recursive: true, force: true }));

const browser = await chooseBrowser(process.env.TEST_BROWSER);

/** Vite's client opens a socket that nobody answers, and Firefox keeps each one until it has no connection left. */
function withoutViteClient(context, next) {
  if (context.path !== '/@vite/client') return next();
  context.type = 'js';
  context.body = 'export const injectQuery = (url) => url;';
}

export default {
  files: ['test/**/*.test.js', '!test/{hosts,package,bench,corpus}/**'],
  // `localhost` and `127.0.0.1` make the runner listen on every interface; this spelling keeps it on loopback.
  hostname: '127.1',
  port: await freePort(),
  // Background tabs get no frames. A pool of browsers sets its own number.
  concurrency: 1,
  browsers: [browser.launcher],
  reporters: [defaultReporter({ reportTestProgress: !!process.stdout.isTTY }), totalsReporter()],
  browserStartTimeout: 180_000,
  testsStartTimeout: 180_000,
  testsFinishTimeout: 900_000,
  testFramework: { config: { timeout: 90_000 } },
  middleware: [fixtureServer(), withoutViteClient],
  // The runner itself brings the mouse, keyboard, viewport and media commands.
  plugins: [
    driverCommands(),
    vitePlugin({
      configFile: false,
      cacheDir,
      plugins: [
        reglPlugins(),
        glslPlugin(),
        decodersPlugin(),
        coreImportsPlugin(import.meta.dirname),
        browser.vitePlugin,
      ],
      logLevel: 'warn',
      resolve: { conditions: ['module', 'browser', 'production'] },
      server: { port: await freePort(), strictPort: true, ws: false, watch: null },
      // Finding a dependency in mid-run would reload the page. A CommonJS one must be listed in `include`.
      optimizeDeps: { noDiscovery: true, include: [] },
    }),
  ],
};

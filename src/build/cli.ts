import { join } from 'node:path';
import { build, type InlineConfig, type Plugin, type PluginOption, type Rolldown } from 'vite';

/** The command is a bundle of its own, for Node, with its libraries inside so that pages need not install them. */
export const cliConfig = (root: string, plugins: PluginOption[]): InlineConfig => ({
  root,
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  plugins,
  // Draco's script reads this only to find its WebAssembly, which it is given.
  define: { __dirname: '""' },
  ssr: { noExternal: true },
  build: {
    ssr: join(root, 'src/cli/main.ts'),
    target: 'node20',
    minify: true,
    write: false,
    rolldownOptions: {
      // The table of formats names the page's glTF reader, which the command never calls.
      // Nor does it reach what Puppeteer imports on demand: other protocols, sockets, and browsers by channel.
      external: [/\/read-gltf\.ts$/, /\/(bidi\/bidi|NodeWebSocketTransport|LaunchOptions)\.js$/, '@puppeteer/browsers'],
      checks: { pluginTimings: false, ineffectiveDynamicImport: false },
      output: {
        entryFileNames: 'cli/[name].js',
        chunkFileNames: 'cli/[name].js',
        postBanner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});

/** Adds `dist/cli/`. It is built first, so that `plugins` can note the licences of what it carries. */
export const cliPlugin = (root: string, plugins: PluginOption[]): Plugin => ({
  name: 'cli',
  async buildStart() {
    const { output } = (await build(cliConfig(root, plugins))) as Rolldown.RolldownOutput;
    for (const file of output) {
      this.emitFile({
        type: 'asset',
        fileName: file.fileName,
        source: file.type === 'chunk' ? file.code : file.source,
      });
    }
  },
});

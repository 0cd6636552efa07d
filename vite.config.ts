import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { bundlePlugin } from './src/build/bundle.ts';
import { cliPlugin } from './src/build/cli.ts';
import { coreImportsPlugin } from './src/build/core-imports.ts';
import { decodersPlugin } from './src/build/decoders-plugin.ts';
import { entriesPlugin } from './src/build/entries.ts';
import { hostsPlugin } from './src/build/hosts.ts';
import { metadataPlugin } from './src/build/metadata.ts';
import { glslPlugin } from './src/build/minify-glsl.ts';
import { noticesPlugins } from './src/build/notices.ts';
import { reglPlugins } from './src/build/regl-plugin.ts';
import { wordpressPlugin } from './src/build/wordpress.ts';

const root = import.meta.dirname;
const banner = `/*! effect-scene ${manifest.version}, MIT; see THIRD-PARTY-NOTICES.txt */\n`;
const notices = noticesPlugins(root);
const packaging = [
  coreImportsPlugin(root),
  entriesPlugin(root),
  bundlePlugin(root, banner),
  cliPlugin(root, [decodersPlugin(), notices.collect]),
  hostsPlugin(root),
  notices.collect,
  notices.write,
  metadataPlugin(root),
  wordpressPlugin(root),
];

export default defineConfig(({ command }) => ({
  plugins: [reglPlugins(), glslPlugin(), decodersPlugin(), command === 'build' && packaging],
  worker: { plugins: () => [notices.collect] },
}));

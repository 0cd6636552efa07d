import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitepress';
import { liveExamples } from './live-examples.js';
import { copyPackage, servePackage } from './package-files.js';
import { sidebar } from './sidebar.js';
import { slugify } from './slugify.js';
import { wrapLines } from './wrap-lines.js';

// Lit's development build would warn of itself, and of the package's own copy of Lit.
const productionLit = {
  name: 'production-lit',
  setup: (build) =>
    build.onLoad({ filter: /node_modules.@?lit.*development/ }, ({ path }) => ({
      contents: readFileSync(path.replace(/(.*)development./, '$1')),
    })),
};

// In development the head is filled by script, too late to stop a request for /favicon.ico.
const earlyIcon = {
  name: 'early-icon',
  transformIndexHtml: () => [{ tag: 'link', attrs: { rel: 'icon', href: '/icon.svg' } }],
};

export default defineConfig({
  title: 'effect-scene',
  description: 'Shader effects on 3D models for any web page, written as HTML',
  lang: 'en-GB',
  outDir: '../.cache/site',
  cacheDir: '../.cache/vitepress',
  // Added here rather than in `head`, which knows nothing of `--base`.
  transformPageData({ frontmatter }, { siteConfig }) {
    const { base } = siteConfig.site;
    (frontmatter.head ??= []).push(
      ['link', { rel: 'icon', href: `${base}icon.svg` }],
      ['script', { type: 'module', src: `${base}dist/effect-scene.js` }],
    );
  },
  buildEnd: ({ outDir }) => copyPackage(outDir),
  markdown: {
    config: liveExamples,
    codeTransformers: [wrapLines],
    anchor: { slugify },
  },
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.includes('-') } } },
  vite: {
    plugins: [servePackage(), earlyIcon],
    server: { host: '127.0.0.1' },
    // In kB. The playground's editor is large, and only its own page loads it.
    build: { chunkSizeWarningLimit: 1000 },
    // Finding its dependencies only when it is first opened would reload the page.
    optimizeDeps: {
      entries: ['playground/mount.ts', '../src/convert/step-worker.ts'],
      esbuildOptions: { plugins: [productionLit] },
    },
  },
  themeConfig: {
    logo: '/icon.svg',
    nav: [
      { text: 'Manual', link: '/getting-started', activeMatch: '^/(?!gallery|playground|$)' },
      { text: 'Gallery', link: '/gallery' },
      { text: 'Playground', link: '/playground' },
    ],
    sidebar,
    search: { provider: 'local' },
  },
});

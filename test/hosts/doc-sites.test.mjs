// Installs each doc tool, follows the manual's recipe for it, builds a site and reads it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open, run, writeFiles } from '../package/support.mjs';
import { assertDrawn, assertSite, indented, markdown, modelsIn, scenes } from './doc-pages.mjs';
import { conda, followRecipe } from './recipe.mjs';

const titled = (title, body) => `---\ntitle: ${title}\n---\n\n${body}\n`;
const guide = (home, wrap) => `[Go home](${home})\n\n${markdown(wrap)}`;

/** Instant navigation for the tools that have none. */
const turbo = { '@hotwired/turbo': '8' };
const TURBO = 'node_modules/@hotwired/turbo/dist/turbo.es2017-umd.js';
const hasTurbo = () => window.Turbo?.session.started;

async function assertPage(t, url) {
  const page = await open(t, url);
  await assertDrawn(page);
  assert.deepEqual(page.complaints, []);
}

test('MkDocs with Material', async (t) => {
  const runIn = await conda('mkdocs=1.6', 'mkdocs-material=9');
  const files = {
    'mkdocs.yml': `site_name: Manual
site_url: !ENV SITE_URL
markdown_extensions: [pymdownx.superfences, md_in_html]
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Light } }
`,
    'docs/index.md': titled('Home', '[See the scenes](guide/scenes.md)'),
    'docs/guide/scenes.md': titled('Scenes', guide('../index.md')),
    ...modelsIn('docs/guide'),
  };
  const dir = await followRecipe('MkDocs', { files });
  await assertSite(t, join(dir, 'site'), {
    build: (url) => runIn(dir, `SITE_URL=${url}`, 'mkdocs', 'build', '--strict'),
    guide: 'guide/scenes/',
    // Material takes over only the links that are in the sitemap.
    isRouting: () => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('sitemap.xml')),
    darken: () => document.querySelector('label[title=Dark]').click(),
  });
});

test('Sphinx with Furo', async (t) => {
  const runIn = await conda('sphinx=8', 'myst-parser', 'furo');
  const files = {
    'conf.py': `extensions = ["myst_parser"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_static_path = ["${TURBO}"]
templates_path = ["_templates"]
`,
    '_templates/page.html': `{% extends "!page.html" %}
{% block extrahead %}
<meta name="turbo-cache-control" content="no-cache">
<script src="{{ pathto('_static/turbo.es2017-umd.js', 1) }}"></script>
{% endblock %}
{# Sphinx's own scripts fail when Turbo runs them a second time. #}
{% block regular_scripts %}{% for js in script_files if 'effect-scene' in js.filename %}{{ js_tag(js) }}{% endfor %}{% endblock %}`,
    'index.md': '# Home\n\n[See the scenes](guide/scenes.md)\n\n```{toctree}\nguide/scenes\nguide/rest\n```\n',
    'guide/scenes.md': `# Scenes\n\n${guide('../index.md')}`,
    'guide/rest.rst': `Rest\n====\n\n.. raw:: html\n\n${indented(Object.values(scenes).join(''), 3)}`,
    ...modelsIn('guide'),
  };
  const dir = await followRecipe('Sphinx', { files, dependencies: turbo });
  const urlOf = await assertSite(t, join(dir, '_build'), {
    build: () => runIn(dir, 'sphinx-build', '--fail-on-warning', '--builder', 'dirhtml', '.', '_build'),
    guide: 'guide/scenes/',
    isRouting: hasTurbo,
    // Furo wires its switch up only when a document loads, which Turbo does once.
    darken: () => (document.body.dataset.theme = 'dark'),
  });
  await t.test('draws from reStructuredText', (t) => assertPage(t, urlOf('guide/rest/')));
});

test('Docusaurus', async (t) => {
  const docusaurus = { '@docusaurus/core': '3.10', '@docusaurus/preset-classic': '3.10' };
  const files = {
    'docs/index.md': titled('Home', '[See the scenes](guide/scenes.mdx)'),
    'docs/guide/scenes.mdx': titled('Scenes', guide('../index.md')),
    'src/pages/index.md': titled('Front', ''),
    ...modelsIn('docs/guide'),
  };
  const dir = await followRecipe('Docusaurus', {
    files,
    dependencies: { ...docusaurus, react: '19', 'react-dom': '19' },
  });
  await assertSite(t, join(dir, 'build'), {
    build: () => run(dir, 'npx', 'docusaurus', 'build', '--no-minify'),
    home: 'docs/',
    guide: 'docs/guide/scenes/',
    isRouting: () => document.documentElement.dataset.hasHydrated === 'true',
    darken: () => document.querySelector('button[class*=toggleButton]').click(),
  });
});

test("Astro's Starlight", async (t) => {
  // Astro needs a newer Node than we do.
  const runIn = await conda('nodejs>=24');
  const files = {
    'src/content.config.js': `import { defineCollection } from 'astro:content';
import { docsLoader } from '@astrojs/starlight/loaders';
import { docsSchema } from '@astrojs/starlight/schema';
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
    'src/Head.astro': `---
import { ClientRouter } from 'astro:transitions';
import Head from '@astrojs/starlight/components/Head.astro';
---
<Head /><ClientRouter />`,
    'src/content/docs/index.md': titled('Home', '[See the scenes](/manual/guide/scenes/)'),
    'src/content/docs/guide/scenes.md': titled('Scenes', guide('/manual/')),
    'src/content/docs/guide/mdx.mdx': titled('MDX', markdown()),
    ...modelsIn('src/content/docs/guide'),
  };
  const dependencies = { astro: '7', '@astrojs/starlight': '0.43' };
  const dir = await followRecipe('Starlight', { files, dependencies, runIn });
  // Instant navigation is a setting of the site, and no part of the recipe.
  const config = readFileSync(join(dir, 'astro.config.mjs'), 'utf8');
  writeFiles(dir, {
    'astro.config.mjs': config.replace('starlight({', "$& components: { Head: './src/Head.astro' },"),
  });
  const urlOf = await assertSite(t, join(dir, 'dist'), {
    build: () => runIn(dir, 'ASTRO_TELEMETRY_DISABLED=1', 'npx', 'astro', 'build'),
    guide: 'guide/scenes/',
    isRouting: () => history.state?.index === 0,
    darken: () => {
      const select = document.querySelector('starlight-theme-select select');
      select.value = 'dark';
      select.dispatchEvent(new Event('change'));
    },
  });
  await t.test('draws from MDX', (t) => assertPage(t, urlOf('guide/mdx/')));
});

test('Hugo', async (t) => {
  const runIn = await conda('hugo');
  const shortcode = (html) => `{{< scene >}}\n${html}{{< /scene >}}\n`;
  const files = {
    'hugo.toml': 'baseURL = "https://example.com/manual/"\ndisableKinds = ["taxonomy", "term"]\n',
    'layouts/all.html': `<!doctype html><meta charset="utf-8"><title>{{ .Title }}</title>
<style>.dark { color-scheme: dark; color: #ddd; background: #222 }</style>
<script src="{{ relURL "turbo.js" }}"></script>
<body>{{ .Content }}</body>`,
    'content/_index.md': titled('Home', '[See the scenes](/manual/guide/scenes/)'),
    'content/guide/_index.md': titled('Guide', ''),
    'content/guide/scenes.md': titled('Scenes', guide('/manual/', shortcode)),
    'content/bundle/index.md': titled('Bundle', markdown(shortcode)),
    ...modelsIn('content/guide'),
    ...modelsIn('content/bundle'),
  };
  const dir = await followRecipe('Hugo', { files, dependencies: turbo });
  writeFiles(dir, { 'static/turbo.js': readFileSync(join(dir, TURBO)) });
  const urlOf = await assertSite(t, join(dir, 'public'), {
    build: () => runIn(dir, 'hugo'),
    guide: 'guide/scenes/',
    isRouting: hasTurbo,
    darken: () => document.documentElement.classList.add('dark'),
  });
  await t.test("draws from a page's bundle", (t) => assertPage(t, urlOf('bundle/')));
});

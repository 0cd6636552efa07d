// An integration for Astro, and so for Starlight.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { jsxDiv, type Node, type Page, parseScenesWhole, type Processor, replaceScenes, SCENE } from './remark.ts';
import { fileAt, mapUrls, urlOfPath, withReferences } from './scene-files.ts';

interface Setup {
  config: { root: URL; srcDir: URL; base: string; markdown: { processor?: { name: string; options?: object } } };
  injectScript: (stage: 'page', code: string) => void;
}

export interface Integration {
  name: string;
  hooks: {
    'astro:config:setup': (setup: Setup) => void;
    'astro:build:done': (result: { dir: URL }) => void;
  };
}

const NEEDS_REMARK =
  "effect-scene needs Astro's remark processor. Set `markdown: { processor: unified() }`, with `unified` from @astrojs/markdown-remark.";

const LOADER = `
const load = () => document.querySelector('effect-scene') && import('effect-scene');
document.addEventListener('astro:after-swap', load);
load();`;

/** Starlight's spacing of prose, which would shift labels and captions, leaves out what is inside this class. */
const UNSTYLED = 'not-content';

/** A file's URL is its path from the project's root, which is where the development server has it. */
export default function effectScene(): Integration {
  let root: string, source: string, base: string;
  const isSource = (file?: string): file is string => !!file?.startsWith(source);

  function remarkScenes(this: Processor) {
    parseScenesWhole(this);
    const urlOf = (file: string) => (isSource(file) ? base + urlOfPath(relative(root, file)) : undefined);
    return (tree: Node, page: Page) =>
      replaceScenes(tree, page, urlOf, (html) =>
        page.path.endsWith('.mdx')
          ? jsxDiv({ class: UNSTYLED, 'set:html': html })
          : { type: 'html', value: html.replace(SCENE, `<div class="${UNSTYLED}">$&</div>`) },
      );
  }

  /** Read from the built pages, since Astro runs no plugin on a page that it has cached, and leaves drafts out. */
  function filesNamedIn(site: string): string[] {
    const files: string[] = [];
    const note = (url: string) => {
      const file = url.startsWith(base) ? fileAt(root, url.slice(base.length)) : undefined;
      if (file) files.push(file);
      return undefined;
    };
    for (const page of readdirSync(site, { recursive: true, encoding: 'utf8' })) {
      if (!page.endsWith('.html')) continue;
      for (const [scene] of readFileSync(join(site, page), 'utf8').matchAll(SCENE)) mapUrls(scene, note);
    }
    return withReferences(files).filter(isSource);
  }

  return {
    name: 'effect-scene',
    hooks: {
      'astro:config:setup'({ config, injectScript }) {
        const { processor } = config.markdown;
        if (processor?.name !== 'unified') throw new Error(NEEDS_REMARK);
        (processor.options as { remarkPlugins: unknown[] }).remarkPlugins.push(remarkScenes);
        root = fileURLToPath(config.root);
        source = fileURLToPath(config.srcDir);
        base = posix.join('/', config.base, '/');
        injectScript('page', LOADER);
      },
      'astro:build:done'({ dir }) {
        const site = fileURLToPath(dir);
        for (const file of filesNamedIn(site)) cpSync(file, join(site, relative(root, file)));
      },
    },
  };
}

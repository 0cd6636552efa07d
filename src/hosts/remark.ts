// The remark plugin that Docusaurus and Astro share. They differ in how raw HTML and files get into a page.
import { dirname } from 'node:path';
import { fileAt, mapUrls } from './scene-files.ts';
import { sceneSyntax } from './scene-syntax.ts';

export const SCENE = /<effect-scene[\s>][^]*?<\/effect-scene>/g;

/** As much of a syntax tree's node as is used here. */
export interface Node {
  type: string;
  value?: string;
  children?: Node[];
  [field: string]: unknown;
}

export interface Page {
  path: string;
  cwd: string;
}

export interface Processor {
  data(): { micromarkExtensions?: unknown[] };
}

export function parseScenesWhole(processor: Processor): void {
  (processor.data().micromarkExtensions ??= []).push(sceneSyntax);
}

/** Replaces the node of each scene by what `nodeFor` makes of its HTML, in which `urlOf` has placed the page's files. */
export function replaceScenes(
  tree: Node,
  page: Page,
  urlOf: (file: string) => string | undefined,
  nodeFor: (html: string) => Node,
): void {
  const place = (url: string) => {
    const file = fileAt(dirname(page.path), url);
    return file && urlOf(file);
  };
  const visit = ({ children = [] }: Node) =>
    children.forEach((node, at) => {
      const isScene = node.type === 'html' && node.value!.search(SCENE) >= 0;
      if (isScene) children[at] = nodeFor(mapUrls(node.value!, place));
      else visit(node);
    });
  visit(tree);
}

/** A `<div>` in MDX's tree. */
export const jsxDiv = (attributes: Record<string, unknown>): Node => ({
  type: 'mdxJsxFlowElement',
  name: 'div',
  attributes: Object.entries(attributes).map(([name, value]) => ({ type: 'mdxJsxAttribute', name, value })),
  children: [],
});

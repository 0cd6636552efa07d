// The project's Markdown, as the tests read it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../package/support.mjs';

const FENCE = /^```(\w*).*\n([^]*?)^```$/gm;
const inDocs = readdirSync(join(root, 'docs'), { recursive: true }).filter((path) => /^[^.].*\.md$/.test(path));

/** Each has its `path` from the root, its `snippets`, and the `prose` around them. */
export const pages = ['README.md', 'CHANGELOG.md', ...inDocs.map((path) => join('docs', path))].map((path) => {
  const text = readFileSync(join(root, path), 'utf8');
  const snippets = [...text.matchAll(FENCE)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    place: `${path}:${text.slice(0, index).split('\n').length}`,
  }));
  return { path, snippets, prose: text.replace(FENCE, '') };
});

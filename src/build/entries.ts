import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const prefix = '\0entry:';

/** Every element's tag. A file in elements/ is named after its tag, and only a tag has a hyphen. */
export const tagsIn = (root: string) =>
  readdirSync(join(root, 'elements'))
    .filter((file) => /^[a-z\d]+(-[a-z\d]+)+\.ts$/.test(file))
    .map((file) => file.slice(0, -3))
    .sort();

export const className = (tag: string) => tag.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());

/** The source of each entry point but the main one, by name. */
function entrySources(root: string): Record<string, string> {
  const tags = tagsIn(root);
  const element = (tag: string) => JSON.stringify(`${root}/elements/${tag}.ts`);
  const exportClass = (tag: string) => `export { ${className(tag)} } from ${element(tag)};\n`;
  // No element draws outside a scene, so each entry registers that too.
  const register = (tag: string) =>
    `import { define } from ${JSON.stringify(`${root}/src/dom/registry.ts`)};\n` +
    [...new Set(['effect-scene', tag])]
      .map((tag) => `import { ${className(tag)} } from ${element(tag)};\ndefine(${className(tag)});\n`)
      .join('') +
    `export { ${className(tag)} };\n`;
  return Object.fromEntries([
    ['classes', tags.map(exportClass).join('')],
    ...tags.flatMap((tag) => [
      [`class.${tag}`, exportClass(tag)],
      [`element.${tag}`, register(tag)],
    ]),
  ]);
}

/** Gives every file in elements/ an entry that registers it and one that doesn't. */
export function entriesPlugin(root: string): Plugin {
  const sources = entrySources(root);
  const input = Object.fromEntries(Object.keys(sources).map((name) => [name, prefix + name]));
  return {
    name: 'entries',
    options: (options) => ({ ...options, input: { index: join(root, 'elements/index.ts'), ...input } }),
    resolveId: (id) => (id.startsWith(prefix) ? id : null),
    load: (id) => (id.startsWith(prefix) ? sources[id.slice(prefix.length)] : null),
  };
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import type { Plugin } from 'vite';
import { describeElements } from './describe.ts';
import { htmlData, manifest } from './editor-data.ts';
import { className, tagsIn } from './entries.ts';
import { frameworkTypes } from './framework-types.ts';
import { hostEntries } from './hosts.ts';

/** Without its internal members a class may no longer implement its internal interfaces. */
const published = (declaration: string) =>
  declaration.replace(/(['"]\.[^'"]*)\.ts(?=['"])/g, '$1.js').replace(/^(export .*) implements .* \{$/gm, '$1 {');

/** Declarations for `sources` and for the files that those declarations import, by path from the root. */
function declarations(program: ts.Program, root: string, sources: string[]) {
  const texts = new Map<string, string>();
  const pending = new Set(sources);
  for (const source of pending) {
    const emitted = (_: string, text: string) => {
      texts.set(relative(root, source).replace(/\.ts$/, ''), published(text));
      for (const [, path] of text.matchAll(/['"](\.[^'"]*\.ts)['"]/g)) pending.add(join(dirname(source), path));
    };
    program.emit(program.getSourceFile(source), emitted, undefined, true);
  }
  return texts;
}

/** Writes what editors and compilers read: declarations, the manifest, HTML completions and framework types. */
export const metadataPlugin = (root: string): Plugin => ({
  name: 'metadata',
  async writeBundle({ dir }) {
    const write = (path: string, text: string) => {
      mkdirSync(dirname(join(dir!, path)), { recursive: true });
      writeFileSync(join(dir!, path), text);
    };
    const tags = tagsIn(root);
    const sources = ['index', ...tags].map((name) => join(root, `elements/${name}.ts`)).concat(hostEntries(root));
    const config = ts.readConfigFile(join(root, 'tsconfig.json'), (path) => ts.sys.readFile(path)).config;
    const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
    const emitting = {
      noEmit: false,
      declaration: true,
      emitDeclarationOnly: true,
      stripInternal: true,
      incremental: false,
    };
    const program = ts.createProgram(sources, { ...options, ...emitting });
    const declared = declarations(program, root, sources);
    for (const [path, text] of declared) write(`types/${path}.d.ts`, text);

    const exportClass = (tag: string) => `export { ${className(tag)} } from '../elements/${tag}.js';\n`;
    const withTags = "import '../dom.js';\n";
    write('types/entries/index.d.ts', `${withTags}export * from '../elements/index.js';\n`);
    write('types/entries/classes.d.ts', tags.map(exportClass).join(''));
    for (const tag of tags) write(`types/entries/${tag}.d.ts`, withTags + exportClass(tag));

    const built = await import(pathToFileURL(join(dir!, 'lib/classes.js')).href);
    // The analyzer finds a base class by its name alone, so it is shown no other classes.
    const files = [...declared.keys()]
      .filter((path) => /^elements|-element$/.test(path))
      .map((path) => join(root, `${path}.ts`));
    const elements = describeElements(root, files, built);
    write('custom-elements.json', JSON.stringify(manifest(elements), null, 1));
    write('vscode.html-custom-data.json', JSON.stringify(htmlData(elements), null, 1));
    for (const [name, text] of Object.entries(frameworkTypes(elements))) write(`types/${name}.d.ts`, text);
    // `import 'effect-scene/react'` brings types alone, but a bundler must find something there.
    write('lib/types-only.js', 'export {};\n');
  },
});

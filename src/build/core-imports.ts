import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ESTree, normalizePath, parseSync, type Plugin } from 'vite';

const nameOf = (node: ESTree.ModuleExportName) => (node.type === 'Identifier' ? node.name : node.value);

/** The file behind each name that an index re-exports. */
function filesByName(index: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const node of parseSync(index, readFileSync(index, 'utf8')).program.body) {
    if (node.type !== 'ExportNamedDeclaration' || !node.source) continue;
    for (const { exported } of node.specifiers)
      files.set(nameOf(exported), normalizePath(join(index, '..', node.source.value)));
  }
  return files;
}

/**
 * Points each import from `src/core/index.ts` at the file that has that name. The bundler splits code by which files
 * reach which, so through the index every feature would seem to need all that any of them does.
 */
export function coreImportsPlugin(root: string): Plugin {
  const index = join(root, 'src/core/index.ts');
  let files: Map<string, string>;
  return {
    name: 'core-imports',
    enforce: 'pre',
    buildStart: () => void (files = filesByName(index)),
    transform: {
      filter: { id: /\/src\/features\/.*\.ts$/ },
      handler(code, id) {
        for (const node of parseSync(id, code).program.body.toReversed()) {
          if (node.type !== 'ImportDeclaration' || node.importKind === 'type') continue;
          if (join(id, '..', node.source.value) !== index) continue;
          const values = (node.specifiers as ESTree.ImportSpecifier[]).filter(
            ({ importKind }) => importKind !== 'type',
          );
          const direct = values.map(({ imported, local }) => {
            const name = nameOf(imported);
            const file = files.get(name) ?? this.error(`src/core/index.ts does not export ${name}`);
            return `import { ${name} as ${local.name} } from ${JSON.stringify(file)};`;
          });
          code = code.slice(0, node.start) + direct.join('') + code.slice(node.end);
        }
        return code;
      },
    },
  };
}

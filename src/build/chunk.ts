import { basename } from 'node:path';
import { parseSync, Visitor, type ESTree, type Rolldown } from 'vite';

/** Pairs of an exported name and the local name that it goes by. */
export type Bindings = [exported: string, local: string][];

/** How a file reaches other files at run time. */
export interface References {
  /** A statement that binds another chunk's exports. */
  bind(name: string, bindings: Bindings): string;
  /** An expression that loads another chunk on demand. */
  load(name: string): string;
  /** The URL that stands for `import.meta.url`. */
  base: string;
  /** The path from that URL to dist/. */
  dist: string;
}

/** One of the bundler's output files, taken apart so that it can be linked in more than one way. */
export interface Chunk {
  name: string;
  isEntry: boolean;
  imports: Map<string, Bindings>;
  exports: Bindings;
  /** Its code without its imports and exports. */
  body(references: References): string;
}

const chunkName = (path: string) => basename(path, '.js');
const nameOf = (node: ESTree.ModuleExportName) => (node.type === 'Identifier' ? node.name : node.value);
const textOf = (node?: ESTree.Node) => (node?.type === 'Literal' && typeof node.value === 'string' ? node.value : '');

const isNewUrl = (node?: ESTree.Node): node is ESTree.NewExpression =>
  node?.type === 'NewExpression' && node.callee.type === 'Identifier' && node.callee.name === 'URL';

/** The path from dist/ in `new URL("../assets/…", …)`. Vite wraps that in a second URL, which hides it from bundlers. */
function assetIn(node?: ESTree.Node): string | undefined {
  if (!isNewUrl(node)) return;
  const [first] = node.arguments;
  if (first?.type === 'MemberExpression') return assetIn(first.object);
  return textOf(first).startsWith('../assets/') ? textOf(first).slice('../'.length) : undefined;
}

/** Reads a chunk with the bundler's own parser. A form of import or export that can't be linked fails the build. */
export function parseChunk({ fileName, code, isEntry }: Rolldown.OutputChunk): Chunk {
  const imports = new Map<string, Bindings>();
  const exports: Bindings = [];
  const edits: [ESTree.Span, (references: References) => string][] = [];
  const importsFrom = ({ value }: ESTree.StringLiteral) =>
    imports.get(chunkName(value)) ?? imports.set(chunkName(value), []).get(chunkName(value))!;
  const refuse = ({ start, end }: ESTree.Span) => {
    throw new Error(`${fileName}: can't link \`${code.slice(start, end).slice(0, 200)}\``);
  };
  const replace = (node: ESTree.Span, write: (references: References) => string) => {
    // Nodes come outermost first, and what lies inside a replaced one goes with it.
    if (node.start >= (edits.at(-1)?.[0].end ?? 0)) edits.push([node, write]);
  };

  new Visitor({
    ImportDeclaration(node) {
      const bindings = importsFrom(node.source);
      for (const specifier of node.specifiers) {
        if (specifier.type !== 'ImportSpecifier') return refuse(node);
        bindings.push([nameOf(specifier.imported), specifier.local.name]);
      }
      replace(node, () => '');
    },
    ExportNamedDeclaration(node) {
      if (node.declaration) refuse(node);
      for (const specifier of node.specifiers) {
        const [local, exported] = [specifier.local, specifier.exported].map(nameOf);
        if (node.source) importsFrom(node.source).push([local, `$$${exported}`]);
        exports.push([exported, node.source ? `$$${exported}` : local]);
      }
      replace(node, () => '');
    },
    ExportAllDeclaration: refuse,
    ExportDefaultDeclaration: refuse,
    ImportExpression: (node) =>
      textOf(node.source) ? replace(node, (to) => to.load(chunkName(textOf(node.source)))) : refuse(node),
    NewExpression(node) {
      const asset = assetIn(node);
      if (asset) replace(node, ({ base, dist }) => `new URL(${JSON.stringify(dist + asset)},${base})`);
    },
    MemberExpression(node) {
      const isMeta = node.object.type === 'MetaProperty' && node.object.meta.name === 'import';
      if (isMeta) replace(node, ({ base }) => (code.endsWith('.url', node.end) ? base : refuse(node)));
    },
  }).visit(parseSync(fileName, code).program);

  const endOf = (at: number) => edits[at]?.[0].end ?? 0;
  const body = (references: References) =>
    edits.map(([{ start }, write], at) => code.slice(endOf(at - 1), start) + write(references)).join('') +
    code.slice(endOf(edits.length - 1));
  return { name: chunkName(fileName), isEntry, imports, exports, body };
}

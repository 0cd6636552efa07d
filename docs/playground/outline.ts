// Where the package's elements stand in the author's text.
import { type DefaultTreeAdapterMap, parseFragment, type Token } from 'parse5';
import { catalogue } from './catalogue.ts';

export interface Item {
  tag: string;
  attributes: Map<string, string>;
  location: Token.ElementLocation;
  /** Its place among all items, in the order of the text. */
  index: number;
  depth: number;
  parent?: Item;
  children: Item[];
  /** Its `<script>` children. */
  scripts: Token.Location[];
}

export interface Outline {
  items: Item[];
  /** Why the text is probably half typed. */
  unfinished?: string;
  warnings: string[];
}

const UNFINISHED = /^(eof-in-|unexpected-character-in-attribute-name|missing-whitespace-between)/;

export function readOutline(text: string): Outline {
  const outline: Outline = { items: [], warnings: [] };
  const fragment = parseFragment(text, {
    sourceCodeLocationInfo: true,
    onParseError({ code, startLine }) {
      if (UNFINISHED.test(code))
        outline.unfinished ??= `A tag or a quote is left open, on line ${startLine} or before.`;
      if (code.includes('trailing-solidus'))
        outline.warnings.push(`Line ${startLine}: HTML ignores "/>". Write an end tag.`);
    },
  });

  const visit = (node: DefaultTreeAdapterMap['childNode'], parent?: Item) => {
    if (!('tagName' in node)) return;
    const location = node.sourceCodeLocation;
    if (location && node.tagName === 'script') parent?.scripts.push(location);
    if (location && catalogue.has(node.tagName)) {
      const attributes = new Map(node.attrs.map(({ name, value }) => [name, value]));
      const place = { index: outline.items.length, depth: parent ? parent.depth + 1 : 0, parent };
      const item: Item = { tag: node.tagName, attributes, location, ...place, children: [], scripts: [] };
      outline.items.push(item);
      parent?.children.push(item);
      parent = item;
    }
    for (const child of node.childNodes) visit(child, parent);
  };
  for (const node of fragment.childNodes) visit(node);
  return outline;
}

/** The innermost item around an offset of the text. */
export const itemAt = ({ items }: Outline, offset: number): Item | undefined =>
  items.findLast(({ location }) => location.startOffset <= offset && offset < location.endOffset);

/** The item, then those that it stands in. */
export const lineage = (item?: Item): Item[] => (item ? [item, ...lineage(item.parent)] : []);

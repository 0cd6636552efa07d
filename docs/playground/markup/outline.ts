// The tree of the package's elements in the author's text, with their source positions.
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
  /** Its `<script>` children that hold its shader, and by name, those that hold files for it to include. */
  scripts: Token.ElementLocation[];
  includes: Map<string, Token.ElementLocation>;
  /** Its text nodes, outside its child items. */
  textNodes: { text: string; from: number; to: number }[];
}

export interface Outline {
  items: Item[];
  /** Why the text is probably half typed. */
  unfinished?: string;
  warnings: string[];
}

const UNFINISHED = /^(eof-in-|unexpected-character-in-attribute-name|missing-whitespace-between)/;

/** Leaves out the line breaks and indents at either end, but not a space that has just been typed. */
function readTextRun(source: string, value: string, { startOffset, endOffset }: Token.Location): Item['textNodes'][0] {
  const [before, after] = [/^\s*\n\s*/, /\n\s*$/];
  const written = source.slice(startOffset, endOffset);
  return {
    text: value
      .replace(before, '')
      .replace(after, '')
      .replace(/\s*\n\s*/g, ' '),
    from: startOffset + (before.exec(written)?.[0].length ?? 0),
    to: endOffset - (after.exec(written)?.[0].length ?? 0),
  };
}

export function readOutline(text: string, isItem = (tag: string) => catalogue.has(tag)): Outline {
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
    if ('value' in node && node.value.trim())
      parent?.textNodes.push(readTextRun(text, node.value, node.sourceCodeLocation!));
    if (!('tagName' in node)) return;
    const location = node.sourceCodeLocation;
    if (location && node.tagName === 'script') {
      const name = node.attrs.find(({ name }) => name === 'name')?.value;
      if (name === undefined) parent?.scripts.push(location);
      else parent?.includes.set(name, location);
      return;
    }
    if (location && isItem(node.tagName)) {
      const attributes = new Map(node.attrs.map(({ name, value }) => [name, value]));
      const place = { index: outline.items.length, depth: parent ? parent.depth + 1 : 0, parent };
      const item: Item = {
        tag: node.tagName,
        attributes,
        location,
        ...place,
        children: [],
        scripts: [],
        includes: new Map(),
        textNodes: [],
      };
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

/** The item first, and the scene last. */
export const selfAndAncestors = (item?: Item): Item[] => (item ? [item, ...selfAndAncestors(item.parent)] : []);

export const hasMesh = ({ attributes }: Item): boolean => attributes.has('src') || attributes.has('shape');

export const scriptText = (text: string, { startTag, endTag }: Token.ElementLocation): string =>
  text.slice(startTag!.endOffset, endTag?.startOffset);

export const shaderText = (text: string, { scripts }: Item): string =>
  scripts.map((script) => scriptText(text, script)).join('\n');

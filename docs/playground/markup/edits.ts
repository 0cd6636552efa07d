// Changes to the author's text, each as small as it can be, so that formatting, comments and the cursor stay.
import { attributeOf, isNode, MESH } from './catalogue.ts';
import type { Item } from './outline.ts';

export interface Change {
  from: number;
  to?: number;
  insert?: string;
}

/** The element to select afterwards is the first that its first change writes. */
export type Edit = Change[];

const INDENT = '  ';

const indentOf = (text: string, { location: { startOffset } }: Pick<Item, 'location'>) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', startOffset) + 1))![0];
export const indent = (block: string, by = INDENT): string => block.replace(/\n(?!\n)/g, `\n${by}`);
const outdent = (block: string, by: string) => block.replaceAll(`\n${by}`, '\n');
const skipSpaceBefore = (text: string, offset: number) => text.slice(0, offset).trimEnd().length;
const contentEnd = ({ location }: Item) => location.endTag?.startOffset ?? location.endOffset;

/** Removes a range, and the space that led up to it. */
const cut = (text: string, { startOffset, endOffset }: { startOffset: number; endOffset: number }): Change => ({
  from: skipSpaceBefore(text, startOffset),
  to: endOffset,
});

/** An only child leaves no empty lines behind. */
function cutItem(text: string, { location, parent }: Item): Change {
  const change = cut(text, location);
  const end = parent?.location.endTag?.startOffset;
  const isAlone =
    change.from === parent?.location.startTag!.endOffset && end && skipSpaceBefore(text, end) === change.to;
  return isAlone ? { ...change, to: end } : change;
}

export function formatAttribute(name: string, value: string, quote = '"'): string {
  const escaped = value.replace(/&(?=[#\w])/g, '&amp;').replaceAll(quote, quote === '"' ? '&quot;' : '&#39;');
  return value ? `${name}=${quote}${escaped}${quote}` : name;
}

/** An attribute that is `null` is removed, or not written. */
export type Attributes = Record<string, string | null>;

export function formatElement(tag: string, attributes: Attributes, words = ''): string {
  const formatted = Object.entries(attributes).map(([name, value]) =>
    value === null ? '' : ` ${formatAttribute(name, value)}`,
  );
  return `<${tag}${formatted.join('')}>${escapeText(words)}</${tag}>`;
}

export const escapeText = (words: string) => words.replace(/&(?=[#\w])/g, '&amp;').replaceAll('<', '&lt;');

/** Replaces an item's one run of text, or gives it one. */
export function setText({ textNodes: [old], location }: Item, words: string): Edit {
  return [{ from: old?.from ?? location.startTag!.endOffset, to: old?.to, insert: escapeText(words) }];
}

export const setAttributes = (text: string, item: Item, attributes: Attributes): Edit =>
  Object.entries(attributes).flatMap(([name, value]) => setAttribute(text, item, name, value));

function setAttribute(text: string, { tag, location }: Item, name: string, value: string | null): Edit {
  const old = location.attrs?.[name.toLowerCase()];
  if (value === null) return old ? [cut(text, old)] : [];
  if (old) {
    const quote = text[old.endOffset - 1] === "'" ? "'" : '"';
    return [{ from: old.startOffset, to: old.endOffset, insert: formatAttribute(name, value, quote) }];
  }
  // A tag with one attribute to a line gets another line.
  const last = Object.values(location.attrs ?? {}).at(-1);
  const space = (last && text.slice(skipSpaceBefore(text, last.startOffset), last.startOffset)) || ' ';
  return [
    { from: last?.endOffset ?? location.startOffset + tag.length + 1, insert: space + formatAttribute(name, value) },
  ];
}

/** One change that turns `old` into `text` and spares their common ends, so that the cursor and the selection stay. */
export function changeTo(old: string, text: string): Change {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

/** The element undoes this, and the script cannot end early. */
const escapeCode = (code: string) => code.trimEnd().replace(/<(?=\/script|!--)/gi, '&lt;');

/** With a `name`, it is a file for the shader to include. */
export const formatScript = (code: string, name?: string): string =>
  `<script type="x-shader"${name ? ` ${formatAttribute('name', name)}` : ''}>${indent(`\n${escapeCode(code)}`, INDENT)}\n</script>`;

/** Puts GLSL in an item's scripts. Nothing, if its GLSL is built in or comes from a file. */
export function setGlsl(text: string, { scripts, attributes }: Item, glsl: string): Edit | undefined {
  const [first, ...others] = scripts;
  if (!first?.endTag || attributes.has('shader')) return undefined;
  const margin = indentOf(text, { location: first });
  const start = first.startTag!.endOffset;
  const written = `${indent(`\n${escapeCode(glsl)}`, margin + INDENT)}\n${margin}`;
  const { from, to, insert } = changeTo(text.slice(start, first.endTag.startOffset), written);
  return [{ from: start + from, to: start + to!, insert }, ...others.map((script) => cut(text, script))];
}

export type Place = 'before' | 'after' | 'into';

export function insert(text: string, block: string, place: Place, item: Item): Edit {
  const margin = indentOf(text, item);
  const { startOffset, endOffset } = item.location;
  if (place === 'before') return [{ from: startOffset, insert: indent(`${block}\n`, margin) }];
  if (place === 'after') return [{ from: endOffset, insert: indent(`\n${block}`, margin) }];
  const from = skipSpaceBefore(text, contentEnd(item));
  const lastLine = text.slice(from, contentEnd(item)).includes('\n') ? '' : `\n${margin}`;
  return [{ from, insert: indent(`\n${block}`, margin + INDENT) + lastLine }];
}

export function move(text: string, item: Item, place: Place, other: Item): Edit {
  const block = outdent(text.slice(item.location.startOffset, item.location.endOffset), indentOf(text, item));
  return [...insert(text, block, place, other), cutItem(text, item)];
}

/** Puts neighbouring items inside `block`, which is one element. */
export function wrap(text: string, block: string, first: Item, last = first): Edit {
  const margin = indentOf(text, first);
  const [from, to] = [first.location.startOffset, last.location.endOffset];
  const split = block.lastIndexOf('</');
  const lines = [...text.slice(from, to).matchAll(/\n(?!\n)/g)];
  return [
    { from, insert: indent(`${block.slice(0, split).trimEnd()}\n${INDENT}`, margin) },
    ...lines.map(({ index }) => ({ from: from + index + 1, insert: INDENT })),
    { from: to, insert: `\n${margin}${block.slice(split)}` },
  ];
}

/** The markup of an effect with its scripts and its own attributes, around `content` in place of its meshes. */
export function withContent(text: string, item: Item, content: string): string {
  const source = ({ startOffset, endOffset }: Item['location']) => text.slice(startOffset, endOffset);
  const own = [...item.attributes].filter(([name]) => name !== 'parts' && !attributeOf(MESH, name));
  const scripts = [...item.scripts, ...item.includes.values()].map((location) =>
    outdent(source(location), indentOf(text, { location })),
  );
  const inner = indent(['', ...scripts, content].join('\n'));
  return `<${[item.tag, ...own.map(([name]) => source(item.location.attrs![name]))].join(' ')}>${inner}\n</${item.tag}>`;
}

/** Two nested effects change places. Both have end tags. */
export function swap(text: string, item: Item, other: Item): Edit {
  return (['startTag', 'endTag'] as const).flatMap((side) =>
    [
      [other.location[side]!, item.location[side]!],
      [item.location[side]!, other.location[side]!],
    ].map(([to, from]) => ({
      from: to.startOffset,
      to: to.endOffset,
      insert: text.slice(from.startOffset, from.endOffset),
    })),
  );
}

export const remove = (text: string, item: Item): Edit => [cutItem(text, item)];

/** Takes an effect away, with what only serves it, and leaves the meshes that it was on. */
export function removeEffect(text: string, item: Item, serves: (child: Item) => boolean): Edit {
  const { tag, location, attributes, children, scripts, includes } = item;
  const extras = [...scripts, ...includes.values(), ...children.filter(serves).map((child) => child.location)].map(
    (extra) => cut(text, extra),
  );
  const names = [...attributes.keys()];

  if (names.some((name) => attributeOf(MESH, name))) {
    const rename = (from: number) => ({ from, to: from + tag.length, insert: MESH });
    const own = names.filter((name) => !attributeOf(MESH, name) && !['id', 'class', 'hidden'].includes(name));
    return [
      { ...rename(location.startOffset + 1), from: location.startOffset, insert: `<${MESH}` },
      ...own.map((name) => cut(text, location.attrs![name])),
      ...extras,
      ...(location.endTag ? [rename(location.endTag.startOffset + 2)] : []),
    ];
  }
  if (!children.some((child) => isNode(child.tag))) return remove(text, item);

  const start = location.startTag!.endOffset;
  let content = text.slice(0, contentEnd(item));
  for (const { from, to } of extras.sort((a, b) => b.from - a.from))
    content = content.slice(0, from) + content.slice(to);
  const inner = indent(outdent(content.slice(start).trim(), indentOf(text, children[0])), indentOf(text, item));
  return [{ from: location.startOffset, to: location.endOffset, insert: inner }];
}

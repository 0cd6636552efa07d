import { cached, groupBy, memoizeWeakly } from '../util/cached.ts';
import { straighten, unquote } from '../util/quotes.ts';
import type { Layout, Part, Piece } from './part.ts';
import { splitSelectors, withoutNegation } from './selection.ts';

export { splitSelectors };

// Named parts: which there are, and which a list of selectors such as `Piston*[2], !Ring, Gear 2\, left` picks.

/** Accents typed one way must match accents saved the other. */
export const canonical = (name: string): string => name.normalize().trim();

/**
 * `*` stands for any text. No regular expression is made from a name, so none can be slow or mean anything else. It takes
 * names whose quotes are straight.
 */
function matcher(pattern: string): (name: string) => boolean {
  const [head, ...pieces] = straighten(pattern).split('*');
  const tail = pieces.pop();
  return (name) => {
    if (tail === undefined) return name === head;
    if (!name.startsWith(head) || !name.endsWith(tail)) return false;
    let at = head.length;
    for (const piece of pieces) {
      const found = name.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return at <= name.length - tail.length;
  };
}

export const matchesPattern = (pattern: string, name: string): boolean =>
  matcher(canonical(pattern))(straighten(canonical(name)));

interface NameIndex {
  /** The nodes that have each name, as their own, their mesh's or a material's, in the file's order. */
  nodesByName: Map<string, Piece[]>;
  /** The same, with straight quotes, for patterns. */
  straight: [name: string, pieces: Piece[]][];
  patterns: Map<string, Piece[]>;
  /** Every part in the file's order, which `#3` counts in. */
  ordered: Part[];
  /** By node. */
  children: number[][];
  partsOf: Part[][];
  lists: Map<string, Map<Part, Piece>>;
}

export const nameIndex = memoizeWeakly((layout: Layout): NameIndex => {
  const nodesByName = new Map<string, Piece[]>();
  const children: number[][] = [];
  const partsOf: Part[][] = [];
  for (const part of layout.parts) (partsOf[part.node] ??= []).push(part);
  layout.model.nodes.forEach(({ name: own, mesh, parent }, node) => {
    if (parent >= 0) (children[parent] ??= []).push(node);
    const others = mesh ? [mesh.name, ...mesh.primitives.map(({ material }) => material.name)] : [];
    for (const name of new Set([own, ...others.filter(Boolean)])) {
      cached(nodesByName, canonical(name), () => []).push({ name, node });
    }
  });
  const straight = [...nodesByName].map(([name, pieces]): [string, Piece[]] => [straighten(name), pieces]);
  return {
    nodesByName,
    straight,
    patterns: new Map(),
    ordered: layout.parts.toSorted((a, b) => a.node - b.node),
    children,
    partsOf,
    lists: new Map(),
  };
});

/** Pieces node by node, in the file's order, which `name[2]` counts in. */
export const byNode = memoizeWeakly((pieces: Piece[]): Piece[][] =>
  [...groupBy(pieces, ({ node }) => node).values()].sort(([a], [b]) => a.node - b.node),
);

/** What is typed into a live editor must not pile up. */
const PATTERNS_KEPT = 4096;
const LISTS_KEPT = 256;

/** The nodes that `name`, `na*` or `name[2]` picks, with or without a mesh. A name that the file has is only a name. */
export function selectNodes(layout: Layout, selector: string): Piece[] {
  const { nodesByName, straight, patterns } = nameIndex(layout);
  selector = canonical(selector);
  const exact = selector && selector !== '*' && nodesByName.get(selector);
  if (exact) return exact;
  if (unquote(selector) !== selector) return selectNodes(layout, unquote(selector));

  const nth = /\[(\d+)\]$/.exec(selector);
  if (nth) return byNode(selectNodes(layout, selector.slice(0, nth.index)))[+nth[1] - 1] ?? [];
  if (!/[*"'‘-„′″]/.test(selector)) return [];
  if (patterns.size > PATTERNS_KEPT) patterns.clear();
  return cached(patterns, selector, () => {
    const matches = matcher(selector);
    return straight.filter((entry) => matches(entry[0])).flatMap(([, pieces]) => pieces);
  });
}

/**
 * For each part that is picked, the nearest name that picks it: its node's, mesh's, an ancestor's or its material's.
 * `chosen` has the names by node. Only those nodes and their descendants are looked at, as a page may have many lists.
 */
function pickParts(layout: Layout, chosen: Map<number, string[]>): Map<Part, Piece> {
  const { nodes } = layout.model;
  const { children, partsOf } = nameIndex(layout);
  const reached = new Set(chosen.keys());
  for (const node of reached) children[node]?.forEach((child) => reached.add(child));

  const piece = (name: string, node: number) => (chosen.get(node)?.includes(name) ? { name, node } : undefined);
  const named = (name: string, node: number) => (name ? piece(name, node) : undefined);
  const ofAncestors = new Map<number, Piece | undefined>();
  const ofNameless = new Map<number, Piece | undefined>();
  const picked = new Map<Part, Piece>();
  // Parents come first.
  for (const node of Int32Array.from(reached).sort()) {
    const { name, mesh, parent } = nodes[node];
    const own = named(name, node);
    const inherited = ofAncestors.get(parent);
    const nameless = piece('', node) ?? ofNameless.get(parent);
    if (children[node]) {
      ofAncestors.set(node, own ?? inherited);
      ofNameless.set(node, nameless);
    }
    for (const part of partsOf[node] ?? []) {
      const found = own ?? named(mesh!.name, node) ?? inherited ?? named(part.material.name, node) ?? nameless;
      if (found) picked.set(part, found);
    }
  }
  return picked;
}

/** `#3` is the third part, for the few that no name or node can tell from their neighbours. */
const partNumbered = (layout: Layout, selector: string): Part | undefined =>
  /^#\d+$/.test(selector) ? nameIndex(layout).ordered[+selector.slice(1) - 1] : undefined;

function partsOfAny(layout: Layout, selectors: string[]): Map<Part, Piece> {
  const chosen = new Map<number, string[]>();
  const numbered: Part[] = [];
  for (const selector of selectors) {
    const pieces = selectNodes(layout, selector);
    for (const { name, node } of pieces) cached(chosen, node, () => []).push(name);
    const part = !pieces.length && partNumbered(layout, selector);
    if (part) numbered.push(part);
  }
  const picked = pickParts(layout, chosen);
  for (const part of numbered) picked.set(part, selectParts(layout, '*').get(part)!);
  return picked;
}

const leavesOut = (layout: Layout, selector: string) =>
  selector[0] === '!' && !nameIndex(layout).nodesByName.has(canonical(selector));

/** The parts that a list picks. What `!` leaves out stays out wherever it stands in the list. */
export function selectParts(layout: Layout, list: string): Map<Part, Piece> {
  const { lists } = nameIndex(layout);
  if (lists.size > LISTS_KEPT) lists.clear();
  return cached(lists, list, () => {
    const wanted: string[] = [];
    const unwanted: string[] = [];
    for (const selector of splitSelectors(list)) {
      if (leavesOut(layout, selector)) unwanted.push(selector.slice(1).trim());
      else wanted.push(selector);
    }
    if (!unwanted.length) return partsOfAny(layout, wanted);
    const picked = wanted.length ? partsOfAny(layout, wanted) : new Map(selectParts(layout, '*'));
    for (const part of partsOfAny(layout, unwanted).keys()) picked.delete(part);
    return picked;
  });
}

/** For each node, whether it or a descendant has a mesh. */
export const holdsMesh = memoizeWeakly((layout: Layout): boolean[] => {
  const { nodes } = layout.model;
  const drawn = nodes.map(({ mesh }) => !!mesh);
  for (let node = nodes.length; node--;) if (drawn[node] && nodes[node].parent >= 0) drawn[nodes[node].parent] = true;
  return drawn;
});

/** Whether a selector, with or without its `!`, names anything that is drawn. */
export const matchesAny = (layout: Layout, selector: string): boolean =>
  !!partNumbered(layout, withoutNegation(selector)) ||
  selectNodes(layout, leavesOut(layout, selector) ? withoutNegation(selector) : selector).some(
    ({ node }) => holdsMesh(layout)[node],
  );

/** Every name that picks something. */
export const partNames = memoizeWeakly((layout: Layout): readonly string[] => {
  const drawn = holdsMesh(layout);
  const names = layout.model.nodes.flatMap(({ name, mesh }, node) => (drawn[node] ? [name, mesh?.name ?? ''] : []));
  return [...new Set([...names, ...layout.parts.map(({ material }) => material.name)])].filter(Boolean);
});

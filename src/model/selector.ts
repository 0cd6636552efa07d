import { cached, groupBy, memoizeWeakly } from '../util/cached.ts';
import type { Layout, Part, Piece } from './part.ts';
import { byNode, canonical, holdsMesh, nameIndex, selectParts, selectNodes } from './names.ts';
import { bestName } from './readable-name.ts';

// The way back from a part to a selector that picks it alone, as readable as the file's names allow.

/** One part of a model, or a group of them, in `partTree`. */
export interface PartTreeNode {
  /** The node's name in the file, or its mesh's where that tells more. Empty if it has neither. */
  name: string;
  /** Picks it with its children, and nothing else. */
  selector: string;
  children: PartTreeNode[];
}

/** A name that the file has wins over `[2]` and `#2`, so such a selector steps aside as `[02]`. */
function counted(layout: Layout, head: string, count: number, tail = ''): string {
  while (nameIndex(layout).nodesByName.has(head + count + tail)) head += '0';
  return (head + count + tail).replaceAll(',', '\\,');
}

const nodeRanks = new WeakMap<Piece[][], Map<number, number>>();
const partRanks = new WeakMap<Part[], Map<Part, number>>();

/** Counts from 1. A tree asks for every rank in turn, so searching the list each time would be quadratic. */
const ranksOf = <T>(list: T[]) => new Map(list.map((each, at) => [each, at + 1]));

/** Picks one node by one of the names that it bears. */
export function nodeSelector(layout: Layout, node: number, name: string): string {
  name = canonical(name);
  if (!name || name === '*') return counted(layout, '*[', node + 1, ']');
  const nodes = byNode(selectNodes(layout, name));
  if (nodes.length < 2) return name.replaceAll(',', '\\,');
  // In front of a count, `!` would leave the node out.
  if (name[0] === '!') return nodeSelector(layout, node, '');
  const ranks = cached(nodeRanks, nodes, () => ranksOf(nodes.map(([piece]) => piece.node)));
  return counted(layout, `${name}[`, ranks.get(node)!, ']');
}

const ownParts = (layout: Layout, node: number): Part[] => nameIndex(layout).partsOf[node] ?? [];

function numbered(layout: Layout, parts: Part[]): string {
  const { ordered } = nameIndex(layout);
  const ranks = cached(partRanks, ordered, () => ranksOf(ordered));
  return parts.map((part) => counted(layout, '#', ranks.get(part)!)).join(', ');
}

/**
 * A selector for the mesh that a part belongs to, without its twins or its node's children. Where `name` is
 * only that of the part's material, it is for what has that material.
 */
export function selectorOf(layout: Layout, part: Part, name?: string): string {
  const { node, material } = part;
  const { name: own, mesh } = layout.model.nodes[node];
  const byMaterial = !!name && name === material.name && name !== own && name !== mesh!.name;
  const parts = ownParts(layout, node).filter((other) => !byMaterial || other.material.name === name);
  const picksThem = (selector: string) => {
    const picked = selectParts(layout, selector);
    return picked.size === parts.length && parts.every((other) => picked.has(other));
  };
  const names = [...[own, mesh!.name, material.name].filter(Boolean), ''];
  return names.map((each) => nodeSelector(layout, node, each)).find(picksThem) ?? numbered(layout, parts);
}

/** What each entry of a tree stands for besides its children. */
const entryParts = new WeakMap<PartTreeNode, Part[]>();

function createTree(layout: Layout): PartTreeNode[] {
  const { nodes } = layout.model;
  const roots: PartTreeNode[] = [];
  const entries: PartTreeNode[] = [];
  const entry = (name: string, selector: string, parts: Part[], children: PartTreeNode[] = []) => {
    const made = { name, selector, children };
    entryParts.set(made, parts);
    return made;
  };
  nodes.forEach(({ name: own, mesh, parent }, node) => {
    if (!holdsMesh(layout)[node]) return;
    const parts = ownParts(layout, node);
    const byMaterial = groupBy(parts, ({ material }) => material);
    const namesakes = groupBy(byMaterial.keys(), ({ name }) => canonical(name));
    const children = (byMaterial.size > 1 ? [...byMaterial] : []).map(([{ name }, alike]) => {
      const plain = canonical(name);
      const isTaken = namesakes.get(plain)!.length > 1 || ['', '*', own, mesh!.name].map(canonical).includes(plain);
      const isTelling = !isTaken && plain[0] !== '!';
      return entry(name, isTelling ? nodeSelector(layout, node, name) : numbered(layout, alike), alike);
    });
    const isLeaf = nodes[node + 1]?.parent !== node;
    const selector = nodeSelector(layout, node, own || (isLeaf && mesh ? mesh.name : ''));
    (entries[parent]?.children ?? roots).push(
      (entries[node] = entry(bestName([own, mesh?.name]) || own, selector, parts, children)),
    );
  });
  return roots;
}

/** The nodes that hold a mesh, as they are nested. A mesh of several materials has a child for each. */
export const partTree = memoizeWeakly((layout: Layout): PartTreeNode[] => createTree(layout));

/** The selectors of the tree's entries that a list picks whole, parents first. */
export function matchParts(layout: Layout, list: string): string[] {
  const picked = selectParts(layout, list);
  // Without recursion: a chain of nodes may be very deep.
  const all = [...partTree(layout)];
  for (const { children } of all) for (const child of children) all.push(child);
  const whole = new Set<PartTreeNode>();
  for (const entry of all.toReversed()) {
    const isWhole = entryParts.get(entry)!.every((part) => picked.has(part));
    if (isWhole && entry.children.every((child) => whole.has(child))) whole.add(entry);
  }
  return all.filter((entry) => whole.has(entry)).map(({ selector }) => selector);
}

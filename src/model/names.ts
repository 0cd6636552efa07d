import type { Layout, Part } from './layout.ts';

// Named parts: which there are, and which a list such as `Piston*, Gear 2\, left` picks.

/** The piece of a model that a name picked. Two nodes with one name are two pieces. */
export interface Piece {
  name: string;
  node: number;
}

/** Accents typed one way must match accents saved the other. */
const canonical = (name: string) => name.normalize().trim();

export const splitNames = (list: string): string[] =>
  list
    .split(/(?<!\\),/)
    .map((name) => name.replaceAll('\\,', ',').trim())
    .filter(Boolean);

/** `*` stands for any text. No regular expression is made from a name, so none can be slow or mean anything else. */
export function matchesPattern(pattern: string, name: string): boolean {
  const [head, ...pieces] = canonical(pattern).split('*');
  const tail = pieces.pop();
  name = canonical(name);
  if (tail === undefined) return name === head;
  let at = head.length;
  for (const piece of pieces) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(head) && name.endsWith(tail) && at <= name.length - tail.length;
}

/** For each part that is picked, the nearest name that picks it: its node's, mesh's, material's or an ancestor's. */
export function pickParts({ model: { nodes }, parts }: Layout, picks: (name: string) => boolean): Map<Part, Piece> {
  const piece = (name: string | undefined, node: number) => (name && picks(name) ? { name, node } : undefined);
  const byNode: (Piece | undefined)[] = [];
  nodes.forEach(({ name, parent }, node) => (byNode[node] = piece(name, node) ?? byNode[parent]));

  const picked = new Map<Part, Piece>();
  for (const part of parts) {
    const { node } = part;
    const found =
      piece(nodes[node].name, node) ??
      piece(nodes[node].mesh!.name, node) ??
      byNode[node] ??
      piece(part.material.name, node);
    if (found) picked.set(part, found);
  }
  return picked;
}

/** Every name that picks something. */
export function partNames({ model: { nodes }, parts }: Layout): string[] {
  const drawn = nodes.map(({ mesh }) => !!mesh);
  for (let node = nodes.length; node--;) if (drawn[node] && nodes[node].parent >= 0) drawn[nodes[node].parent] = true;
  const names = nodes.flatMap(({ name, mesh }, node) => (drawn[node] ? [name, mesh?.name ?? ''] : []));
  return [...new Set([...names, ...parts.map(({ material }) => material.name)])].filter(Boolean);
}

/** The few names that share most pairs of letters with `wanted`. */
export function nearestNames(wanted: string, names: string[]): string[] {
  const pairs = (name: string) =>
    new Set(Array.from(` ${name} `.toLowerCase().matchAll(/(?=(..))/g), (pair) => pair[1]));
  const own = pairs(wanted);
  return names
    .map((name) => {
      const other = pairs(name);
      return { name, likeness: [...other].filter((pair) => own.has(pair)).length / (own.size + other.size) };
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, 3)
    .map(({ name }) => name);
}

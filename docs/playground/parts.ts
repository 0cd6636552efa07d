// A model's names as a tree, and the list of them that `parts` takes.
import type { Model } from '../../src/model/model.ts';
import { matchesPattern, splitNames } from '../../src/model/names.ts';
import { cached } from '../../src/util/cached.ts';

export interface Branch {
  name: string;
  children: Branch[];
}

const trees = new WeakMap<Model, { nodes: Branch[]; materials: Branch[] }>();

/** Only names that pick something: bare joints are left out, and an unnamed node hands its children up. */
export const treeOf = (model: Model) =>
  cached(trees, model, () => {
    const { nodes } = model;
    const below: Branch[][] = nodes.map(() => []);
    const roots: Branch[] = [];
    // A parent always comes before its children.
    for (let at = nodes.length; at--;) {
      const { name, mesh, parent } = nodes[at];
      const own = name || mesh?.name;
      const children = below[at].toReversed();
      const siblings = below[parent] ?? roots;
      if (!own) for (const child of below[at]) siblings.push(child);
      else if (mesh || children.length) siblings.push({ name: own, children });
    }
    const materials = new Set(nodes.flatMap(({ mesh }) => mesh?.primitives.map(({ material }) => material.name) ?? []));
    return {
      nodes: roots.reverse(),
      materials: [...materials].filter(Boolean).map((name) => ({ name, children: [] })),
    };
  });

export const isListed = (list: string | undefined, name: string): boolean =>
  splitNames(list ?? '').some((pattern) => matchesPattern(pattern, name));

/** The list with `name` added or taken out. A wildcard that covers it gives way to the other names that it covers. */
export function toggleName(list: string | undefined, name: string, allNames: string[]): string | null {
  const patterns = splitNames(list ?? '');
  const others = (pattern: string) =>
    allNames.filter((other) => matchesPattern(pattern, other) && !matchesPattern(other, name));
  const names = isListed(list, name)
    ? patterns.flatMap((pattern) => (matchesPattern(pattern, name) ? others(pattern) : [pattern]))
    : [...patterns, name];
  // The space keeps a name's last backslash from escaping the comma after it.
  return names.map((each) => each.replaceAll(',', '\\,').replace(/\\$/, '\\ ')).join(', ') || null;
}

import { at, type Flaws } from './flaws.ts';
import type { Json } from './json.ts';

/** The file's nodes that go in the model, parents first and siblings in order. */
export interface Tree {
  /** The file's index of each. */
  sources: number[];
  /** The place of each one's parent, or −1. */
  parents: number[];
  /** Each one's place, by the file's index. */
  places: Map<number, number>;
  /** The first so many are in the scene. The rest are joints that lie outside it, with their ancestors. */
  shown: number;
}

export function readTree(json: Json, flaws: Flaws): Tree {
  const { nodes = [], scenes = [] } = json;
  const tree: Tree = { sources: [], parents: [], places: new Map(), shown: 0 };
  const { sources, parents, places } = tree;
  const add = (node: number, parent: number) => {
    places.set(node, sources.push(node) - 1);
    parents.push(parent);
  };
  const parentOf = new Map<number, number>();
  nodes.forEach(({ children }, node) => children?.forEach((child) => parentOf.set(child, node)));

  const scene = scenes.length
    ? (flaws.attempt('The default scene', () => at(scenes, json.scene ?? 0, 'scene')) ?? scenes[0])
    : undefined;
  const listed = scene ? (scene.nodes ?? []) : [...nodes.keys()];
  // Some exporters list children beside their parents. Those are reached through the parents, which go first.
  for (const root of [
    ...listed.filter((node) => !parentOf.has(node)),
    ...listed.filter((node) => parentOf.has(node)),
  ]) {
    // Without recursion, since a chain of nodes may be very deep.
    for (const stack = places.has(root) ? [] : [-1, root]; stack.length;) {
      const node = stack.pop()!;
      const parent = stack.pop()!;
      if (!nodes[node]) flaws.attempt('A node', () => at(nodes, node, 'node'));
      else if (places.has(node)) flaws.warn(`Node ${node} is shown once, but has several parents or is in a cycle.`);
      else {
        add(node, parent);
        const { children = [] } = nodes[node];
        for (let i = children.length; i--;) stack.push(sources.length - 1, children[i]);
      }
    }
  }
  tree.shown = sources.length;

  for (const skin of new Set(sources.map((node) => json.skins?.[nodes[node].skin!]))) {
    for (const joint of skin?.joints ?? []) {
      const chain = new Set<number>();
      for (let node = joint; nodes[node] && !places.has(node) && !chain.has(node); node = parentOf.get(node)!)
        chain.add(node);
      for (const node of [...chain].reverse()) add(node, places.get(parentOf.get(node)!) ?? -1);
    }
  }
  return tree;
}

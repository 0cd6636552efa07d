import { usesStencil } from '../effect/passes.ts';
import { selectedParts } from '../model/selection.ts';
import { cached } from '../util/cached.ts';
import { Item, type Stack } from './item.ts';
import { isPlaceholder } from './meshes.ts';
import type { SceneNode } from './node.ts';
import type { Placement } from './placement.ts';

// Flattens the tree into items, in element order, and works out which effects cover each.

/** What a node passes down. Its `effects` are all those around it, whatever their `parts`. */
interface Context extends Stack {
  /** Every `hide-parts` in force. */
  readonly hideParts: string[];
  readonly variant?: string;
}

const hasPasses = ({ effect, values }: SceneNode) => !!(effect!.passes || values.showPass || usesStencil(effect!));

/** `inner` effects, innermost first, inside those of a context. */
const wrap = (outer: Context, inner: SceneNode[]): Context => ({
  ...outer,
  effects: [...inner, ...outer.effects],
  groups: [...outer.groups, ...inner.filter(hasPasses).reverse()],
});

/** For each part, the effects whose `parts` pick it. The time taken goes by how many they pick. */
function narrow({ layout }: Placement, context: Context): Stack[] {
  const stacks: Stack[] = Array(layout.parts.length).fill({ ...context, effects: [] });
  for (const node of context.effects) {
    const grown = new Map<Stack, Stack>();
    for (const { index } of node.values.parts ? selectedParts(layout, node.values.parts).keys() : layout.parts) {
      const stack = stacks[index];
      stacks[index] = grown.get(stack) ?? cached(grown, stack, () => ({ ...stack, effects: [...stack.effects, node] }));
    }
  }
  return stacks;
}

function addItems(items: Item[], placement: Placement, context: Context): void {
  const { layout } = placement;
  const hidden = context.hideParts.map((list) => selectedParts(layout, list));
  // A placeholder stands for any part, so that the programs compiled for it are the likely ones.
  const isNarrowed = !isPlaceholder(placement) && context.effects.some(({ values }) => values.parts);
  const stacks = isNarrowed ? narrow(placement, context) : undefined;
  placement.firstItem = items.length;
  for (const part of layout.parts) {
    if (hidden.length && hidden.some((parts) => parts.has(part))) continue;
    items.push(new Item(items.length, placement, part, stacks?.[part.index] ?? context, context.variant));
  }
  placement.endItem = items.length;
}

/** The nodes in `effects` by their scope, each list innermost first. */
export function effectsByScope(effects: SceneNode[]): Map<SceneNode | undefined, SceneNode[]> {
  const byScope = new Map<SceneNode | undefined, SceneNode[]>();
  for (const node of effects) if (node.scope !== node) cached(byScope, node.scope, () => []).push(node);
  for (const node of effects) if (node.scope === node) cached(byScope, node, () => []).push(node);
  return byScope;
}

/** `effects` are the nodes whose effects can be drawn. */
export function listItems(nodes: SceneNode[], placements: Placement[], effects: SceneNode[], shading: string): Item[] {
  const items: Item[] = [];
  const byScope = effectsByScope(effects);
  const root = wrap({ effects: [], groups: [], shading, hideParts: [] }, byScope.get(undefined) ?? []);
  const contexts: Context[] = [];

  for (const node of nodes) {
    const { values, parent } = node;
    let outer = parent ? contexts[parent.index] : root;
    if (values.shading) outer = { ...outer, shading: values.shading };
    if (values.variant) outer = { ...outer, variant: values.variant };
    if (values.hideParts) outer = { ...outer, hideParts: [...outer.hideParts, values.hideParts] };
    const inner = byScope.get(node);
    const context = (contexts[node.index] = inner ? wrap(outer, inner) : outer);
    node.firstItem = items.length;
    node.coveredBox = undefined;
    for (let at = node.firstPlacement; at < node.endPlacement; at++) {
      addItems(items, placements[at], placements[at].isOccluder ? outer : context);
    }
  }
  for (const node of nodes) node.endItem = nodes[node.end]?.firstItem ?? items.length;

  for (const node of nodes) {
    const { scope } = node;
    if (scope !== node) [node.firstItem, node.endItem] = [scope?.firstItem ?? 0, scope?.endItem ?? items.length];
  }
  return items;
}

import { clearBox, emptyBox, halfDiagonal, includeBox, includeTransformed } from '../math/box.ts';
import { cached } from '../util/cached.ts';
import type { Coverage } from './scene-effect.ts';
import { attempt } from './failures.ts';
import { includeItem, type Item, modelMatrix } from './item.ts';
import { effectsByScope } from './list-items.ts';
import type { SceneNode } from './node.ts';
import { PartStyle } from './part-style.ts';
import type { Placement } from './placement.ts';
import type { SceneHooks } from './scene-hooks.ts';

/** Whether a node's values decide where parts are or how they look, beyond what shaders do. */
export const restyles = ({ effect }: SceneNode): boolean => !!(effect?.reach ?? effect?.restyle);

const rankOf = ({ effect, index }: SceneNode) => (effect?.cascades ? index : Number.MAX_SAFE_INTEGER);

/** Of the effects that override materials or restyle parts, styles first and then from the inside out. */
export function findCoverages(effects: SceneNode[], items: Item[]): Coverage[] {
  const acting = effects.filter((node) => restyles(node) || node.effect?.overrideMaterials);
  const scopes = [...effectsByScope(acting)].sort(([a], [b]) => (b?.index ?? -1) - (a?.index ?? -1));
  const slices = new Map<SceneNode | undefined, Item[]>();
  const coverages = new Map<SceneNode, Coverage>();
  for (const node of scopes.flatMap(([, nodes]) => nodes).sort((a, b) => rankOf(a) - rankOf(b))) {
    const all = cached(slices, node.scope, () => items.slice(node.firstItem, node.endItem));
    coverages.set(node, { node, all, covered: [] });
  }
  if (coverages.size)
    for (const item of items) for (const node of item.effects) coverages.get(node)?.covered.push(item);
  return [...coverages.values()];
}

/** Applies the effects that move and restyle parts, and measures the placements that they reach. */
export class Restyler {
  readonly coverages: Coverage[];
  /** The items that have a style. */
  readonly items: Item[] = [];
  /** Each placement that is reached, with all its items and the nodes that reach it. */
  private readonly reached = new Map<Placement, { items: Item[]; nodes: Set<SceneNode> }>();

  constructor(coverages: Coverage[], itemsOf: (placement: Placement) => Item[], eased: Item[] = []) {
    const reach = (items: Item[], needsStyle: unknown, node?: SceneNode) => {
      let last: Placement | undefined;
      for (const item of items) {
        if (needsStyle && !item.style) this.items.push(Object.assign(item, { style: new PartStyle() }));
        if (item.placement === last) continue;
        last = item.placement;
        const { nodes } = cached(this.reached, last, () => ({
          items: itemsOf(item.placement),
          nodes: new Set<SceneNode>(),
        }));
        if (node) nodes.add(node);
      }
    };
    this.coverages = coverages.filter(({ node }) => restyles(node));
    for (const { node, covered } of this.coverages) reach(covered, node.effect?.restyle, node);
    reach(eased, true);
  }

  apply(plugins: readonly SceneHooks[] = []): void {
    for (const { style } of this.items) style!.reset();
    for (const coverage of this.coverages) coverage.node.effect?.restyle?.(coverage);
    for (const plugin of plugins) plugin.blendStyles?.();
    this.reached.forEach(({ items, nodes }, placement) => {
      placement.measure();
      if (items.some(({ style }) => style?.isMoved || style?.copies || style?.isAbsent)) measureParts(placement, items);
      for (const node of nodes) {
        const reach = Math.abs(attempt(node, node.effect!.reach, node.values) || 0);
        for (let at = 0; at < 6; at++) placement.box[at] += at < 3 ? -reach : reach;
        placement.radius += reach;
      }
    });
  }
}

function measureParts(placement: Placement, items: Item[]): void {
  const box = clearBox(placement.box);
  // A part that is animated may be anywhere in its model's box.
  const anywhere = placement.player?.clip && placement.extent.box;
  const unmoved = emptyBox();
  for (const item of items) {
    if (item.part.isBackdrop) continue;
    if (item.style?.isAbsent) continue;
    if (item.style?.trail) includeBox(unmoved, item.part.box);
    if (item.style?.copies) includeItem(box, item);
    else if (item.style?.isMoved) includeTransformed(box, anywhere ?? item.part.box, modelMatrix(item));
    else includeBox(unmoved, anywhere ?? item.part.box);
  }
  includeTransformed(box, unmoved, placement.matrix);
  placement.radius = halfDiagonal(box);
}

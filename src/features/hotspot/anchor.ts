import {
  emptyBox,
  includeItem,
  type Item,
  middleOf,
  type Placement,
  type Scene,
  type SceneNode,
  selectNodes,
  selectParts,
  splitSelectors,
  transformPoint,
} from '../../core/index.ts';

/** The node of a model that a selector stands for. */
export interface Anchor {
  placement: Placement;
  node: number;
  /** What is drawn of it. A node that has no mesh has those of the nearest mesh above it, which it moves with. */
  items: Item[];
  isBare?: boolean;
}

/** An anchor is one name, which may hold commas. */
export const asOneName = (name: string): string => name.replaceAll(/\\?,/g, '\\,');

/** The first thing that a list picks. Only the parts that it picks are gone through, since there may be many labels. */
function findDrawn(placements: Placement[], items: Item[], list: string): Anchor | undefined {
  for (const placement of placements) {
    let anchor: Anchor | undefined;
    for (const [part, { node }] of selectParts(placement.layout, list)) {
      const item = itemOf(items, placement, part.index);
      if (item && (anchor ??= { placement, node, items: [] }).node === node) anchor.items.push(item);
    }
    if (anchor) return anchor;
  }
  return undefined;
}

/** Items are in the order of their parts, less those that `hide-parts` has taken out. */
function itemOf(items: Item[], { firstItem, endItem }: Placement, part: number): Item | undefined {
  let at = Math.min(firstItem + part, endItem - 1);
  while (at >= firstItem && items[at].part.index > part) at--;
  return at >= firstItem && items[at].part.index === part ? items[at] : undefined;
}

/** The first thing that has this name, among the models inside `parent` or else the whole scene. */
export function findAnchor(scene: Scene, parent: SceneNode | undefined, name: string): Anchor | undefined {
  const { items, nodes } = scene;
  const placements = scene.placements.slice(parent?.firstPlacement, parent && nodes[parent.end - 1].endPlacement);
  const one = asOneName(name);
  // The selector of a part that has no name may be a list of numbers.
  const list = /^(#\d+, )+#\d+$/.test(name) ? name : one;
  const drawn = findDrawn(placements, items, list);
  // A part that is hidden is no mere point.
  if (drawn || placements.some(({ layout }) => selectParts(layout, list).size)) return drawn;
  for (const placement of placements) {
    const { nodes } = placement.layout.model;
    const node = selectNodes(placement.layout, splitSelectors(one)[0] ?? '')[0]?.node;
    if (node === undefined) continue;
    let carrier = node;
    while (carrier >= 0 && !nodes[carrier].mesh) carrier = nodes[carrier].parent;
    const carried = items.slice(placement.firstItem, placement.endItem).filter(({ part }) => part.node === carrier);
    return { placement, node, items: carried, isBare: true };
  }
  return undefined;
}

/** Whether styles have made all of it invisible. */
export const isGone = ({ items }: Pick<Anchor, 'items'>): boolean =>
  items.length > 0 && items.every(({ listedPresence }) => listedPresence === 'gone');

/** Where a point of the world ends up when `item` is moved. */
export const carry = (point: number[], item?: Item): number[] =>
  item?.style ? transformPoint(item.style.motion, point) : point;

/** Where a point in an anchor's axes, or else its middle, is in the world as it is posed and moved now. */
export function locate({ placement, node, items, isBare }: Anchor, point: number[] | null): number[] {
  if (point || isBare) {
    const inModel = transformPoint(placement.pose.matrices[node], point ?? [0, 0, 0]);
    return carry(transformPoint(placement.matrix, inModel), items[0]);
  }
  const whole = emptyBox();
  for (const item of items) includeItem(whole, item);
  return middleOf(whole);
}

import {
  type Box,
  clamp,
  clearBox,
  displaces,
  emptyBox,
  type Extent,
  includeAtRest,
  isEmpty,
  type Item,
  type LiveScene,
  selectParts,
  side,
} from '../../core/index.ts';

/** What the camera frames, and a few points that enclose it more tightly than its box's corners do. */
export interface Outline {
  extent: Extent;
  points: number[][];
}

/** Toward each corner of a box, and from there leaning 5 to 1 toward each face and edge that meets it. */
const DIRECTIONS = Array.from({ length: 7 * 8 }, (_, at) =>
  [0, 1, 2].map((axis) => ((at >> axis) & 1 ? 1 : -1) * ((at >> (axis + 3)) & 1 ? 5 : 1)),
);

const own = emptyBox();

/** As the camera counts it, so that labels hold still while a clip plays. */
function roomOf(item: Item, isFocused: boolean): Box {
  const { placement, effects } = item;
  if (!isFocused && (placement.player?.clip || effects.some(displaces))) return placement.box;
  return includeAtRest(clearBox(own), item);
}

/** The corners of the parts' boxes that reach furthest in each direction. */
export function outlineOf({ framing, items, values }: LiveScene): Outline {
  const extent = framing.focus ?? framing.content;
  const { box: whole } = extent;
  if (isEmpty(whole)) return { extent, points: [] };
  const ways = DIRECTIONS.map((way) => way.map((value, axis) => value / (side(whole, axis) || 1)));
  const reaches = ways.map(() => -Infinity);
  const corners = ways.map(() => [0, 0, 0]);
  const include = (box: Box) => {
    for (let at = 0; at < ways.length; at++) {
      const way = ways[at];
      const x = box[at & 1 ? 3 : 0];
      const y = box[at & 2 ? 4 : 1];
      const z = box[at & 4 ? 5 : 2];
      const reach = x * way[0] + y * way[1] + z * way[2];
      if (reach > reaches[at]) [reaches[at], corners[at]] = [reach, [x, y, z]];
    }
  };

  let last: Box | undefined;
  const names = framing.focus && values.focusParts;
  // Room that is kept for an animation is no part's.
  for (const item of names || !framing.sweep ? items : []) {
    if (item.listedPresence === 'gone' || (names && !selectParts(item.placement.layout, names).has(item.part)))
      continue;
    if (item.part.isBackdrop && !names) continue;
    const box = roomOf(item, !!names);
    if (box === own || box !== last) include((last = box));
  }
  if (reaches[0] === -Infinity) include(whole);
  const points = corners.map((corner) => corner.map((value, axis) => clamp(value, whole[axis], whole[axis + 3])));
  return { extent, points: [...new Map(points.map((point) => [point.join(), point])).values()] };
}

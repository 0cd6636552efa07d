// Some parts are no part of the thing that a model shows: a baked shadow under it, or an invisible collision mesh.
// They are drawn, but must not decide its size or how it is framed.
import { distanceBetween, emptyBox, halfDiagonal, includeBox, longestSide, side } from '../math/box.ts';
import { sphereAround } from './bounds.ts';
import { type Material, TRIANGLES } from './model.ts';
import type { Layout, Part } from './part.ts';

/** Of a plane's width: how thick it may be, and how low a thing may be that stands on it and is not another layer. */
const FLAT = 0.002;
const LOW = 0.02;
/** Of the thing's height: how far it may sink through its shadow, as tyres often do. */
const SUNK = 0.05;
/** In linear light. */
const BLACK = 0.02;

const isClear = ({ alphaMode, baseColor: [, , , alpha], alphaCutoff, animated }: Material) =>
  !animated && (alphaMode === 'BLEND' ? !alpha : alphaMode === 'MASK' && alpha < alphaCutoff);

const isInvisible = ({ material, variants }: Part) =>
  isClear(material) && [...(variants?.values() ?? [])].every(isClear);

function looksLikeShadow({ model }: Layout, { material, geometry, node }: Part): boolean {
  const { alphaMode, baseMap, baseColor, unlit } = material;
  if (alphaMode !== 'BLEND' || geometry.mode < TRIANGLES) return false;
  const { name, mesh } = model.nodes[node];
  if (/shadow/i.test(`${name} ${mesh!.name} ${material.name}`)) return true;
  const fadesOut = !!baseMap || geometry.vertices.color?.size === 4;
  return fadesOut && (unlit || Math.max(baseColor[0], baseColor[1], baseColor[2]) < BLACK);
}

const boxOf = (parts: Part[]) => parts.reduce((box, part) => includeBox(box, part.box), emptyBox());

/** The planes that lie under all the rest, with y or z up. */
function findShadows(layout: Layout, parts: Part[], up: number): Part[] {
  const planes = new Set(
    parts.filter((part) => side(part.box, up) <= longestSide(part.box) * FLAT && looksLikeShadow(layout, part)),
  );
  if (!planes.size) return [];
  const rest = boxOf(parts.filter((part) => !planes.has(part)));
  const height = side(rest, up);
  return [...planes].filter(({ box }) => height > longestSide(box) * LOW && box[up] <= rest[up] + height * SUNK);
}

/** Sets `isBackdrop` on such parts, and gives the layout with the bounds of the others. */
export function findBackdrops(layout: Layout): Layout {
  const visible = layout.parts.filter((part) => !isInvisible(part));
  const shadows = new Set([1, 2].flatMap((up) => findShadows(layout, visible, up)));
  const subject = new Set(visible.filter((part) => !shadows.has(part)));
  if (!subject.size || subject.size === layout.parts.length) return layout;

  for (const part of layout.parts) part.isBackdrop = !subject.has(part);
  const box = boxOf([...subject]);
  const around = boxOf([...shadows]);
  const overhang = shadows.size && distanceBetween(box, around) + halfDiagonal(around);
  return { ...layout, box, radius: sphereAround(box, [...subject], layout.rest), overhang };
}

import { TRIANGLES } from '../model/model.ts';
import type { Item } from '../scene/item.ts';

/** How an item's own surface is lit. */
export const shadingOf = ({ material, part: { geometry }, stack }: Item): string =>
  material.unlit || (geometry.mode < TRIANGLES && !geometry.vertices.normal) ? 'unlit' : stack.shading;

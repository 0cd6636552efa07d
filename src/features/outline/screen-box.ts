import {
  clamp,
  clearBox,
  displaces,
  emptyBox,
  includeBox,
  includeRange,
  type Item,
  materialShaderOf,
  transformed,
  type View,
} from '../../core/index.ts';

const WHOLE = [-1, -1, 1, 1];
const content = emptyBox();
const projected = emptyBox();

/** Gives the left, bottom, right and top of some items in a view, from −1 to 1; all of it where that cannot be known. */
export function screenBox(items: Item[]): (view: View) => number[] {
  const placements = [...new Set(items.map(({ placement }) => placement))];
  const isDisplaced = items.some(({ effects }) => effects.some((node) => displaces(node) || materialShaderOf(node)));
  return ({ viewProjection }) => {
    if (isDisplaced || placements.some(({ player }) => player?.fading)) return WHOLE;
    clearBox(content);
    for (const { box } of placements) includeBox(content, box);
    clearBox(projected);
    for (let corner = 0; corner < 8; corner++) {
      const [x, y, z] = [content[corner & 1 ? 3 : 0], content[corner & 2 ? 4 : 1], content[corner & 4 ? 5 : 2]];
      const w = transformed(viewProjection, 3, x, y, z);
      if (!(w > 0)) return WHOLE;
      for (let axis = 0; axis < 2; axis++) {
        const value = clamp(transformed(viewProjection, axis, x, y, z) / w, -1, 1);
        includeRange(projected, axis, value, value);
      }
    }
    return [projected[0], projected[1], projected[3], projected[4]];
  };
}

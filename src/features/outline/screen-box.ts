import { clearBox, emptyBox, includeBox, includeRange, transformed } from '../../math/box.ts';
import { moves } from '../../scene/moves.ts';
import type { SceneNode } from '../../scene/node.ts';
import { clamp } from '../../math/numbers.ts';

const content = emptyBox();
const projected = emptyBox();

/** Left, bottom, right and top of what a node holds, from −1 to 1; the whole picture where that cannot be known. */
export function screenBox(node: SceneNode): [number, number, number, number] {
  const { list, camera } = node.scene!;
  const matrix = camera.viewProjection;
  clearBox(content);
  for (let at = node.firstItem; at < node.endItem; at++) {
    const { placement, effects } = list!.items[at];
    if (placement.player?.fading || effects.some(moves)) return [-1, -1, 1, 1];
    includeBox(content, placement.box);
  }
  clearBox(projected);
  for (let corner = 0; corner < 8; corner++) {
    const [x, y, z] = [content[corner & 1 ? 3 : 0], content[corner & 2 ? 4 : 1], content[corner & 4 ? 5 : 2]];
    const w = transformed(matrix, 3, x, y, z);
    if (!(w > 0)) return [-1, -1, 1, 1];
    for (let axis = 0; axis < 2; axis++) {
      const value = clamp(transformed(matrix, axis, x, y, z) / w, -1, 1);
      includeRange(projected, axis, value, value);
    }
  }
  return [projected[0], projected[1], projected[3], projected[4]];
}

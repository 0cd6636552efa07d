// Shares a page's texture budget out.
import { bytesOf, type ImageTexture, levelFor } from '../../core/index.ts';
import type { Demand } from './demand.ts';
import { packingOf } from './packing.ts';

/** A level that is on the GPU counts for this much more than one that is not, so that two don't keep changing places. */
const INCUMBENCY = 2;

export const sideOf = ({ image }: ImageTexture, level: number): number =>
  Math.max(image.width, image.height) / 2 ** level;

const costOf = (texture: ImageTexture, level: number) =>
  bytesOf(texture, level, packingOf(texture)?.format ?? texture.format);

/** Each texture's finest level: the one that is asked for, less the levels that are needed least while that is too much. */
export function allot(demands: Map<ImageTexture, Demand>, budget: number): Map<ImageTexture, number> {
  const levels = new Map<ImageTexture, number>();
  let excess = -budget;
  for (const [texture, { side }] of demands) {
    levels.set(texture, levelFor(texture.image, side));
    excess += costOf(texture, levels.get(texture)!);
  }
  if (excess <= 0) return levels;

  const savings: { texture: ImageTexture; level: number; worth: number; bytes: number }[] = [];
  for (const [texture, { priority }] of demands) {
    for (let level = levels.get(texture)!; level < levelFor(texture.image, 0); level++) {
      const worth = (priority / sideOf(texture, level)) * (level >= texture.level ? INCUMBENCY : 1);
      savings.push({ texture, level, worth, bytes: costOf(texture, level) - costOf(texture, level + 1) });
    }
  }
  for (const { texture, level, bytes } of savings.sort((a, b) => a.worth - b.worth || b.bytes - a.bytes)) {
    if (excess <= 0) break;
    levels.set(texture, level + 1);
    excess -= bytes;
  }
  return levels;
}

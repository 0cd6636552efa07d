// How much of each image goes to the GPU before anything is known of how it is seen.
import type { Gpu } from '../gl/gpu.ts';
import { type Format, LINEAR } from '../gl/texture.ts';
import type { StoredImage } from '../model/model.ts';
import { hasMouse } from '../util/has-mouse.ts';
import { type ImageTexture, imageTexturesOf } from './image-texture.ts';

/** In megabytes, for all of a page's textures. The smaller holds eleven maps of 2048² with all their channels. */
const BUDGETS = { touch: 256, mouse: 768 };
/** No texture is made smaller than this, since there is nothing to gain and a palette would bleed. */
const LEAST_SIDE = 128;
/**
 * A texture's side, over that of the picture. An atlas that covers a model which fills the picture has a texel to a
 * pixel at about half of this.
 */
const SIDES_TO_A_PICTURE = 4;

/** An image with no more pixels takes 1.4 MB. */
export const FEW_PIXELS = 512 ** 2;

const BYTES_PER_TEXEL: Partial<Record<Format, number>> = { r8: 1, rg8: 2 };

/** In bytes. `megabytes` is the page's own figure, if it gives one. */
export const budgetOf = (megabytes?: number | null): number =>
  (megabytes ?? (hasMouse() ? BUDGETS.mouse : BUDGETS.touch)) * 1e6;

/** What it takes on the GPU from this level down. */
export function bytesOf({ image, hasMipmaps }: ImageTexture, level: number, format: Format): number {
  const perTexel = image.blocks?.bytesPerTexel ?? BYTES_PER_TEXEL[format] ?? 4;
  return (image.width * image.height * perTexel * (hasMipmaps ? 4 / 3 : 1)) / 4 ** level;
}

/** The coarsest level whose longest side is `side` at least. */
export function levelFor({ width, height, blocks }: StoredImage, side: number): number {
  const level = Math.floor(Math.log2(Math.max(width, height) / Math.max(side, LEAST_SIDE)));
  return Math.max(Math.min(level, blocks?.lastLevel ?? level), 0);
}

/** Whether it may be read at its finest level however small it is on screen. */
export const needsAllLevels = ({ readers, sampling }: ImageTexture): boolean =>
  readers.has('') || sampling.minFilter! <= LINEAR;

/** Whether there is enough to gain or to save by following the camera. */
export const isWorthStreaming = ({ image, level }: ImageTexture): boolean =>
  level > 0 || image.width * image.height > FEW_PIXELS;

/** What a scene's first picture is drawn with. */
export interface TextureHints {
  /** The picture's longest side, in pixels. */
  side: number;
  budget?: number | null;
}

function bytesInUse(gpu: Gpu): number {
  let sum = 0;
  for (const texture of imageTexturesOf(gpu)) sum += bytesOf(texture, texture.level, texture.format);
  return sum;
}

/** More images may be on their way, so none takes over half of what is left of the budget. */
export function guessLevel(texture: ImageTexture, { side, budget }: TextureHints): number {
  const { gpu, image, format } = texture;
  const room = (budgetOf(budget) - bytesInUse(gpu) + bytesOf(texture, texture.level, format)) / 2;
  let level = levelFor(image, needsAllLevels(texture) ? Infinity : side * SIDES_TO_A_PICTURE);
  while (level < levelFor(image, 0) && bytesOf(texture, level, format) > room) level++;
  return level;
}

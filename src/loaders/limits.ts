// What a file may ask for. docs/models.md states the same figures.
import { LoadError } from './errors.ts';

/** Each downloaded file. */
export const MAX_FILE_BYTES = 2 ** 30;
/** All of a glTF file's geometry and animation, once unpacked. */
export const MAX_DATA_BYTES = 2 ** 30;
export const MAX_VERTICES = 30_000_000;
/** Counting each use and each copy of a mesh. */
export const MAX_DRAWN_TRIANGLES = 200_000_000;
/** Nodes, and likewise meshes, primitives, materials and the parts of an STL or OBJ file. */
export const MAX_NODES = 200_000;
/** Copies made by GPU instancing. */
export const MAX_COPIES = 4_000_000;
export const MAX_TEXTURES = 2_000;
/** Corners of one OBJ face. */
export const MAX_CORNERS = 20_000;
/** A larger image is refused. */
export const MAX_PIXELS = 16_384 * 16_384;
/** An image may have this many however small its file is. */
export const FREE_PIXELS = 2 ** 26;
/** Past `FREE_PIXELS`. Even a blank PNG holds fewer, but a few bytes of WebP can take 2 GB to decode. */
export const MAX_PIXELS_PER_BYTE = 2 ** 16;
/** All of a model's images, once scaled down. */
export const MAX_MODEL_PIXELS = 2 ** 31;
/** A larger image is scaled down. */
export const MAX_TEXTURE_SIDE = 4096;
/** The sides of a Radiance image. */
export const MAX_ENVIRONMENT_WIDTH = 16_384;
export const MAX_ENVIRONMENT_HEIGHT = 8_192;

export function checkLimit(count: number, limit: number, things: string): void {
  if (count > limit) {
    throw new LoadError(
      `it has ${count.toLocaleString('en')} ${things}, over the limit of ${limit.toLocaleString('en')}`,
      'limit',
    );
  }
}

// Occlusion is one number, and roughness with metalness or a normal is two, but an image always decodes to four.
import packGlsl from '../../../shaders/pack-channels.frag.glsl?raw';
import {
  FEW_PIXELS,
  type Format,
  Framebuffer,
  GpuRefs,
  type ImageTexture,
  levelCount,
  readBack,
  type Readback,
  screenDraw,
  screenShaders,
  type StoredImage,
  Texture,
} from '../../core/index.ts';

/** In milliseconds: how often to look whether the GPU has compiled that program. */
const POLL = 10;

/** By the map that reads it. `kind` is for the shader. */
const PACKINGS: Record<string, { format: Format; kind: number }> = {
  occlusionMap: { format: 'r8', kind: 0 },
  surfaceMap: { format: 'rg8', kind: 1 },
  normalMap: { format: 'rg8', kind: 2 },
};

/** The blue of a normal that leans by 45°. Between such texels, filtering only x and y gives another direction. */
const STEEP = 218;
/** The share of a normal map that may be so. */
const MOST_STEEP = 0.01;
/** It is judged by its level of about 128 texels a side. */
const JUDGED_LEVELS = 8;

const steepMaps = new WeakSet<StoredImage>();

function* isSteep(texture: ImageTexture): Readback<boolean> {
  const { gpu } = texture;
  const level = Math.max(levelCount(texture) - JUDGED_LEVELS, 0);
  const [width, height] = [texture.width >> level || 1, texture.height >> level || 1];
  const from = new Framebuffer(gpu.bindings, [texture], level);
  const texels = yield { gpu, from, colors: 1, pixels: [[0, 0]], width, height };
  from.detach();
  return texels.filter((texel) => ((texel >> 16) & 255) < STEEP).length > texels.length * MOST_STEEP;
}

/** How it can be stored in fewer channels, if it can. */
export function packingOf({ image, readers, format, hasMipmaps }: ImageTexture) {
  const [reader] = readers;
  const isPlain = readers.size === 1 && format !== 'srgb8' && !image.blocks && hasMipmaps && !steepMaps.has(image);
  return isPlain && image.width * image.height > FEW_PIXELS ? PACKINGS[reader] : undefined;
}

/** Replaces its storage by one with only the channels that are read. */
export async function pack(texture: ImageTexture): Promise<void> {
  const { gpu } = texture;
  const refs = new GpuRefs(gpu);
  const program = refs.programOf(screenShaders(packGlsl));
  if (texture.readers.has('normalMap') && (await readBack(isSteep(texture))) && texture.isAlive)
    steepMaps.add(texture.image);
  while (texture.isAlive && !gpu.programs.isReady(program)) await new Promise((resume) => setTimeout(resume, POLL));
  const packing = texture.isAlive && !texture.loading && !texture.isPacked && packingOf(texture);
  if (packing) {
    const { width, height } = texture;
    const packed = new Texture(gpu.bindings, packing.format, texture.sampling).allocate(width, height);
    // Each level comes from its own original, since the mean of some normals is shorter than they are.
    for (let level = 0; level < levelCount(texture); level++) {
      const target = new Framebuffer(gpu.bindings, [packed], level);
      gpu.bind(target, { x: 0, y: 0, width: width >> level || 1, height: height >> level || 1 });
      const uniforms = { u_source: texture, u_draw: Float32Array.of(level, packing.kind, 0, 0) };
      gpu.draw([screenDraw(program)], { screen: true }, uniforms);
      target.detach();
    }
    texture.adopt(packed);
    gpu.flush();
  }
  refs.release();
}

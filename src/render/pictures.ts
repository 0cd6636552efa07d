import paintFragment from '../../shaders/paint.frag.glsl?raw';
import { Framebuffer } from '../gl/framebuffer.ts';
import { NO_BUFFERS } from '../gl/geometry.ts';
import type { Draw, Gpu } from '../gl/gpu.ts';
import type { Program, Uniforms } from '../gl/program.ts';
import { LINEAR, REPEAT, Texture, TRILINEAR } from '../gl/texture.ts';
import type { Painting, TextureMap } from '../model/model.ts';
import { idOf } from '../util/cached.ts';
import { screenShaders } from './program-source.ts';
import { statesFor } from './state.ts';

// Turns pictures into textures.

const PAINTING = { screen: true } as const;

/** One triangle over the whole viewport. */
export const screenDraw = (program: Program, uniforms: Uniforms = {}): Draw => ({
  program,
  uniforms,
  buffers: NO_BUFFERS,
  offset: 0,
  count: 3,
  instances: 1,
  state: 0,
});

function paint(gpu: Gpu, owner: object, texture: Texture, { shader, variant, size, inputs }: Painting): Texture {
  const uniforms: Uniforms = {};
  inputs?.forEach((map, at) => (uniforms[`u_input${at}`] = textureFor(gpu, owner, map, false)));
  const program = gpu.programs.acquire(...screenShaders(`${shader}\n${paintFragment}`));
  const canvas = new Framebuffer(gpu.bindings, [texture.fill(size, size)]);
  gpu.bind(canvas, { x: 0, y: 0, width: size, height: size });
  const u_draw = Float32Array.of(size, variant, +(texture.format === 'srgb8'), 0);
  gpu.draw([screenDraw(program, uniforms)], statesFor(PAINTING), { u_draw });
  canvas.detach();
  gpu.programs.release([program]);
  return texture.updateMipmaps();
}

/** The owner must be held. */
export function textureFor(gpu: Gpu, owner: object, map: TextureMap, isColor: boolean): Texture {
  const { picture, wrapS = REPEAT, wrapT = REPEAT, minFilter = TRILINEAR, magFilter = LINEAR } = map;
  return gpu.resources.get(owner, [idOf(picture), wrapS, wrapT, minFilter, magFilter, isColor].join(), () => {
    const texture = new Texture(gpu.bindings, isColor ? 'srgb8' : 'rgba8', { wrapS, wrapT, minFilter, magFilter });
    return 'shader' in picture
      ? paint(gpu, owner, texture, picture)
      : texture.fill(picture.width, picture.height, picture);
  });
}

/** For an effect's own sampler, whose v points up the picture. The picture must be held. */
export const uprightTexture = (gpu: Gpu, picture: ImageBitmap): Texture =>
  gpu.resources.get(picture, 'upright', () => {
    const { bindings } = gpu;
    const { width, height } = picture;
    const sampling = { wrapS: REPEAT, wrapT: REPEAT, minFilter: TRILINEAR, magFilter: LINEAR };
    const from = new Framebuffer(bindings, [new Texture(bindings, 'rgba8').fill(width, height, picture)]);
    const to = new Framebuffer(bindings, [new Texture(bindings, 'rgba8', sampling).fill(width, height)]);
    gpu.copy(from, to, { x: 0, y: 0, width, height }, true);
    from.destroy();
    to.detach();
    return to.textures[0].updateMipmaps();
  });

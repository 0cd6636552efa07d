import paintFragment from '../../shaders/paint.frag.glsl?raw';
import { Framebuffer } from '../gl/framebuffer.ts';
import type { Draw, Gpu } from '../gl/gpu.ts';
import type { Program, Uniforms } from '../gl/program.ts';
import type { Upload } from '../gl/resources.ts';
import { LINEAR, REPEAT, Texture, TRILINEAR } from '../gl/texture.ts';
import { isPending, type Painting, type TextureMap } from '../model/model.ts';
import { idOf } from '../util/cached.ts';
import { screenShaders } from './program-source.ts';

const PAINTING = { screen: true } as const;

/** One triangle over the whole viewport. */
export const screenDraw = (program: Program, uniforms: Uniforms = {}): Draw => ({
  program,
  uniforms,
  vao: undefined,
  offset: 0,
  count: 3,
  instances: 1,
  cull: 'none',
  mirrored: false,
});

/** The upload that renders a procedural texture. */
function paint(gpu: Gpu, owner: object, texture: Texture, { shader, variant, size, inputs }: Painting): Upload {
  const { programs } = gpu;
  const uniforms: Uniforms = {};
  inputs?.forEach((map, at) => (uniforms[`u_input${at}`] = textureFor(gpu, owner, map, false)));
  // The program is not retained between calls, since the upload may never run.
  const currentProgram = () => {
    const program = programs.acquire(...screenShaders(`${shader}\n${paintFragment}`));
    programs.release([program]);
    return program;
  };
  // It starts to compile now.
  currentProgram();
  return {
    isReady: () => programs.isReady(currentProgram()),
    run() {
      const target = new Framebuffer(gpu.bindings, [texture.fill(size, size)]);
      gpu.bind(target, { x: 0, y: 0, width: size, height: size });
      const u_draw = Float32Array.of(size, variant, +(texture.format === 'srgb8'), 0);
      gpu.draw([screenDraw(currentProgram(), uniforms)], PAINTING, { u_draw });
      target.detach();
      texture.updateMipmaps();
      programs.markBusy();
    },
  };
}

/** The owner must be retained. A texture that the GPU lacks is filled by its uploads. */
export function textureFor(gpu: Gpu, owner: object, map: TextureMap, isColor: boolean): Texture | undefined {
  const { image, wrapS = REPEAT, wrapT = REPEAT, minFilter = TRILINEAR, magFilter = LINEAR } = map;
  // Some drivers compile a program the first time that they make mipmaps. A small texture has that done while images decode.
  if (isPending(image) && !isColor)
    gpu.resources.get(owner, 'first mipmaps', () =>
      new Texture(gpu.bindings, 'rgba8', { minFilter }).fill(64, 64).updateMipmaps(),
    );
  if (isPending(image) || ('shader' in image && image.inputs?.some((input) => isPending(input.image))))
    return undefined;
  return gpu.resources.get(owner, [idOf(image), wrapS, wrapT, minFilter, magFilter, isColor].join(), () => {
    const texture = new Texture(gpu.bindings, isColor ? 'srgb8' : 'rgba8', { wrapS, wrapT, minFilter, magFilter });
    if ('shader' in image) gpu.resources.defer(owner, paint(gpu, owner, texture, image));
    else for (const run of texture.uploadSteps(image)) gpu.resources.defer(owner, { run });
    return texture;
  });
}

/** For an effect's own sampler, whose v points up the image. The image must be retained. */
export const uprightTexture = (gpu: Gpu, image: ImageBitmap): Texture =>
  gpu.resources.get(image, 'upright', () => {
    const { bindings } = gpu;
    const { width, height } = image;
    const sampling = { wrapS: REPEAT, wrapT: REPEAT, minFilter: TRILINEAR, magFilter: LINEAR };
    const texture = new Texture(bindings, 'rgba8', sampling);
    const run = () => {
      // WebGL can't flip a bitmap as it uploads it, so a copy does.
      const unflipped = new Texture(bindings, 'rgba8');
      for (const step of unflipped.uploadSteps(image)) step();
      const from = new Framebuffer(bindings, [unflipped]);
      const to = new Framebuffer(bindings, [texture.fill(width, height)]);
      gpu.copy(from, to, { x: 0, y: 0, width, height }, true);
      from.destroy();
      to.detach();
      texture.updateMipmaps();
    };
    gpu.resources.defer(image, { run });
    return texture;
  });

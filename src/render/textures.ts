import paintFragment from '../../shaders/paint.frag.glsl?raw';
import { currentGpu } from '../gl/context.ts';
import { Framebuffer } from '../gl/framebuffer.ts';
import type { Draw, Gpu } from '../gl/gpu.ts';
import type { Program, Uniforms } from '../gl/program.ts';
import type { Upload } from '../gl/resources.ts';
import { LINEAR, REPEAT, Texture, TRILINEAR } from '../gl/texture.ts';
import { isPending, type Painting, type StoredImage, type TextureMap } from '../model/model.ts';
import { idOf } from '../util/cached.ts';
import { GpuRefs } from './gpu-refs.ts';
import { ImageTexture } from './image-texture.ts';
import { screenShaders } from './program-source.ts';
import { guessLevel } from './texture-budget.ts';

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
function paint(gpu: Gpu, texture: Texture, { shader, variant, size }: Painting, uniforms: Uniforms = {}): Upload {
  const { programs } = gpu;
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

/** Paints it once the images that it reads are on the GPU, where they stay no longer than that. */
function paintFromInputs(gpu: Gpu, owner: object, texture: Texture, painting: Painting): void {
  const inputs = new GpuRefs(gpu);
  const uniforms: Uniforms = {};
  painting.inputs!.forEach((map, at) => (uniforms[`u_input${at}`] = textureFor(inputs, inputs, map, false)));
  const upload = paint(gpu, texture, painting, uniforms);
  const run = () => {
    inputs.upload();
    upload.run();
  };
  // The owner may have been released meanwhile.
  let isWanted = true;
  gpu.resources.get(owner, inputs, () => ({ destroy: () => void (isWanted = false) }));
  const work = async () => {
    await Promise.all(inputs.loading);
    while (isWanted && gpu === currentGpu() && !upload.isReady!()) await new Promise((resume) => setTimeout(resume));
    if (isWanted && gpu === currentGpu()) run();
    inputs.release();
  };
  gpu.resources.track(owner, work(), run);
}

/** `reader` is the name of the material's map that reads it. Any other reader may need all its levels and channels. */
function imageTextureFor(refs: GpuRefs, owner: object, key: string, reader: string, create: () => ImageTexture) {
  const texture = refs.gpu.resources.get(refs.retain(owner), key, create);
  const { readers, level } = texture;
  const isNew = !readers.size;
  refs.imageTextures.add(texture);
  if (readers.has(reader)) return texture;
  readers.add(reader);
  const first = refs.hints ? guessLevel(texture, refs.hints) : 0;
  if (isNew || texture.isPacked || (!reader && first < level))
    void texture.load(isNew ? first : Math.min(first, level));
  return texture;
}

/** A texture that the GPU lacks is filled by the uploads of `refs`, which retains the owner. */
export function textureFor(
  refs: GpuRefs,
  owner: object,
  map: TextureMap,
  isColor: boolean,
  reader = '',
): Texture | undefined {
  const { gpu } = refs;
  const { image, wrapS = REPEAT, wrapT = REPEAT, minFilter = TRILINEAR, magFilter = LINEAR } = map;
  refs.retain(owner);
  // Some drivers compile a program the first time that they make mipmaps. A small texture has that done while images decode.
  if (isPending(image) && !isColor)
    gpu.resources.get(owner, 'first mipmaps', () =>
      new Texture(gpu.bindings, 'rgba8', { minFilter }).fill(64, 64).updateMipmaps(),
    );
  if (isPending(image) || ('shader' in image && image.inputs?.some((input) => isPending(input.image))))
    return undefined;
  const key = [idOf(image), wrapS, wrapT, minFilter, magFilter, isColor].join();
  const [format, sampling] = [isColor ? 'srgb8' : 'rgba8', { wrapS, wrapT, minFilter, magFilter }] as const;
  if (!('shader' in image))
    return imageTextureFor(refs, owner, key, reader, () => new ImageTexture(gpu, owner, image, format, sampling));
  return gpu.resources.get(owner, key, () => {
    const texture = new Texture(gpu.bindings, format, sampling);
    if (image.inputs) paintFromInputs(gpu, owner, texture, image);
    else gpu.resources.defer(owner, paint(gpu, texture, image));
    return texture;
  });
}

const TILING = { wrapS: REPEAT, wrapT: REPEAT, minFilter: TRILINEAR, magFilter: LINEAR };

/** For an effect's own sampler, whose v points up the image. */
export const uprightTexture = (refs: GpuRefs, image: StoredImage): Texture =>
  imageTextureFor(refs, image, 'upright', '', () => new ImageTexture(refs.gpu, image, image, 'rgba8', TILING, true));

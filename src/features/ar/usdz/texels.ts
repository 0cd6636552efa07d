import {
  currentGpu,
  GpuRefs,
  readBack,
  type Readback,
  screenDraw,
  screenShaders,
  textureFor,
  type TextureImage,
  type Uniforms,
} from '../../../core/index.ts';

/** Apple's advice for Quick Look, which runs out of memory on a few larger ones. */
export const LARGEST_SIDE = 2048;

const COPY = `uniform sampler2D u_image;
uniform vec4 u_size;
void main() { o_color = texture(u_image, gl_FragCoord.xy / u_size.xy); }`;

function sizeOf(image: TextureImage): number[] {
  const sides = 'width' in image ? [image.width, image.height] : 'size' in image ? [image.size, image.size] : [1, 1];
  const scale = Math.min(LARGEST_SIDE / Math.max(...sides), 1);
  return sides.map((side) => Math.round(side * scale) || 1);
}

function* copy(refs: GpuRefs, image: TextureImage, u_image: Uniforms[string]): Readback<ImageData> {
  const { gpu } = refs;
  const [width, height] = sizeOf(image);
  refs.upload();
  const target = refs.framebufferOf({ formats: ['rgba8'] }).fit(width, height);
  const draw = screenDraw(refs.programOf(screenShaders(COPY)), { u_image });
  gpu.bind(target, { x: 0, y: 0, width, height });
  gpu.draw([draw], { screen: true }, { u_size: Float32Array.of(width, height, 0, 0) });
  const { buffer } = yield { gpu, from: target, colors: 1, pixels: [[0, 0]], width, height };
  return new ImageData(new Uint8ClampedArray(buffer as ArrayBuffer), width, height);
}

/** An image's own bytes, not premultiplied. Only the GPU can give those of a compressed or a procedural one. */
export async function readTexels(image: TextureImage): Promise<ImageData> {
  const gpu = currentGpu();
  if (gpu) {
    const refs = new GpuRefs(gpu);
    const texture = textureFor(refs, refs, { image }, false);
    await Promise.all(refs.loading);
    const texels = await readBack(copy(refs, image, texture)).finally(() => refs.release());
    if (gpu === currentGpu()) return texels;
  }
  throw new Error('the WebGL context is lost.');
}

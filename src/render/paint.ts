import type { Texture2D } from 'regl';
import type { Pass } from '../effect/effect.ts';
import type { Gpu } from '../gl/gpu.ts';
import { Output } from '../gl/interface.ts';
import { handleOf, Offscreen } from '../gl/offscreen.ts';
import type { Painting } from '../model/model.ts';
import { paintShaders } from './program-source.ts';
import { screenDraw } from './screen.ts';
import { statesFor } from './state.ts';

const pass: Pass = { screen: true };

/** Fills a texture and its mipmaps by running a painting's shader. */
export function paintTexture(
  gpu: Gpu,
  texture: Texture2D,
  { shader, variant, size }: Painting,
  isColor: boolean,
): void {
  const { gl, commands, programs, blank } = gpu;
  const program = programs.acquire(...paintShaders(shader));
  const canvas = new Offscreen(gpu, [[gl.COLOR_ATTACHMENT0, texture]]);
  canvas.bind(size, size);
  commands.withState(statesFor(pass, 'none', false, false)[Output.color], () =>
    commands.draw.call(
      { store: blank, layer: blank, output: Output.color },
      screenDraw(gpu, program, [size, variant, +isColor, 0]),
    ),
  );
  gl.deleteFramebuffer(canvas.framebuffer);
  programs.release([program]);

  // regl remembers what each texture unit holds, so the one that is borrowed here is put back.
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
  gl.bindTexture(gl.TEXTURE_2D, handleOf(texture));
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.bindTexture(gl.TEXTURE_2D, bound);
}

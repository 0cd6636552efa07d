import { Gpu } from './gpu.ts';

// The page's one WebGL context. Browsers allow only a handful, and a page may have any number of scenes.

let gl: WebGL2RenderingContext | null | undefined;
let gpu: Gpu | undefined;

/** Called when the context is lost, and again when it is restored. */
export const contextListeners = new Set<() => void>();

function createContext(width: number, height: number): WebGL2RenderingContext | null {
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width, height });
  const announce = (event: Event) => {
    // Without this the browser would never restore it.
    event.preventDefault();
    gpu = undefined;
    for (const listener of contextListeners) listener();
  };
  canvas.addEventListener('webglcontextlost', announce);
  canvas.addEventListener('webglcontextrestored', announce);
  return canvas.getContext('webgl2', { stencil: true });
}

/** Whether the context has yet to be made. */
export const isContextDue = (): boolean => gl === undefined;

/** The first call makes the context. Giving it the size that it will need spares a slow resize. */
export function hasWebGl(width = 1, height = 1): boolean {
  if (gl === undefined) gl = createContext(width, height);
  return !!gl;
}

/** Nothing without WebGL 2, or while the context is lost. */
export function currentGpu(): Gpu | undefined {
  gpu?.reclaim?.();
  return hasWebGl() && !gl!.isContextLost() ? (gpu ??= new Gpu(gl!)) : undefined;
}

/** Returns whether the GPU has it. */
export const enableExtension = (name: string): boolean => !!currentGpu()?.gl.getExtension(name);

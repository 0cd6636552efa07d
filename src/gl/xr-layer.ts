/// <reference types="webxr" />
import { contextListeners, currentGpu } from './context.ts';
import type { Gpu } from './gpu.ts';

const nextContextChange = () =>
  new Promise<void>((resolve) => {
    contextListeners.add(function once() {
      contextListeners.delete(once);
      resolve();
    });
  });

/** Gives a session a layer on the page's one context, with the buffers that the canvas has. */
export async function attachLayer(session: XRSession): Promise<{ gpu: Gpu; layer: XRWebGLLayer }> {
  let gpu: Gpu | undefined;
  // Moving to the headset's GPU loses the context, and the browser then restores it there.
  do {
    while (!(gpu = currentGpu())) await nextContextChange();
    const { gl } = gpu;
    // newer-browsers: it comes with WebXR.
    await gl.makeXRCompatible().catch((error: unknown) => gl.isContextLost() || Promise.reject(error as Error));
  } while (gpu !== currentGpu());
  // Depths are not on the session's scale, so the compositor must not reproject by them.
  const layer = new XRWebGLLayer(session, gpu.gl, { stencil: true, ignoreDepthValues: true });
  await session.updateRenderState({ baseLayer: layer });
  return { gpu, layer };
}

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

/** The page's one context, once a headset can draw with it. */
export async function xrCompatibleGpu(): Promise<Gpu> {
  let gpu: Gpu | undefined;
  // Moving to the headset's GPU loses the context, and the browser then restores it there.
  do {
    while (!(gpu = currentGpu())) await nextContextChange();
    const { gl } = gpu;
    // newer-browsers: it comes with WebXR.
    await gl.makeXRCompatible().catch((error: unknown) => gl.isContextLost() || Promise.reject(error as Error));
  } while (gpu !== currentGpu());
  return gpu;
}

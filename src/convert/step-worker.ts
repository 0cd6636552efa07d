// Converts one STEP file, and is then ended by the page.
import scriptUrl from '@bitbybit-dev/occt/bitbybit-dev-occt/bitbybit-dev-occt.js?url';
import wasmUrl from '@bitbybit-dev/occt/bitbybit-dev-occt/bitbybit-dev-occt.wasm?url';
import { checkLimit } from '../loaders/limits.ts';
import type { Converted, Progress, UpAxis } from './conversion.ts';
import { importStep, MAX_STEP_BYTES } from './step/import-step.ts';
import type { Kernel, StartKernel } from './step/kernel.ts';
import { writeGlb } from './write-glb.ts';

export interface StepRequest {
  file: Blob;
  up?: UpAxis;
}

export type StepReply = { progress: Progress } | { converted: Converted } | { failure: string };

const startKernel: StartKernel = async (settings) => {
  try {
    const script: { default(settings: object): Promise<Kernel> } = await import(/* @vite-ignore */ scriptUrl);
    return await script.default({ ...settings, locateFile: () => wasmUrl });
  } catch (error) {
    throw new Error(`Open CASCADE could not be loaded (${String(error)})`, { cause: error });
  }
};

const reply = (message: StepReply, transfer: Transferable[] = []) => postMessage(message, { transfer });

addEventListener('message', async ({ data: { file, up } }: MessageEvent<StepRequest>) => {
  try {
    checkLimit(file.size, MAX_STEP_BYTES, 'bytes');
    const options = { startKernel, up, onProgress: (progress: Progress) => reply({ progress }) };
    const converted = await writeGlb(await importStep(new Uint8Array(await file.arrayBuffer()), options));
    reply({ converted }, [converted.glb.buffer]);
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
});

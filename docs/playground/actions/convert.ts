// STEP files become GLB files as they come in, so that a published page needs no CAD kernel.
import type { Session } from '../session.ts';
import { fileName, isStep, typeOf } from '../work/file-kinds.ts';
import type { Entry } from '../work/files.ts';

export interface Conversion {
  entries: Entry[];
  /** Those of `entries` that were made here. */
  made: Entry[];
  warnings: string[];
}

/** `cancel` is to abort `signal`. */
export async function convertSteps(
  { notices }: Session,
  dropped: Entry[],
  signal: AbortSignal,
  cancel: () => void,
): Promise<Conversion> {
  // A glTF export beside a STEP file is as good, and ready. An STL or OBJ has lost the assembly's tree.
  const hasGltf = dropped.some(([path]) => ['glb', 'gltf'].includes(typeOf(path)));
  const steps = hasGltf ? [] : dropped.filter(([path]) => isStep(path));
  const made: Entry[] = [];
  const warnings: string[] = [];
  for (const [at, [path, file]] of steps.entries()) {
    const name = fileName(path);
    const actions = { Cancel: cancel };
    const onProgress = ({ stage, fraction }: { stage: string; fraction: number }) =>
      notices.busy(`Converting ${name}. ${stage}…`, actions, (at + fraction) / steps.length);
    onProgress({ stage: 'Starting', fraction: 0 });
    try {
      const { convertStep } = await import('../../../src/convert/in-worker.ts');
      const converted = await convertStep(file, { signal, onProgress });
      made.push([path.replace(/\w+$/, 'glb'), new Blob([converted.glb])]);
      warnings.push(...converted.warnings.map((warning) => `${name}: ${warning.replace(/\.$/, '')}.`));
    } catch (cause) {
      const message = `Could not convert ${name}: ${(cause as Error).message.replace(/\.$/, '')}.`;
      if (steps.length === 1 || signal.aborted) throw new Error(`${message} Your work is as it was.`, { cause });
      warnings.push(message);
    }
  }
  return { entries: [...made, ...dropped.filter(([path]) => !isStep(path))], made, warnings };
}

import type { Bytes } from '../loaders/download.ts';
import { formatByName, identify } from '../loaders/formats.ts';
import { readerFor } from '../loaders/readers.ts';
import type { Converted, Frame, Imported, LoadNeighbour, OnProgress } from './conversion.ts';
import { importGltf } from './import-gltf.ts';
import { importModel } from './import-model.ts';
import { orient } from './orient.ts';
import { importStep } from './step/import-step.ts';
import type { StartKernel } from './step/kernel.ts';
import { writeGlb } from './write-glb.ts';

export interface Job {
  /** The file's name, which counts where its bytes leave doubt about its format. */
  name: string;
  /** What the user says of the file. */
  frame: Partial<Frame>;
  load: LoadNeighbour;
  startKernel: StartKernel;
  onProgress?: OnProgress;
}

const GLTF_FRAME: Frame = { unit: 'm', up: 'y' };
/** STL states no unit, and this is how every slicer takes it. */
const STL_FRAME: Frame = { unit: 'mm', up: 'z' };
/** Reading takes about this share of the time for any format but STEP. */
const READING = 0.5;

async function importMeshes(bytes: Bytes, format: string | undefined, job: Job): Promise<Imported> {
  job.onProgress?.({ stage: 'Reading the file', fraction: 0 });
  const { document, warnings } = await (format === 'glTF'
    ? importGltf(bytes, job.load)
    : importModel(bytes, await readerFor(bytes, job.name), job.load));
  job.onProgress?.({ stage: 'Compressing', fraction: READING });
  if (format === '3MF') {
    if (job.frame.up === 'y') warnings.push('--up is ignored: a 3MF file always has z up.');
    return { document, warnings, frame: {} };
  }
  const usual = format === 'STL' ? STL_FRAME : GLTF_FRAME;
  const frame = { unit: job.frame.unit ?? usual.unit, up: job.frame.up ?? usual.up };
  orient(document, frame);
  return { document, warnings, frame };
}

/** Turns a file of any format that we read, or STEP, into a GLB. Refuses one by throwing a `LoadError`. */
export async function convert(bytes: Bytes, job: Job): Promise<Converted> {
  const format = (identify(bytes, job.name) ?? formatByName(job.name))?.name;
  const imported = await (format === 'STEP'
    ? importStep(bytes, { ...job, up: job.frame.up })
    : importMeshes(bytes, format, job));
  if (job.frame.unit && !imported.frame.unit)
    imported.warnings.push(`--unit is ignored: a ${format} file states its own.`);
  return writeGlb(imported);
}

import type { Bytes } from '../../loaders/download.ts';
import { LoadError } from '../../loaders/errors.ts';
import type { OnProgress } from '../conversion.ts';
import { BodySplitter } from './bodies.ts';
import { type Kernel, type Label, listLabels, type StartKernel } from './kernel.ts';
import { checkTreeSize, type NodeNames, numberNodes, productName } from './names.ts';
import { listBodyNames } from './step-text.ts';
import { diagonalOf, tessellate } from './tessellate.ts';

/** A STEP file as Open CASCADE writes it: in metres, with a mesh for every use of a part. */
export interface Assembly {
  glb: Bytes;
  /** Each node's name in the GLB is its place in this list. */
  names: NodeNames[];
  warnings: string[];
}

/** Where each stage starts, as a share of the whole time on a typical assembly. */
const STARTS = { parsing: 0.05, building: 0.2, meshing: 0.65, writing: 0.95 };
/** How many parts a warning names. */
const NAMED = 3;

const listed = (names: string[]) =>
  names
    .slice(0, NAMED)
    .map((name) => JSON.stringify(name))
    .join(', ') + (names.length > NAMED ? ` and ${names.length - NAMED} more` : '');

function tessellateAll(oc: Kernel, parts: Label[], size: number, onProgress: OnProgress): string[] {
  const empty: string[] = [];
  const holed: string[] = [];
  parts.forEach((part, at) => {
    const fraction = STARTS.meshing + ((STARTS.writing - STARTS.meshing) * at) / parts.length;
    onProgress({ stage: `Meshing part ${at + 1} of ${parts.length}`, fraction });
    const { faces, failed } = tessellate(oc, part, size);
    if (!faces) empty.push(productName(oc, part));
    else if (failed) holed.push(productName(oc, part) || 'a part');
  });
  if (empty.length === parts.length) throw noSurfaces();
  // Those with no name are the axes and sketches that come with some parts.
  const missing = empty.filter(Boolean);
  return [
    missing.length && `Parts with no surfaces in this file are left out: ${listed(missing)}.`,
    holed.length && `Some faces could not be meshed, and are left out of ${listed(holed)}.`,
  ].filter((warning) => warning !== 0);
}

const noSurfaces = () =>
  new LoadError(
    'it holds no solids or surfaces; export the whole assembly as one file, with exact (not tessellated) geometry',
  );

/** What Open CASCADE printed about the file's text. It goes on reading all the same. */
const damageIn = (log: string[]) =>
  log.some((line) => line.includes('ERR')) ? 'it has syntax errors, or some of its lines are missing' : undefined;

function read(oc: Kernel, bytes: Bytes, text: string, log: string[], onProgress: OnProgress): Assembly {
  onProgress({ stage: 'Reading the file', fraction: STARTS.parsing });
  oc.FS.writeFile('/in.step', bytes);
  const reader = new oc.STEPCAFControl_Reader_1();
  const status = reader.ReadFile('/in.step');
  const damage = damageIn(log);
  if (status !== oc.IFSelect_ReturnStatus.IFSelect_RetDone) throw new LoadError(damage ?? 'it is damaged');
  oc.FS.unlink('/in.step');

  onProgress({ stage: 'Building the solids', fraction: STARTS.building });
  const document = new oc.Handle_TDocStd_Document_2(new oc.TDocStd_Document(new oc.TCollection_ExtendedString_1()));
  if (!reader.Transfer_1(document, new oc.Message_ProgressRange_1()))
    throw damage ? new LoadError(damage) : noSurfaces();
  const main = document.get().Main();
  const shapes = oc.XCAFDoc_DocumentTool.ShapeTool(main).get();
  const listRoots = () => listLabels(oc, (labels) => shapes.GetFreeShapes(labels));
  checkTreeSize(oc, listRoots());
  // Where there are several, they are the parts already.
  const [root, ...others] = listRoots();
  if (root && !others.length) new BodySplitter(oc, main, () => listBodyNames(text)).split(root);

  const products = listLabels(oc, (labels) => shapes.GetShapes(labels));
  const parts = products.filter((product) => !oc.XCAFDoc_ShapeTool.IsAssembly(product));
  const warnings = tessellateAll(oc, parts, diagonalOf(oc, listRoots()), onProgress);
  if (damage) warnings.unshift(`The model may be incomplete: ${damage}.`);

  onProgress({ stage: 'Compressing', fraction: STARTS.writing });
  const names = numberNodes(oc, listRoots(), products);
  const writer = new oc.RWGltf_CafWriter(new oc.TCollection_AsciiString_2('/out.glb'), true);
  writer.SetMergeFaces(true);
  if (!writer.Perform_2(document, new oc.TColStd_IndexedDataMapOfStringString_1(), new oc.Message_ProgressRange_1())) {
    throw noSurfaces();
  }
  return { glb: oc.FS.readFile('/out.glb') as Bytes, names, warnings };
}

export async function readAssembly(bytes: Bytes, text: string, start: StartKernel, onProgress: OnProgress) {
  onProgress({ stage: 'Loading Open CASCADE', fraction: 0 });
  const log: string[] = [];
  const print = (line: string) => void log.push(line);
  const oc = await start({ print, printErr: print });
  try {
    return read(oc, bytes, text, log, onProgress);
  } catch (error) {
    if (error instanceof LoadError) throw error;
    // A C++ exception arrives as its address, and a crash as a RuntimeError.
    const otherwise = 'Open CASCADE failed on it; it may be damaged, or need more than 4 GB of memory';
    throw new LoadError(damageIn(log) ?? otherwise, 'invalid', { cause: error });
  }
}

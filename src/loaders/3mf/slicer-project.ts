// Slicers keep names, filaments and the role of each piece in files of their own, beside the standard model.
import { toFailure } from '../failures.ts';
import type { Flaws } from '../flaws.ts';
import type { Package } from './package.ts';
import type { Rgba } from './resources.ts';
import { toColor, toIndex } from './values.ts';
import { readXml, text } from './xml.ts';

export interface Settings {
  name?: string;
  /** Counted from 1. */
  filament?: number;
}

/** A component of the object, in order, or else a range of its triangles. */
export interface Volume extends Settings {
  range?: [first: number, last: number];
  /** Modifiers and support blockers only steer the slicer, and a negative volume is cut out of the others. */
  role: 'solid' | 'negative' | 'helper';
}

export interface SlicerProject {
  /** By id in the root model. */
  objects: Map<number, Settings & { volumes: Volume[] }>;
  filaments: (Rgba | undefined)[];
}

/** Bambu Studio's and OrcaSlicer's files, and then PrusaSlicer's. */
const OBJECT_FILES = ['Metadata/model_settings.config', 'Metadata/Slic3r_PE_model.config'];
const PRINT_FILES = ['Metadata/project_settings.config', 'Metadata/Slic3r_PE.config'];

const toRole = (written = ''): Volume['role'] =>
  /^(|normal_part|ModelPart)$/.test(written) ? 'solid' : /negative/i.test(written) ? 'negative' : 'helper';

async function readObjects(archive: Package, path: string, objects: SlicerProject['objects']): Promise<void> {
  let object: (Settings & { volumes: Volume[] }) | undefined;
  let volume: Volume | undefined;
  await readXml(archive, path, {
    open(name, { id, subtype, firstid, lastid, key, value }) {
      if (name === 'object') objects.set(toIndex(id), (object = { volumes: [] }));
      else if (name === 'part') object?.volumes.push((volume = { role: toRole(subtype) }));
      else if (name === 'volume')
        object?.volumes.push((volume = { role: 'solid', range: [toIndex(firstid), toIndex(lastid)] }));
      const owner = volume ?? object;
      if (name !== 'metadata' || !owner) return;
      if (key === 'name') owner.name = text(value);
      // 0 stands for that of the object.
      else if (key === 'extruder' && toIndex(value) > 0) owner.filament = toIndex(value);
      else if (key === 'volume_type' && volume) volume.role = toRole(value);
      else if (key === 'modifier' && value === '1' && volume?.role === 'solid') volume.role = 'helper';
    },
    close(name) {
      if (name === 'object') object = undefined;
      if (name === 'part' || name === 'volume') volume = undefined;
    },
  });
}

function readFilaments(settings: string): SlicerProject['filaments'] {
  const listed = (pattern: RegExp) =>
    pattern
      .exec(settings)?.[1]
      .split(/[,;]/)
      .map((each) => toColor(each.replaceAll('"', '')));
  // One is JSON, and the other has a line for each setting.
  const filaments = listed(/"filament_colour": *\[([^[\]]*)/) ?? listed(/^; filament_colour = (.*)/m) ?? [];
  // In PrusaSlicer, an extruder's colour is shown in place of its filament's.
  const extruders = listed(/^; extruder_colour = (.*)/m);
  return filaments.map((color, at) => extruders?.[at] ?? color);
}

/** Empty for a file that is no slicer's project. The model is sound without it, so damage here is only a warning. */
export async function readSlicerProject(archive: Package, flaws: Flaws): Promise<SlicerProject> {
  const project: SlicerProject = { objects: new Map(), filaments: [] };
  const [objects, print] = [OBJECT_FILES, PRINT_FILES].map((paths) => paths.find((path) => archive.has(path)));
  try {
    if (objects) await readObjects(archive, objects, project.objects);
    if (print) project.filaments = readFilaments(new TextDecoder().decode(await archive.bytes(print)));
  } catch (error) {
    const { message, kind } = toFailure(error);
    if (kind === 'limit') throw error;
    flaws.note("Some of the slicer's names and colours are left out", () => message);
  }
  return project;
}

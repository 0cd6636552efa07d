import { Flaws } from '../flaws.ts';
import { Pacer } from '../pacer.ts';
import type { ModelReader } from '../source.ts';
import { Meshes } from './meshes.ts';
import { Package } from './package.ts';
import { Parts } from './parts.ts';
import { readSlicerProject } from './slicer-project.ts';
import { Textures } from './textures.ts';
import { Tree } from './tree.ts';

/** From the file's unit with z up, to metres with y up. */
const upright = (metres: number) => [metres, 0, 0, 0, 0, 0, -metres, 0, 0, metres, 0, 0, 0, 0, 0, 1];

export const read3mf: ModelReader = async (bytes, source) => {
  const pacer = new Pacer(source.signal);
  const flaws = new Flaws();
  const archive = await Package.open(bytes, pacer);
  const textures = new Textures(archive, source, pacer, flaws);
  const parts = new Parts(archive, textures, flaws);
  const root = await parts.root();
  const project = await readSlicerProject(archive, flaws);
  const tree = new Tree(root, parts, new Meshes(project.filaments, pacer, flaws), project, pacer, flaws);
  for (const item of root.items) await tree.add(root, item, { parent: -1, matrix: upright(root.metres), within: [] });
  if (!tree.nodes.some(({ mesh }) => mesh)) {
    const isSliced = archive.names.some((name) => name.endsWith('.gcode'));
    throw flaws.toError(
      isSliced ? 'it holds only G-code; save the project, not the sliced plate' : 'its build holds no triangles',
    );
  }
  await textures.load();
  return { nodes: tree.nodes, clips: [], warnings: flaws.warnings };
};

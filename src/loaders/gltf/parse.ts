// Reading takes two steps, neither of which touches the network or the page, so both can run in a worker. The first
// reads the JSON and says what data it needs. The second is given that data.
import { layOut } from '../../model/file-layout.ts';
import type { Model } from '../../model/model.ts';
import type { Layout } from '../../model/part.ts';
import { runSteps } from '../../util/steps.ts';
import type { Bytes } from '../download.ts';
import { accessorReader } from './accessors.ts';
import { checkFile, checkScene } from './check.ts';
import { markFlips, readClips } from './clips.ts';
import type { RareExtensions } from './rare-extensions.ts';
import { centerFarOffContent } from './far-off.ts';
import { Flaws } from './flaws.ts';
import { parseJson } from './json.ts';
import { MaterialLibrary, type PendingMap } from './material-library.ts';
import { Meshes } from './meshes.ts';
import { type ParsedNodes, readNodes } from './nodes.ts';
import { placeholderOf } from './placeholder.ts';
import { Planner, type FetchedData } from './plan.ts';
import { readTree } from './tree.ts';

/** All that the JSON tells. */
export interface ParsedGltf extends ParsedNodes {
  planner: Planner;
  placeholder: Model;
  maps: PendingMap[];
  rare?: RareExtensions;
}

/** A model whose maps still lack their images. */
export interface Built {
  layout: Layout;
  maps: PendingMap[];
}

/** Looked for in the whole text, since not every exporter lists the extensions that it uses. */
const RARE = /KHR_(lights_|node_visibility|animation_pointer|materials_(?!unlit|emissive|pbr))|CESIUM_RTC/;

export async function parseGltf(
  bytes: Bytes,
  loadRareExtensions: () => Promise<typeof RareExtensions>,
): Promise<ParsedGltf> {
  const text = new TextDecoder().decode(bytes);
  const flaws = new Flaws();
  const json = parseJson(text, flaws);
  checkFile(json, flaws);
  const tree = readTree(json, flaws);
  const shown = tree.sources.slice(0, tree.shown).map((index) => json.nodes![index]);
  checkScene(json, shown);

  const rare = RARE.test(text) ? new (await loadRareExtensions())(json, flaws) : undefined;
  const planner = new Planner(json);
  const materials = new MaterialLibrary(json, planner.plan.images, flaws, rare);
  const meshes = new Meshes(json, flaws);
  for (const { mesh } of shown) if (mesh !== undefined) meshes.plan(mesh, materials, planner);
  return {
    json,
    flaws,
    tree,
    meshes,
    planner,
    placeholder: placeholderOf(shown, meshes),
    maps: materials.maps,
    rare,
  };
}

export function build(parsed: ParsedGltf, fetched: FetchedData): Built {
  const { json, flaws, tree, planner, maps, rare } = parsed;
  const accessorAt = accessorReader(json, (index) => planner.viewAt(index, fetched));
  const nodes = readNodes(parsed, accessorAt, fetched);
  const clips = readClips(parsed, nodes, accessorAt, rare?.pointers.targets);
  const model: Model = { nodes, clips, warnings: flaws.warnings };
  rare?.complete(model, tree);
  markFlips(model.nodes, clips);
  centerFarOffContent(model);
  return { layout: runSteps(layOut(model)), maps };
}

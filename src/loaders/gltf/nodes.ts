import { createNode, type ModelNode, type Skin } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import { LoadError } from '../errors.ts';
import { type Accessor, floatsOf } from './accessors.ts';
import { readCopies } from './copies.ts';
import { at, checkFinite, type Flaws } from './flaws.ts';
import type { Json } from './json.ts';
import { factor } from './materials.ts';
import { highest } from './repair.ts';
import type { Meshes } from './meshes.ts';
import type { FetchedData } from './plan.ts';
import { readTransform } from './transform.ts';
import type { Tree } from './tree.ts';

/** What the JSON tells of the nodes. */
export interface ParsedNodes {
  json: Json;
  flaws: Flaws;
  tree: Tree;
  meshes: Meshes;
}

type AccessorAt = (index?: number) => Accessor;

function readSkin({ json, tree }: ParsedNodes, index: number, accessorAt: AccessorAt): Skin {
  const { joints = [], inverseBindMatrices } = at(json.skins, index, 'skin');
  const length = joints.length * 16;
  const inverseBind =
    inverseBindMatrices === undefined
      ? Float32Array.from({ length }, (_, i) => ((i % 16) % 5 ? 0 : 1))
      : checkFinite(floatsOf(accessorAt(inverseBindMatrices)).subarray(0, length), 'an inverse bind matrix');
  if (inverseBind.length < length) throw new LoadError('it has fewer inverse bind matrices than joints');
  for (const joint of joints) at(json.nodes, joint, 'node');
  return { joints: joints.map((joint) => tree.places.get(joint)!), inverseBind };
}

/** The model's nodes, in the tree's order. */
export function readNodes(parsed: ParsedNodes, accessorAt: AccessorAt, fetched: FetchedData): ModelNode[] {
  const { json, tree, meshes, flaws } = parsed;
  const meshAt = meshes.reader(accessorAt, fetched);
  const skinAt = memoize((index: number) => readSkin(parsed, index, accessorAt));
  const highestJoint = memoize(highest);

  const nodes = tree.sources.map((index, place) => {
    const def = json.nodes![index];
    const node = createNode({ name: def.name ?? '', parent: tree.parents[place], ...readTransform(def, index, flaws) });
    const mesh = place < tree.shown && def.mesh !== undefined && meshAt(def.mesh);
    if (!mesh) return node;

    const instances = def.extensions?.EXT_mesh_gpu_instancing?.attributes;
    const copied = instances && meshes.attempt(def.mesh!, () => [readCopies(instances, accessorAt, flaws)]);
    if (instances && (!copied || copied[0]?.length === 0)) return node;
    node.mesh = mesh;
    node.copies = copied?.[0];
    const weights = def.weights ?? json.meshes![def.mesh!].weights;
    node.weights = mesh.primitives[0].geometry.targets?.map((_, i) => factor(weights?.[i], 0));

    const joints =
      def.skin === undefined ? [] : mesh.primitives.flatMap(({ geometry }) => geometry.vertices.joints ?? []);
    if (!joints.length) return node;
    node.skin = flaws.attempt(`Skin ${def.skin}`, () => {
      const skin = skinAt(def.skin!);
      const last = highest(joints.map(({ array }) => highestJoint(array)));
      if (last >= skin.joints.length) throw new LoadError(`joint index ${last} is out of range`);
      return skin;
    });
    return node;
  });
  if (!nodes.some(({ mesh }) => mesh)) throw meshes.firstFlaw ?? new LoadError('it holds no mesh to draw');
  return nodes;
}

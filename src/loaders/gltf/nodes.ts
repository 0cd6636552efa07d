import type { GLTF, Node, Root, Skin as SourceSkin } from '@gltf-transform/core';
import { createNode, type Light, type Mesh, type ModelNode, type Skin } from '../../model/model.ts';
import { checkLimit, MAX_DRAWN_TRIANGLES, MAX_NODES } from '../limits.ts';
import { extension, type Json } from './container.ts';
import { copiesReader } from './copies.ts';
import { geometryReader, highest } from './geometry.ts';
import type { LoadingMaterial } from './materials.ts';
import { checkFinite, once, readFloats } from './numbers.ts';

const indexOf = <T>(list: T[]) => new Map(list.map((item, index) => [item, index]));

/** Parents first and siblings in order, without recursion: a chain of nodes may be very deep. */
function flatten(roots: Node[]): Node[] {
  const order: Node[] = [];
  for (let stack = roots.toReversed(), node; (node = stack.pop());) {
    order.push(node);
    for (const child of node.listChildren().toReversed()) stack.push(child);
  }
  return order;
}

/** The default scene's nodes, then any joints that lie outside it with their ancestors. */
function chooseNodes(root: Root): [drawn: Node[], all: Node[]] {
  const roots = root.listNodes().filter((node) => !node.getParentNode());
  const drawn = flatten((root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? roots);
  const kept = new Set(drawn);
  for (const skin of new Set(drawn.map((node) => node.getSkin()))) {
    for (const joint of skin?.listJoints() ?? []) {
      const chain: Node[] = [];
      for (let node: Node | null = joint; node && !kept.has(node); node = node.getParentNode()) chain.push(node);
      for (const node of chain.toReversed()) kept.add(node);
    }
  }
  return [drawn, [...kept]];
}

function readSkin(skin: SourceSkin, joints: number[]): Skin {
  const accessor = skin.getInverseBindMatrices();
  const length = joints.length * 16;
  const inverseBind = accessor
    ? readFloats(accessor, 'an inverse bind matrix').subarray(0, length)
    : Float32Array.from({ length }, (_, i) => ((i % 16) % 5 ? 0 : 1));
  if (inverseBind.length < length) throw new Error('a skin has fewer inverse bind matrices than joints');
  return { joints, inverseBind };
}

/** Gives the model's nodes, and where each of the document's nodes went. */
export function readNodes(
  root: Root,
  json: Json,
  materialAt: (index?: number) => LoadingMaterial,
  variantsOf: (primitive: GLTF.IMeshPrimitive) => [string, number][],
  lightOf: (node: GLTF.INode) => Light | undefined,
): [ModelNode[], Map<Node, number>] {
  const [drawn, all] = chooseNodes(root);
  const places = indexOf(all);
  const [sources, meshes, skins] = [root.listNodes(), root.listMeshes(), root.listSkins()];
  const nodeIndices = indexOf(sources);
  const readGeometry = geometryReader();
  const readCopies = copiesReader(root.listAccessors());
  const highestJoint = once(highest);
  // Joints come from the JSON, where one node may be listed twice.
  const skinOf = once((index: number) =>
    readSkin(
      skins[index],
      json.skins![index].joints.map((joint) => places.get(sources[joint])!),
    ),
  );
  const meshOf = once((index: number): Mesh => {
    const { name = '', primitives: defs } = json.meshes![index];
    const stored = meshes[index].listPrimitives();
    const targetCount = highest(stored.map((primitive) => primitive.listTargets().length));
    const primitives = stored.flatMap((primitive, i) => {
      const { material, uvSets } = materialAt(defs[i].material);
      const geometry = readGeometry(primitive, targetCount, uvSets);
      const variants = new Map(variantsOf(defs[i]).map(([name, index]) => [name, materialAt(index).material]));
      return geometry ? { geometry, material, variants: variants.size ? variants : undefined } : [];
    });
    return { name: `${name}`, primitives };
  });

  let triangles = 0;
  let pieces = 0;
  const nodes = all.map((source, place) => {
    const def = json.nodes![nodeIndices.get(source)!];
    const scale = source.getScale();
    const node = createNode({
      name: `${def.name ?? ''}`,
      parent: places.get(source.getParentNode()!) ?? -1,
      translation: source.getTranslation(),
      // A matrix that flattens its node to nothing has no rotation to find.
      rotation: def.matrix && scale.includes(0) ? [0, 0, 0, 1] : source.getRotation(),
      scale,
    });
    const { translation: t, rotation: r } = node;
    checkFinite([t[0], t[1], t[2], r[0], r[1], r[2], r[3], scale[0], scale[1], scale[2]], "a node's transform");

    if (place < drawn.length) node.light = lightOf(def);
    const mesh = place < drawn.length && def.mesh !== undefined && meshOf(def.mesh);
    if (!mesh || !mesh.primitives.length) return node;
    node.mesh = mesh;
    const weights = def.weights ?? source.getMesh()!.getWeights();
    node.weights = mesh.primitives[0].geometry.targets?.map((_, i) => Number(weights[i]) || 0);
    node.copies = readCopies(
      extension<{ attributes?: Record<string, number> }>(def, 'EXT_mesh_gpu_instancing')?.attributes ?? {},
    );
    checkLimit((pieces += mesh.primitives.length), MAX_NODES, 'primitives');
    for (const { geometry } of mesh.primitives) {
      const { position, joints } = geometry.vertices;
      triangles +=
        Math.ceil((geometry.indices?.length ?? position.array.length / 3) / 3) * ((node.copies?.length ?? 16) / 16);
      if (!joints || def.skin === undefined) continue;
      node.skin = skinOf(def.skin);
      const last = highestJoint(joints.array);
      if (last >= node.skin.joints.length) throw new Error(`joint index ${last} is out of range for its skin`);
    }
    return node;
  });
  if (!pieces) throw new Error('it holds no mesh to draw');
  checkLimit(triangles, MAX_DRAWN_TRIANGLES, 'triangles to draw');
  return [nodes, places];
}

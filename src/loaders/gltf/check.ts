// What refuses a file outright, found before any other file is fetched or any memory is taken.
import { memoize } from '../../util/cached.ts';
import { LoadError } from '../errors.ts';
import {
  checkLimit,
  MAX_COPIES,
  MAX_DATA_BYTES,
  MAX_DRAWN_TRIANGLES,
  MAX_NODES,
  MAX_TEXTURES,
  MAX_VERTICES,
} from '../limits.ts';
import { elementBytes } from './accessors.ts';
import type { Flaws } from './flaws.ts';
import type { Json, NodeJson } from './json.ts';
import { meshoptOf } from './plan.ts';

const SUPPORTED =
  /^(KHR_(draco_mesh_compression|mesh_quantization|texture_(basisu|transform)|lights_punctual|node_visibility|animation_pointer|materials_(unlit|emissive_strength|pbrSpecularGlossiness|transmission|volume|ior|dispersion|clearcoat|sheen|specular|iridescence|anisotropy|variants))|(EXT|KHR)_meshopt_compression|EXT_(texture_(webp|avif)|mesh_gpu_instancing)|CESIUM_RTC)$/;

/** Those that only add to a model whose shape is right without them. */
const DISPENSABLE = /^(KHR_(xmp|node_|interact|audio|materials_[dsv])|EXT_(lights_|\w+_(features|metadata))|MSFT_lod)/;

/** Wrong values count for nothing here. They are reported where they are read. */
const sum = <T>(items: Iterable<T> | undefined, measure: (item: T) => number | undefined) => {
  let total = 0;
  for (const item of items ?? []) total += Math.max(measure(item) || 0, 0);
  return total;
};

export function checkFile(json: Json, flaws: Flaws): void {
  const unknown = json.extensionsRequired?.filter((name) => name && !SUPPORTED.test(name)) ?? [];
  const missing = unknown.filter((name) => !DISPENSABLE.test(name)).join(' and ');
  if (missing) throw new LoadError(`it requires the unsupported extension ${missing}`, 'unsupported');
  for (const name of unknown) flaws.warn(`The extension ${name} is left out: it is not supported.`);

  const primitives = (json.meshes ?? []).flatMap((mesh) => mesh.primitives ?? []);
  for (const kind of ['nodes', 'meshes', 'materials', 'skins', 'animations', 'scenes'] as const) {
    checkLimit(json[kind]?.length ?? 0, MAX_NODES, kind);
  }
  checkLimit(primitives.length, MAX_NODES, 'primitives');
  checkLimit(json.images?.length ?? 0, MAX_TEXTURES, 'textures');

  const positions = new Set(primitives.map(({ attributes }) => json.accessors?.[attributes?.POSITION ?? -1]));
  checkLimit(
    sum(positions, (accessor) => accessor?.count),
    MAX_VERTICES,
    'vertices',
  );
  const described = sum(json.accessors, (accessor) => accessor.count! * elementBytes(accessor));
  const unpacked = sum(json.bufferViews?.map(meshoptOf), (view) => view && view.count! * view.byteStride!);
  checkLimit(Math.max(described, unpacked), MAX_DATA_BYTES, 'bytes of geometry and animation');
}

/** Counts each use and each copy of a mesh, by the nodes that are shown. */
export function checkScene(json: Json, nodes: NodeJson[]): void {
  const countOf = (accessor = -1) => json.accessors?.[accessor]?.count;
  const primitivesOf = (mesh = -1) => json.meshes?.[mesh]?.primitives;
  const trianglesOf = memoize((mesh?: number) =>
    sum(primitivesOf(mesh), ({ indices, attributes }) => Math.ceil(countOf(indices ?? attributes?.POSITION)! / 3)),
  );
  const copiesOf = ({ extensions }: NodeJson) => {
    const { TRANSLATION, ROTATION, SCALE } = extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    return countOf(TRANSLATION ?? ROTATION ?? SCALE);
  };
  checkLimit(
    sum(nodes, ({ mesh }) => primitivesOf(mesh)?.length),
    MAX_NODES,
    'primitives',
  );
  checkLimit(sum(nodes, copiesOf), MAX_COPIES, 'instances');
  checkLimit(
    sum(nodes, (node) => trianglesOf(node.mesh) * (copiesOf(node) || 1)),
    MAX_DRAWN_TRIANGLES,
    'triangles to draw',
  );
}

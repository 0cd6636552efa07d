import type { VertexArrayObject } from 'regl';
import { type Geometry, type MorphTarget, type NumberArray, vertexCountOf } from '../model/model.ts';
import { idOf } from '../util/cached.ts';
import { attributeNames, defaultOf } from './attributes.ts';
import type { Gpu } from './gpu.ts';
import { Texture } from './texture.ts';

/** By glTF's `mode`. */
const primitives = ['points', 'lines', 'line loop', 'line strip', 'triangles', 'triangle strip', 'triangle fan'];

/** One upload step. It takes a few milliseconds, so that a large mesh never makes a long task. */
const BYTES_AT_ONCE = 2 ** 22;
/** Fewer bytes than this cost less to send than their buffer did to make, and are not worth a later frame. */
const SMALL = 2 ** 16;

/** What each of a geometry's morph targets offsets, in the order of the blocks in its texture. */
export const morphedAttributes = ({ targets }: Geometry): (keyof MorphTarget)[] =>
  targets?.some(({ tangent }) => tangent) ? ['position', 'normal', 'tangent'] : ['position', 'normal'];

export const morphTexels = (geometry: Geometry): number =>
  (geometry.targets?.length ?? 0) * morphedAttributes(geometry).length * vertexCountOf(geometry);

/** For each target, a block for each morphed attribute, with a texel for each vertex. */
export const morphTexture = (gpu: Gpu, owner: object, geometry: Geometry): Texture =>
  gpu.resources.get(owner, geometry.targets, () => {
    const count = vertexCountOf(geometry);
    const side = Math.ceil(Math.sqrt(morphTexels(geometry)));
    const texture = new Texture(gpu.bindings, 'rgba32f');
    const data = new Float32Array(side * side * 4);
    const blocks = geometry.targets!.flatMap((target) => morphedAttributes(geometry).map((name) => target[name]));
    for (const [block, offsets] of blocks.entries()) {
      const run = () => {
        for (let from = 0, to = block * count * 4; from < count * 3; from++, to += from % 3 ? 1 : 2) {
          data[to] = offsets![from];
        }
      };
      if (offsets) gpu.resources.defer(owner, { run });
    }
    gpu.resources.defer(owner, { run: () => texture.fill(side, side, data) });
    return texture;
  });

/** Primitives that share an array share its buffer. */
function bufferOf(
  { regl, resources }: Gpu,
  owner: object,
  array: NumberArray | Uint32Array,
  kind: 'buffer' | 'elements',
) {
  return resources.get(owner, array, () => {
    const type = array.constructor.name.replace('Array', '').toLowerCase() as 'uint8';
    const buffer = regl[kind]({ length: array.byteLength, type });
    const step = BYTES_AT_ONCE / array.BYTES_PER_ELEMENT;
    for (let at = 0; at < array.length; at += step) {
      const run = () => buffer.subdata(array.subarray(at, at + step) as Uint8Array, at * array.BYTES_PER_ELEMENT);
      if (array.byteLength < SMALL) run();
      else resources.defer(owner, { run });
    }
    return buffer;
  });
}

/** A geometry's vertex array. The buffers that the GPU lacks are filled by the owner's uploads. */
export function vaoOf(gpu: Gpu, owner: object, { mode, vertices, indices }: Geometry): VertexArrayObject {
  const key = [mode, idOf(indices), ...attributeNames.map((name) => idOf(vertices[name]))].join();
  return gpu.resources.get(owner, key, () => {
    const attributes = attributeNames.map((name) => {
      const data = vertices[name];
      const value = defaultOf(name);
      if (!data?.array.length) return { x: value, y: value, z: value, w: value };
      return { buffer: bufferOf(gpu, owner, data.array, 'buffer'), size: data.size, normalized: data.normalized };
    });
    const elements = indices && bufferOf(gpu, owner, indices, 'elements');
    return gpu.regl.vao({ attributes, elements, primitive: primitives[mode] } as never);
  });
}

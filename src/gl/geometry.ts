import type { PrimitiveType } from 'regl';
import type { Geometry, MorphTarget } from '../model/model.ts';
import type { Buffers } from './commands.ts';
import type { Gpu } from './gpu.ts';
import { attributeNames } from './interface.ts';
import { Texture } from './texture.ts';

const primitives: PrimitiveType[] = [
  'points',
  'lines',
  'line loop',
  'line strip',
  'triangles',
  'triangle strip',
  'triangle fan',
];

const zero = { constant: [0, 0, 0, 0] };
const white = { constant: [1, 1, 1, 1] };

/** For a shader that makes its own vertices. */
export const NO_BUFFERS = {
  ...Object.fromEntries(attributeNames.map((name) => [name, name === 'color' ? white : zero])),
  elements: null,
  primitive: 'triangles',
} as Buffers;

export const vertexCount = ({ vertices: { position } }: Geometry): number => position.array.length / position.size;

/** What each of a geometry's morph targets offsets, in the order of the blocks in its texture. */
export const morphedAttributes = ({ targets }: Geometry): (keyof MorphTarget)[] =>
  targets?.some(({ tangent }) => tangent) ? ['position', 'normal', 'tangent'] : ['position', 'normal'];

export const morphTexels = (geometry: Geometry): number =>
  (geometry.targets?.length ?? 0) * morphedAttributes(geometry).length * vertexCount(geometry);

/** For each target, a block for each morphed attribute, with a texel for each vertex. */
export const morphTexture = (gpu: Gpu, owner: object, geometry: Geometry): Texture =>
  gpu.resources.get(owner, geometry.targets, () => {
    const count = vertexCount(geometry);
    const side = Math.ceil(Math.sqrt(morphTexels(geometry)));
    const data = new Float32Array(side * side * 4);
    const blocks = geometry.targets!.flatMap((target) => morphedAttributes(geometry).map((name) => target[name]));
    for (const [block, offsets] of blocks.entries()) {
      for (let from = 0, to = block * count * 4; offsets && from < count * 3; from++, to += from % 3 ? 1 : 2) {
        data[to] = offsets[from];
      }
    }
    return new Texture(gpu.bindings, 'rgba32f').fill(side, side, data);
  });

/** Uploads what the GPU lacks. Primitives that share an array share its buffer. */
export function buffersOf({ regl, resources }: Gpu, owner: object, { mode, vertices, indices }: Geometry): Buffers {
  const buffers = { ...NO_BUFFERS, primitive: primitives[mode] };
  if (indices) buffers.elements = resources.get(owner, indices, () => regl.elements(indices));
  for (const name of attributeNames) {
    const data = vertices[name];
    if (!data) continue;
    const buffer = resources.get(owner, data.array, () => regl.buffer(data.array));
    buffers[name] = { buffer, size: data.size, normalized: !!data.normalized, offset: 0, stride: 0, divisor: 0 };
  }
  return buffers;
}

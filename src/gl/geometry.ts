import type { PrimitiveType, Texture2D } from 'regl';
import type { Geometry, MorphTarget } from '../model/model.ts';
import type { GeometryProps } from './commands.ts';
import type { Gpu } from './gpu.ts';
import { attributeNames } from './interface.ts';
import { STORE_WIDTH } from './store.ts';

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

export const vertexCount = ({ vertices: { position } }: Geometry): number => position.array.length / position.size;

/** For each target, each vertex's position offset and then each one's normal offset, a texel apiece. */
function uploadMorphs(gpu: Gpu, targets: MorphTarget[], count: number): Texture2D {
  const texels = targets.length * count * 2;
  const width = Math.max(STORE_WIDTH, Math.ceil(Math.sqrt(texels)));
  const height = Math.ceil(texels / width);
  const data = new Float32Array(width * height * 4);
  for (const [block, offsets] of targets.flatMap((target) => [target.position, target.normal]).entries()) {
    for (let from = 0, to = block * count * 4; offsets && from < count * 3; from++, to += from % 3 ? 1 : 2) {
      data[to] = offsets[from];
    }
  }
  return gpu.regl.texture({ data, width, height });
}

/** Primitives that share an array share its buffer. */
export function geometryProps(gpu: Gpu, owner: object, geometry: Geometry): GeometryProps {
  const { regl, resources } = gpu;
  const { vertices, indices, targets } = geometry;
  const count = vertexCount(geometry);
  const props = {
    elements: indices ? resources.get(owner, indices, () => regl.elements(indices)) : null,
    primitive: primitives[geometry.mode],
    count: indices?.length ?? count,
    morphs: targets?.length ? resources.get(owner, targets, () => uploadMorphs(gpu, targets, count)) : gpu.blank,
  } as GeometryProps;
  for (const name of attributeNames) {
    const data = vertices[name];
    props[name] = data
      ? {
          buffer: resources.get(owner, data.array, () => regl.buffer(data.array)),
          size: data.size,
          normalized: !!data.normalized,
          offset: 0,
          stride: 0,
          divisor: 0,
        }
      : name === 'color'
        ? white
        : zero;
  }
  return props;
}

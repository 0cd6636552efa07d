import { mat4, vec3 } from 'gl-matrix';
import {
  findByName,
  identity,
  lengthWriter,
  type LiveScene,
  longestSide,
  type Placement,
  transformVector,
} from '../../core/index.ts';
import type { Point } from './circle.ts';

const IN_METRES = ['glTF', '3MF'];
/** In metres. A model that is any longer, such as a building, is not measured in millimetres. */
const LONGEST_IN_MILLIMETRES = 5;

function defaultUnit({ node, layout }: Placement): [factor: number, unit: string] {
  if (!IN_METRES.includes(findByName(node.files.src?.url ?? '')?.name ?? '')) return [1, ''];
  return longestSide(layout.box) > LONGEST_IN_MILLIMETRES ? [1, 'm'] : [1000, 'mm'];
}

/** The distance between two points of the world, in the units of a model's file. A built-in shape has the world's. */
export function readingOf({ values, host }: LiveScene, placement: Placement, from: Point, to: Point): string {
  const toFile = (placement.node.files.src && mat4.invert(identity(), placement.matrix)) || identity();
  const length = Math.hypot(...transformVector(toFile, vec3.subtract([0, 0, 0], to, from) as Point));
  const { measureFactor, measureUnit } = values;
  const [factor, unit] = measureFactor || measureUnit ? [measureFactor ?? 1, measureUnit] : defaultUnit(placement);
  const write = lengthWriter(host.element.closest('[lang]')?.getAttribute('lang') ?? '', null);
  return [write(length * factor), unit].filter(Boolean).join('\u00a0');
}

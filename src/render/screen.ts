import type { Texture2D } from 'regl';
import type { DrawProps, GeometryProps, MaterialProps } from '../gl/commands.ts';
import type { Gpu } from '../gl/gpu.ts';
import { attributeNames, mapNames } from '../gl/interface.ts';
import type { Program } from '../gl/programs.ts';

const filled = <T>(names: readonly string[], value: T) => Object.fromEntries(names.map((name) => [name, value]));

/** A draw of one triangle over the whole viewport. */
export function screenDraw(gpu: Gpu, program: Program, numbers: number[], picture: Texture2D = gpu.blank): DrawProps {
  const geometry = { ...filled(attributeNames, { constant: 0 }), elements: null, primitive: 'triangles', count: 3 };
  return {
    programKey: program.key,
    geometry: { ...geometry, morphs: gpu.blank } as GeometryProps,
    look: { ...filled(mapNames, gpu.blank), baseMap: picture, material: new Float32Array(4) } as MaterialProps,
    instances: 1,
    draw: Float32Array.from(numbers),
  };
}

import { type AttributeType, number, vector, type Vector } from './attribute-types.ts';

// The attributes that a scene and a step both have.

const [angles, anglesAndZoom] = [2, 3].map((size) => vector(null, { size, min: -180, max: 180, step: 1 }));

export const orbit: AttributeType<Vector | null> = {
  ...anglesAndZoom,
  axes: [
    ['az', -180, 180, 1],
    ['el', -90, 90, 1],
    ['zoom', 0.2, 5, 0.01],
  ],
  expected: 'two angles, and perhaps a zoom above 0',
  parse(value, doubt) {
    const parsed = anglesAndZoom.parse(value, doubt) ?? angles.parse(value, doubt)?.concat(1);
    return parsed && parsed[2] > 0 ? parsed : undefined;
  },
};

export const elevationLimit = number(null, { min: -90, max: 90, step: 1, clamps: true });
export const zoomLimit = number(null, { min: 0.01, max: 100, step: 0.01, clamps: true });

// The built-in shapes. Each is stitched from sheets that, seen from outside, have u to the right and v downward.
import { type Geometry, TRIANGLES } from './model.ts';

export const shapeNames = ['box', 'sphere', 'plane', 'cylinder', 'cone', 'torus', 'capsule', 'terrain'] as const;
export type ShapeName = (typeof shapeNames)[number];

type Vector = [number, number, number];
/** A position, a normal of any length and, where it is not the sheet's own (u, v), a place in the image. */
type Point = [position: Vector, normal: Vector, uv?: [number, number]];
type Sheet = [columns: number, rows: number, pointAt: (u: number, v: number) => Point];

const { PI, sin, cos } = Math;
/** A multiple of 8, so that round shapes touch their bounds exactly. */
const AROUND = 56;

/** Sine and cosine of a full turn over 0..1, with the seam at the back. */
const turn = (t: number) => [-sin(2 * PI * t), -cos(2 * PI * t)];

/** Spins a profile about y. A profile gives radius, height, the normal's parts along them, and optionally its own v. */
const lathe = (rows: number, profile: (v: number) => number[]): Sheet => [
  AROUND,
  rows,
  (u, v) => {
    const [x, z] = turn(u);
    const [radius, y, out, up, down = v] = profile(v);
    return [
      [x * radius, y, z * radius],
      [x * out, up, z * out],
      [u, down],
    ];
  },
];

/** The top (1) or bottom (−1) disc, with the image laid flat on it. */
const cap = (side: number): Sheet => [
  AROUND,
  1,
  (u, v) => {
    const [x, z] = turn(u).map((value) => (value * (side > 0 ? v : 1 - v)) / 2);
    return [
      [x, side / 2, z],
      [0, side, 0],
      [0.5 + x, 0.5 + z * side],
    ];
  },
];

/** A unit square facing +z at that depth, then turned. */
const face = (depth: number, orient = (...vector: Vector) => vector): Sheet => [
  1,
  1,
  (u, v) => [orient(u - 0.5, 0.5 - v, depth), orient(0, 0, 1)],
];

/** Waves that shrink and turn, each bending the next, so that no ridge runs straight. */
function hills(x: number, z: number) {
  // The land sinks toward the edges.
  let height = 0.035 - 0.2 * ((x - 0.5) ** 2 + (z - 0.5) ** 2);
  for (let wave = 1; wave < 4; wave *= 1.7) {
    [x, z] = [0.8 * x + 0.6 * z + 0.31, 0.8 * z - 0.6 * x + height / 2];
    height += (0.075 * sin(11 * wave * x) * cos(10 * wave * z)) / wave ** 1.6;
  }
  // Valleys fill in, which leaves hills standing on a plain.
  return Math.log1p(Math.exp(30 * height)) / 21;
}

const sheets: Record<ShapeName, Sheet[]> = {
  box: [
    face(0.5),
    face(0.5, (x, y, z) => [-x, y, -z]),
    face(0.5, (x, y, z) => [z, y, -x]),
    face(0.5, (x, y, z) => [-z, y, x]),
    face(0.5, (x, y, z) => [x, z, -y]),
    face(0.5, (x, y, z) => [x, -z, y]),
  ],
  sphere: [lathe(AROUND / 2, (v) => [sin(PI * v) / 2, cos(PI * v) / 2, sin(PI * v), cos(PI * v)])],
  plane: [face(0)],
  cylinder: [lathe(1, (v) => [0.5, 0.5 - v, 1, 0]), cap(1), cap(-1)],
  // Rows crowd toward the tip, where long triangles would crease the shading and shear the image.
  cone: [lathe(10, (v) => [(v * v) / 2, 0.5 - v * v, 2, 1, v * v]), cap(-1)],
  torus: [
    [
      64,
      24,
      (u, v) => {
        const [x, y] = turn(u);
        const [inward, z] = turn(v);
        const radius = 0.35 - 0.15 * inward;
        return [
          [x * radius, y * radius, 0.15 * z],
          [-x * inward, -y * inward, z],
        ];
      },
    ],
  ],
  // Ten rows for each end and one for the side; v follows the length of the outline.
  capsule: [
    lathe(21, (v) => {
      const lower = Math.round(v);
      const angle = (PI * (21 * v - lower)) / 20;
      return [sin(angle) / 4, (cos(angle) + 1) / 4 - lower / 2, sin(angle), cos(angle), (angle + 2 * lower) / (PI + 2)];
    }),
  ],
  terrain: [
    [
      64,
      64,
      (u, v) => [
        [u - 0.5, hills(u, v), v - 0.5],
        [hills(u - 0.01, v) - hills(u + 0.01, v), 0.02, hills(u, v - 0.01) - hills(u, v + 0.01)],
      ],
    ],
  ],
};

export function createShape(name: ShapeName): Geometry {
  const positions: number[][] = [];
  const normals: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  const apart = (a: number, b: number) => positions[a].some((value, axis) => value !== positions[b][axis]);

  for (const [columns, rows, pointAt] of sheets[name]) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [position, normal, uv = [column / columns, row / rows]] = pointAt(column / columns, row / rows);
        // Rounding makes seams and poles meet exactly.
        const here = positions.push(position.map((value) => Math.round(value * 1e7) / 1e7)) - 1;
        const above = here - columns - 1;
        normals.push(...normal.map((value) => value / Math.hypot(...normal)));
        uvs.push(...uv);
        // A cell that touches a pole is one triangle.
        if (row && column && apart(above, above - 1)) indices.push(above - 1, here - 1, above);
        if (row && column && apart(here, here - 1)) indices.push(above, here - 1, here);
      }
    }
  }

  // Only the terrain is off centre.
  const heights = positions.map(([, y]) => y);
  const middle = (Math.min(...heights) + Math.max(...heights)) / 2;
  return {
    mode: TRIANGLES,
    vertices: {
      position: { array: new Float32Array(positions.flatMap(([x, y, z]) => [x, y - middle, z])), size: 3 },
      normal: { array: new Float32Array(normals), size: 3 },
      uv0: { array: new Float32Array(uvs), size: 2 },
    },
    indices: new Uint16Array(indices),
    convex: !['torus', 'terrain'].includes(name),
    curved: ['sphere', 'torus', 'capsule', 'terrain'].includes(name),
    wrapped: ['sphere', 'torus', 'capsule'].includes(name),
  };
}

// A bumpy ball of any number of triangles, in each format. They are made when needed: the largest is 50 MB.
import { mesh, model, object, threeMf } from '../../load/3mf-file.js';
import { CORNERS, ply, XYZ } from '../../load/ply-file.js';
import { glbOfParts } from './glb.mjs';

export function ball(triangles) {
  const side = Math.round(Math.sqrt(triangles / 2));
  const positions = new Float32Array((side + 1) ** 2 * 3);
  const normals = new Float32Array(positions.length);
  const indices = new Uint32Array(side * side * 6);
  for (let row = 0; row <= side; row++) {
    for (let column = 0; column <= side; column++) {
      const [down, around] = [(Math.PI * row) / side, (2 * Math.PI * column) / side];
      const normal = [Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around)];
      const radius = 0.5 + 0.01 * Math.sin(down * 20) * Math.sin(around * 20);
      const at = row * (side + 1) + column;
      normals.set(normal, at * 3);
      for (const axis of [0, 1, 2]) positions[at * 3 + axis] = normal[axis] * radius;
      const below = at + side + 1;
      if (row < side && column < side) {
        indices.set([at, at + 1, below, at + 1, below + 1, below], (row * side + column) * 6);
      }
    }
  }
  return { positions, normals, indices };
}

const glb = (mesh) => glbOfParts([mesh], [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.5 } }]);

function stl({ positions, normals, indices }) {
  const count = indices.length / 3;
  const bytes = Buffer.alloc(84 + count * 50);
  bytes.writeUInt32LE(count, 80);
  const copy = (source, vertex, at) => {
    for (let axis = 0; axis < 3; axis++) bytes.writeFloatLE(source[vertex * 3 + axis], at + axis * 4);
  };
  for (let face = 0; face < count; face++) {
    copy(normals, indices[face * 3], 84 + face * 50);
    for (let corner = 0; corner < 3; corner++)
      copy(positions, indices[face * 3 + corner], 96 + face * 50 + corner * 12);
  }
  return bytes;
}

function obj({ positions, normals, indices }) {
  const lines = (keyword, array, write) =>
    Array.from(
      { length: array.length / 3 },
      (_, at) => `${keyword} ${write(array[at * 3])} ${write(array[at * 3 + 1])} ${write(array[at * 3 + 2])}\n`,
    ).join('');
  return Buffer.from(
    lines('v', positions, (value) => value.toFixed(6)) +
      lines('vn', normals, (value) => value.toFixed(4)) +
      lines('f', indices, (index) => `${index + 1}//${index + 1}`),
  );
}

const triples = (array) => Array.from({ length: array.length / 3 }, (_, at) => [...array.subarray(at * 3, at * 3 + 3)]);
const toSixPlaces = (points) => points.map((point) => point.map((value) => Number(value.toFixed(6))));

const plyIn =
  (format) =>
  ({ positions, normals, indices }) => {
    const directions = toSixPlaces(triples(normals));
    const vertices = toSixPlaces(triples(positions)).map((point, at) => [...point, ...directions[at]]);
    const faces = triples(indices).map((face) => [face]);
    return Buffer.from(
      ply({ vertex: [`${XYZ}, float nx, float ny, float nz`, vertices], face: [CORNERS, faces] }, format),
    );
  };

const printable = ({ positions, indices }) =>
  Buffer.from(
    threeMf(model(object(mesh(toSixPlaces(triples(positions)), triples(indices))), undefined, 'unit="meter"')),
  );

const WRITERS = { glb, stl, obj, ply: plyIn('binary_little_endian'), 'text.ply': plyIn('ascii'), '3mf': printable };

export const bigModel = (format, triangles) => WRITERS[format](ball(triangles));

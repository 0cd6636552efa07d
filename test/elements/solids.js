// Small meshes for the tests of cuts and edges.
import { dataUrl, glb } from '../load/files.js';

/** An octahedron's faces, each with vertices of its own, a little `noisy`. */
export const octahedron = (noisy = 0) =>
  Array.from({ length: 8 }, (_, face) => {
    const [x, y, z] = [1, 2, 4].map((bit) => (face & bit ? 1 : -1) * (1 + noisy * face));
    const corners = [
      [x, 0, 0],
      [0, y, 0],
      [0, 0, z],
    ];
    return (x * y * z > 0 ? corners : corners.reverse()).flat();
  });

/** One mesh with a primitive for each list of faces. */
export const modelOf = (...primitives) =>
  dataUrl(
    glb((file) => {
      const [first, ...rest] = primitives.map((faces) => ({
        attributes: { POSITION: file.accessor(faces.flat(), 'VEC3') },
      }));
      file.show(first);
      file.json.meshes[0].primitives.push(...rest);
    }),
  );

/** The same triangle, wound the other way. */
export const flipped = (face) => [face.slice(6), face.slice(3, 6), face.slice(0, 3)].flat();

/** Two triangles in place of one, parted at the middle of its first edge, which leaves a T-junction there. */
export function halved(face) {
  const [a, b, c] = [0, 3, 6].map((at) => face.slice(at, at + 3));
  const halfway = a.map((value, axis) => (value + b[axis]) / 2);
  return [[a, halfway, c].flat(), [halfway, b, c].flat()];
}

/** A square of `side` × `side` small octahedra in the plane z = 0, red and blue by turns, from −1 to 1. */
export const gridOf = (side) =>
  dataUrl(
    glb((file) => {
      const POSITION = file.accessor(octahedron().flat(), 'VEC3');
      for (let at = 0; at < side * side; at++) {
        const [x, y] = [at % side, Math.floor(at / side)];
        const baseColorFactor = (x + y) % 2 ? [0, 0, 1, 1] : [1, 0, 0, 1];
        const node = {
          translation: [(2 * x + 1) / side - 1, (2 * y + 1) / side - 1, 0],
          scale: Array(3).fill(1 / side),
        };
        file.show({ attributes: { POSITION } }, { material: { pbrMetallicRoughness: { baseColorFactor } }, node });
      }
    }),
  );

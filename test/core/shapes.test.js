import { expect } from '@open-wc/testing';
import { vec3 } from 'gl-matrix';
import { createShape, shapeNames } from '../../src/model/shapes.ts';
import { draw, expectColor, quadrants } from '../helpers.js';

const { PI } = Math;
const SIDES = { plane: [1, 1, 0], torus: [1, 1, 0.3], capsule: [0.5, 1, 0.5] };
const VOLUMES = {
  box: 1,
  sphere: PI / 6,
  cylinder: PI / 4,
  cone: PI / 12,
  torus: 2 * PI * 0.35 * PI * 0.15 ** 2,
  capsule: PI * 0.25 ** 2 * (0.5 + (4 / 3) * 0.25),
};

const chunks = (array, size) =>
  Array.from({ length: array.length / size }, (_, at) => Array.from(array.subarray(at * size, (at + 1) * size)));
const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const faceNormal = ([a, b, c]) => vec3.normalize([], vec3.cross([], minus(b, a), minus(c, a)));

for (const name of shapeNames) {
  describe(`shape="${name}"`, () => {
    const { vertices, indices, convex } = createShape(name);
    const [positions, normals, uvs] = [vertices.position, vertices.normal, vertices.uv0].map(({ array, size }) =>
      chunks(array, size),
    );
    const trianglesOf = (values) => chunks(indices, 3).map((corners) => corners.map((corner) => values[corner]));
    const triangles = trianglesOf(positions);

    it('is centred, with a longest side of 1', () => {
      (SIDES[name] ?? [1, 1, 1]).forEach((side, axis) => {
        const values = positions.map((position) => position[axis]);
        const [low, high] = [Math.min(...values), Math.max(...values)];
        expect(low + high).to.be.closeTo(0, 1e-6);
        if (name === 'terrain' && axis === 1) expect(high - low).to.be.within(0.1, 0.3);
        else expect(high - low).to.be.closeTo(side, 1e-6);
      });
    });

    it('winds every face anticlockwise about unit normals', () => {
      const astray = trianglesOf(normals).filter((corners, at) =>
        corners.some((normal) => !(vec3.dot(normal, faceNormal(triangles[at])) > Math.SQRT1_2)),
      );
      expect(astray).to.have.length(0);
      expect(normals.filter((normal) => Math.abs(vec3.length(normal) - 1) > 1e-6)).to.have.length(0);
    });

    it('never mirrors its picture', () => {
      // With v pointing down, an anticlockwise face has a negative area in the picture.
      const mirrored = trianglesOf(uvs.map((uv) => [...uv, 0])).filter((corners) => faceNormal(corners)[2] >= 0);
      expect(mirrored).to.have.length(0);
    });

    it('says truly whether it is convex', () => {
      const hasPointOutside = (corners) => {
        const normal = faceNormal(corners);
        const reach = vec3.dot(normal, corners[0]) + 1e-4;
        return positions.some((position) => vec3.dot(normal, position) > reach);
      };
      expect(convex).to.equal(!triangles.some(hasPointOutside));
    });

    if (name in VOLUMES) {
      it('is closed, around the right volume', () => {
        const edges = triangles.flatMap((corners) => corners.map((from, at) => [from, corners[(at + 1) % 3]]));
        const known = new Set(edges.map(String));
        expect(known.size).to.equal(edges.length);
        expect(edges.filter(([from, to]) => !known.has(String([to, from])))).to.have.length(0);
        const volume = triangles.reduce((sum, [a, b, c]) => sum + vec3.dot(a, vec3.cross([], b, c)) / 6, 0);
        expect(volume / VOLUMES[name]).to.be.within(0.98, 1.000001);
      });
    }

    it('shows its picture upright', async () => {
      // A torus has the middle of its picture on top of the ring, and a terrain is seen from above.
      const pose = { torus: 'position="0 -0.7 0"', terrain: 'rotation="90 0 0"' }[name] ?? '';
      const picture = await draw(`<effect-mesh shape="${name}" scale="2" ${pose} texture="${quadrants()}">`);
      expectColor(picture.at(-0.15, 0.15), [255, 0, 0]);
      expectColor(picture.at(0.15, 0.15), [0, 255, 0]);
      expectColor(picture.at(-0.15, -0.15), [0, 0, 255]);
      expectColor(picture.at(0.15, -0.15), [255, 255, 0]);
    });
  });
}

// Faceted, vertex-coloured meshes. They carry no normals, which in glTF means flat shading.
import { BufferAttribute, BufferGeometry, MathUtils, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { range } from './parts.js';

/** Triangles that join rows of points. They face up when rows run along +x and follow each other along +z. */
export const cells = (rows) =>
  rows.slice(1).flatMap((near, row) =>
    near.slice(1).flatMap((_, column) => {
      const [a, b, c, d] = [rows[row][column], rows[row][column + 1], near[column], near[column + 1]];
      // The shorter diagonal follows the lie of the land.
      // prettier-ignore
      return a.distanceTo(d) < b.distanceTo(c) ? [[a, c, d], [a, d, b]] : [[a, c, b], [b, c, d]];
    }),
  );

/** A mesh of triangles that share their points. */
export function faceted(triangles, points = [...new Set(triangles.flat())]) {
  return new BufferGeometry().setFromPoints(points).setIndex(triangles.flat().map((point) => points.indexOf(point)));
}

export const sheet = (rows) => faceted(cells(rows), rows.flat());

/** One of three.js's own shapes with nothing but its corners. */
export const bare = (geometry) => mergeVertices(geometry.deleteAttribute('normal').deleteAttribute('uv'));

export function paint(geometry, colorAt) {
  const { position } = geometry.attributes;
  const colors = range(position.count, (index) => [
    ...colorAt(new Vector3().fromBufferAttribute(position, index), index),
    1,
  ]);
  const bytes = colors.flat().map((value) => Math.round(255 * MathUtils.clamp(value, 0, 1)));
  return geometry.setAttribute('color', new BufferAttribute(new Uint8Array(bytes), 4, true));
}

/** Cuts triangles along the line where `field` is zero, so that a border between colours runs smoothly across the grid. */
export function cut(triangles, field) {
  const crossings = new Map();
  function crossing(a, b) {
    const point = a.clone().lerp(b, field(a) / (field(a) - field(b)));
    const key = point
      .toArray()
      .map((value) => value.toFixed(5))
      .join();
    return crossings.get(key) ?? crossings.set(key, point).get(key);
  }
  return triangles.flatMap((corners) => {
    const signs = corners.map((corner) => field(corner) < 0);
    const lone = signs.findIndex((sign) => signs.indexOf(sign) === signs.lastIndexOf(sign));
    if (lone < 0) return [corners];
    const [a, b, c] = range(3, (step) => corners[(lone + step) % 3]);
    const [ab, ac] = [crossing(a, b), crossing(a, c)];
    // prettier-ignore
    return [[a, ab, ac], [ab, b, c], [ab, c, ac]];
  });
}

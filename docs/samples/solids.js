// Closed solids. A bevel is a single strip whose normals blend between its two faces, so it looks round.
import { BufferGeometry, Float32BufferAttribute, ShapeUtils, Vector2, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { radians, range } from './parts.js';

const { PI, sin, cos, abs, sign } = Math;

/** Joins rings of `[position, normal]` into a skin. Rings run from the bottom up, anticlockwise seen from above. */
export function stitch(rings) {
  return rings.slice(1).flatMap((upper, row) =>
    upper.flatMap((_, column) => {
      const next = (column + 1) % upper.length;
      const lower = rings[row];
      return [
        [lower[column], lower[next], upper[next]],
        [lower[column], upper[next], upper[column]],
      ];
    }),
  );
}

/** Welds triangles of `[position, normal]`, leaving out those that have collapsed at a pole. */
export function solid(triangles) {
  const isOpen = (corners) =>
    corners.every(
      ([a], index) => Math.hypot(...a.map((value, axis) => value - corners[(index + 1) % 3][0][axis])) > 1e-4,
    );
  const corners = triangles.filter(isOpen).flat();
  const geometry = new BufferGeometry();
  ['position', 'normal'].forEach((name, slot) => {
    const values = corners.flatMap((corner) => corner[slot]);
    geometry.setAttribute(name, new Float32BufferAttribute(values, 3));
  });
  geometry.normalizeNormals();
  return mergeVertices(geometry);
}

/** Gives an anticlockwise outline its normals. Corners under `crease` degrees are smoothed, and the rest bevelled. */
function bevelled(outline, bevelAt, crease = 46) {
  const points = outline.map((point) => new Vector2(...point));
  const outward = (edge) => new Vector2(edge.y, -edge.x).normalize();
  return points.flatMap((point, index) => {
    const before = point.clone().sub(points.at(index - 1));
    const after = points[(index + 1) % points.length].clone().sub(point);
    if (before.angleTo(after) < radians(crease)) return [[point, outward(before.add(after))]];
    const cut = (edge, way) => point.clone().addScaledVector(edge, way * Math.min(bevelAt(point) / edge.length(), 0.4));
    return [
      [cut(before, -1), outward(before)],
      [cut(after, 1), outward(after)],
    ];
  });
}

/** Points on a circle, from one angle to another. */
export const arc = (x, y, radius, from, to, steps) =>
  range(steps + 1, (step) => radians(from + ((to - from) * step) / steps)).map((angle) => [
    x + radius * cos(angle),
    y + radius * sin(angle),
  ]);

export const circle = (x, y, radius, steps = 16) => arc(x, y, radius, 0, 360, steps).slice(1);

/** An anticlockwise outline of `[radius, y]`, spun about y. */
export function turned(outline, bevel, steps = 24) {
  const rings = bevelled(outline, (point) => (point.x ? bevel : 0)).map(([point, normal]) =>
    circle(0, 0, 1, steps).map(([z, x]) => [
      [x * point.x, point.y, z * point.x],
      [x * normal.x, normal.y, z * normal.x],
    ]),
  );
  return solid(stitch([...rings, rings[0]]));
}

/** A cylinder about y, or a ring if it has a bore. */
export function disc(radius, height, bevel, steps, bore = 0) {
  const y = height / 2;
  // prettier-ignore
  return turned([[bore, -y], [radius, -y], [radius, y], [bore, y]], bevel, steps);
}

/** An anticlockwise outline in xy, and the holes in it, given a thickness along z. */
export function plate(outline, holes, thickness, bevel, crease) {
  const loops = [outline, ...holes.map((hole) => hole.toReversed())].map((loop) =>
    bevelled(loop, () => bevel * 1.5, crease),
  );
  const rim = (loop, side) =>
    loop.map(([p, n]) => [
      [p.x, p.y, side * (thickness / 2 - bevel)],
      [n.x, n.y, 0],
    ]);
  const face = (loop, side) =>
    loop.map(([p, n]) => [
      [p.x - n.x * bevel, p.y - n.y * bevel, (side * thickness) / 2],
      [0, 0, side],
    ]);
  const [outer, ...inner] = loops.map((loop) => face(loop, 1).map(([position]) => new Vector2(...position)));
  const cuts = ShapeUtils.triangulateShape(outer, inner);
  const [back, front] = [-1, 1].map((side) => face(loops.flat(), side));
  return solid([
    ...loops.flatMap((loop) => stitch([face(loop, -1), rim(loop, -1), rim(loop, 1), face(loop, 1)])),
    ...cuts.map((cut) => cut.map((index) => front[index])),
    ...cuts.map((cut) => cut.map((index) => back[index]).reverse()),
  ]);
}

/** An ellipsoid with those half sides when `power` is 2, and ever more of a rounded box above that. */
export function pebble(halves, power = 2, steps = 16, rows = steps / 2) {
  const raise = (value, exponent) => (abs(value) < 1e-9 ? 0 : sign(value) * abs(value) ** exponent);
  const rings = arc(0, 0, 1, -90, 90, rows).map(([radius, y]) =>
    circle(0, 0, radius, steps).map(([z, x]) => [
      [x, y, z].map((value, axis) => halves[axis] * raise(value, 2 / power)),
      [x, y, z].map((value, axis) => raise(value, 2 - 2 / power) / halves[axis]),
    ]),
  );
  return solid(stitch(rings));
}

/** A hose with domed ends along a three.js curve. */
export function hose(curve, radius, lengthSteps, steps = 12) {
  const { tangents, normals, binormals } = curve.computeFrenetFrames(lengthSteps);
  const ring = (index, tilt = 0) =>
    circle(0, 0, cos(tilt), steps).map(([a, b]) => {
      const normal = new Vector3().addScaledVector(normals[index], a).addScaledVector(binormals[index], b);
      normal.addScaledVector(tangents[index], sin(tilt));
      return [
        curve
          .getPointAt(index / lengthSteps)
          .addScaledVector(normal, radius)
          .toArray(),
        normal.toArray(),
      ];
    });
  const ends = (index, way) => [PI / 4, PI / 2].map((tilt) => ring(index, way * tilt));
  return solid(stitch([...ends(0, -1).reverse(), ...range(lengthSteps + 1, ring), ...ends(lengthSteps, 1)]));
}

// What stands on the island. Each prop is a list of painted pieces, with its foot at the origin.
import { BoxGeometry, Color, ConeGeometry, CylinderGeometry, IcosahedronGeometry } from 'three';
import { bare, paint } from './island-mesh.js';

/** Paints a piece, darker toward its underside, and stands it at that place. */
function piece(shape, color, y, x = 0, z = 0) {
  const geometry = bare(shape);
  geometry.computeBoundingBox();
  const { min, max } = geometry.boundingBox;
  paint(geometry, (point) => new Color(color).multiplyScalar(0.62 + (0.38 * (point.y - min.y)) / (max.y - min.y)));
  return geometry.translate(x, y, z);
}

const trunk = () => piece(new CylinderGeometry(0.016, 0.024, 0.18, 4, 1, true), '#7a5236', 0.04);
const tier = (radius, height) => new ConeGeometry(radius, height, 6, 1, true);

export const pine = (color) => [trunk(), piece(tier(0.125, 0.22), color, 0.18), piece(tier(0.09, 0.2), color, 0.29)];
export const oak = (color) => [trunk(), piece(new IcosahedronGeometry(0.125), color, 0.2)];
export const boulder = (color, size = 0.08) => [
  piece(new IcosahedronGeometry(size).scale(1.2, 0.8, 1).rotateZ(0.4), color, 0.01),
];

/** A triangular prism with its ridge along x. */
const gable = (radius, length) =>
  new CylinderGeometry(radius, radius, length, 3)
    .rotateZ(Math.PI / 2)
    .rotateX(-Math.PI / 2)
    .scale(1, 0.62, 1);

export const house = (roof) => [
  piece(new BoxGeometry(0.26, 0.24, 0.18), '#fff6e4', 0.03),
  piece(gable(0.135, 0.3), roof, 0.19),
  piece(new BoxGeometry(0.035, 0.1, 0.035), '#fff6e4', 0.25, 0.08, -0.03),
  piece(new BoxGeometry(0.05, 0.13, 0.01), '#6b4630', 0.04, -0.055, 0.09),
  piece(new BoxGeometry(0.055, 0.045, 0.19), '#41628c', 0.09, 0.055),
];

export const lighthouse = () => [
  ...['#ffffff', '#ee4f3e', '#ffffff', '#ee4f3e'].map((color, storey) =>
    piece(new CylinderGeometry(0.1 - 0.012 * storey, 0.112 - 0.012 * storey, 0.16, 8, 1, true), color, 0.16 * storey),
  ),
  piece(new CylinderGeometry(0.1, 0.08, 0.03, 8), '#39445a', 0.57),
  piece(new CylinderGeometry(0.05, 0.05, 0.09, 8, 1, true), '#ffe27a', 0.63),
  piece(new ConeGeometry(0.085, 0.09, 8), '#ee4f3e', 0.72),
];

export const bridge = () =>
  [-3, -2, -1, 0, 1, 2, 3].map((plank) =>
    piece(
      new BoxGeometry(0.095, 0.03, 0.17).rotateZ(-0.13 * plank),
      '#c08a55',
      0.15 - 0.0065 * plank * plank,
      0.098 * plank,
    ),
  );

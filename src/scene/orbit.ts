/** A camera as the point it circles and where it stands from there. Angles are in radians. */
export interface Orbit {
  x: number;
  y: number;
  z: number;
  azimuth: number;
  elevation: number;
  distance: number;
  /** The tangent of half the vertical field of view. */
  spread: number;
  /** How far below the middle of the picture the target is seen, as a share of half its height. */
  drop: number;
}

export const createOrbit = (): Orbit => ({
  x: 0,
  y: 0,
  z: 0,
  azimuth: 0,
  elevation: 0,
  distance: 1,
  spread: 0,
  drop: 0,
});

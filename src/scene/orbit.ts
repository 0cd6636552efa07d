/** A camera as the point it circles and where it stands from there. Angles are in radians. */
export class Orbit {
  x = 0;
  y = 0;
  z = 0;
  azimuth = 0;
  elevation = 0;
  distance = 1;
  /** The tangent of half the vertical field of view. */
  spread = 0;
}

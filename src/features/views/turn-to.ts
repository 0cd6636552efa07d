import { AZIMUTH, clamp, DISTANCE, ELEVATION, type LiveScene, RADIANS } from '../../core/index.ts';

/** In degrees, as in `camera-orbit`. */
export const VIEWS: [name: string, azimuth: number, elevation: number][] = [
  ['Front', 0, 0],
  ['Back', 180, 0],
  ['Left', -90, 0],
  ['Right', 90, 0],
  ['Top', 0, 90],
  ['Bottom', 0, -90],
];

const TURN = 2 * Math.PI;

/** Steers the camera, as the reader would, until it looks from these angles and the content fits. */
export function turnTo(scene: LiveScene, azimuthDegrees: number, elevationDegrees: number): void {
  const { camera, framing, values } = scene;
  const { home, rig, turn } = camera;
  const azimuth = azimuthDegrees * RADIANS;
  const elevation = clamp(elevationDegrees, values.minElevation ?? -90, values.maxElevation ?? 90) * RADIANS;
  const further = azimuth + turn - home.azimuth - rig.goal[AZIMUTH];
  const goal = rig.goal.slice().fill(0, 0, AZIMUTH);
  // The short way round.
  goal[AZIMUTH] += further - Math.round(further / TURN) * TURN;
  goal[ELEVATION] = elevation - home.elevation;
  goal[DISTANCE] = Math.log(camera.fit(framing, { ...home, azimuth, elevation }, false) / home.distance);
  rig.steerTo(goal);
  if (values.autoRotate) scene.stopClock(true);
  scene.redraw();
}

import { Camera, cssSize, type LiveScene, type Rect } from '../../core/index.ts';
import { pictureRect } from './keep-out.ts';
import { type Axis, type Callout, fitInOneRow, marginFor, STANDOFF } from './lanes.ts';
import { isClearlyLarger } from './leaders.ts';
import type { Outline } from './outline.ts';

// The automatic camera fits a box, or a sphere, and most models leave much of that empty. Labels can stand there, so
// the margin that they ask of the camera is found by trying it out.

/** Labels never take more than this share of the picture from each side of the model. */
const WIDEST_MARGIN = 0.3;
/** Past this share, they are set smaller. */
const CROWDED = 0.4;
/** Bisection steps, which find a margin to under a pixel. */
const HALVINGS = 10;

/** Where labels stand. */
export interface Layout {
  across: Axis;
  /** Whether they are all in one row above the model. */
  isOneRow: boolean;
}

const LAYOUTS: Layout[] = [
  { across: 0, isOneRow: false },
  { across: 1, isOneRow: false },
  { across: 1, isOneRow: true },
];

/** Labels, and what they are fitted around. */
export interface Subject {
  labels: Callout[];
  scene: LiveScene;
  outline: Outline;
  room: Rect;
  /** The room that dimensions need on every side. */
  around: number;
}

/**
 * The least margins that leave the labels room in a layout, and how large the model then is. It counts as smaller if
 * they have to cover it. `angles` are as in `camera-orbit`.
 */
export function fit(
  { labels, scene, outline, room, around }: Subject,
  { across, isOneRow }: Layout,
  angles: number[] | null = scene.values.cameraOrbit,
  cameraTarget: number[] | null = scene.values.cameraTarget,
) {
  const lanes = marginFor(labels, across, room);
  // Some of the gap between the model and its labels is part of a dimension's room.
  const depth = lanes + Math.max(around - STANDOFF / 2, 0);
  // With one row above, dimensions all stand below, where text and arrows take half as much again.
  const depths = isOneRow ? [lanes, around * 1.5] : [depth, depth];
  const { cameraControls, autoRotate } = scene.values;
  const size = cssSize(scene);
  // Whoever zooms in means the model to outgrow its room.
  const values = { ...scene.values, cameraTarget, cameraOrbit: angles && [angles[0], angles[1], 1] };
  const { framing } = scene;
  const turns = autoRotate || (cameraControls && !angles);
  const camera = new Camera();
  const attempt = (margin: number) => {
    const margins = [around, around, depths[0] - depths[1]].with(across, margin);
    camera.aim(values, { subject: framing.subject, margins: { ...framing.margins, labels: margins } }, ...size);
    camera.update(values, framing.content, scene.clock, true);
    const rect = pictureRect(camera, size, outline, turns ? undefined : [camera.azimuth, camera.azimuth]);
    const [start, end] = [rect[across], rect[across + 2]];
    const overlap = Math.max(room[across] + depths[0] - start, end + depths[1] - room[across + 2], 0);
    const { distance } = camera.home;
    return { margins, overlap, distance, scale: (1 - (2 * overlap) / (end - start || 1)) / distance };
  };

  // With no margin at all, the camera would not know that labels are there.
  let [low, high] = [Math.max(around, 1), size[across] * WIDEST_MARGIN];
  for (let round = 0; round < HALVINGS; round++) {
    const margin = (low + high) / 2;
    if (attempt(margin).overlap) low = margin;
    else high = margin;
  }
  return attempt(high);
}

/** Whether labels would take more than their share of the picture, both as columns and as rows. */
export const isCrowded = (labels: Callout[], room: Rect): boolean =>
  ([0, 1] as const).every((across) => marginFor(labels, across, room) > (room[across + 2] - room[across]) * CROWDED);

/** Columns, or two rows, or in a narrow scene one: the first, unless a later one leaves the model clearly larger. */
export function chooseLayout(subject: Subject, isNarrow: boolean): Layout {
  const layouts = LAYOUTS.filter(
    ({ isOneRow }) => !isOneRow || (isNarrow && fitInOneRow(subject.labels, subject.room)),
  );
  const scales = layouts.map((layout) => fit(subject, layout).scale);
  return layouts[scales.reduce((best, scale, at) => (isClearlyLarger(scale, scales[best]) ? at : best), 0)];
}

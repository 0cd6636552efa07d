/** The room, in CSS pixels, that the automatic camera leaves for what lies over the picture. */
export interface Margins {
  /** For a caption along the top. */
  readonly top: number;
  /** For buttons in a bottom corner. */
  readonly bottom: number;
  /** Within those, for labels: on the left and right, above and below, and how much more above than below. */
  readonly labels: readonly number[];
  /** For margins that depend on the view: the camera's distance at zoom 1 from these angles, in degrees, and this target. */
  readonly distanceFrom?: (angles: number[], target: number[] | null) => number;
}

export const NO_MARGINS: Margins = { top: 0, bottom: 0, labels: [0, 0, 0] };

/** The margins that satisfy both. Captions and buttons lie over each other, while labels stand side by side. */
export const combineMargins = (all: Margins, more: Partial<Margins>): Margins => ({
  top: Math.max(all.top, more.top ?? 0),
  bottom: Math.max(all.bottom, more.bottom ?? 0),
  labels: all.labels.map((size, at) => size + (more.labels?.[at] ?? 0)),
  distanceFrom: more.distanceFrom ?? all.distanceFrom,
});

export const areSameMargins = (a: Margins, b: Margins): boolean =>
  a.top === b.top && a.bottom === b.bottom && a.labels.every((size, at) => size === b.labels[at]);

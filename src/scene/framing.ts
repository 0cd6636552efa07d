import { clearBox, distanceBetween, emptyBox, halfDiagonal, includeBox, isEmpty, longestSide } from '../math/box.ts';
import type { Extent } from '../model/extent.ts';

/** Content may stray this share of the frame's size past it, which the margin around the frame absorbs. */
const SLACK = 0.04;
/** Changes that come closer together than this, in seconds, are one movement. */
const STILLNESS = 0.25;

export const emptyExtent = (): Extent => ({ box: emptyBox(), radius: 0 });

/** Makes `out` hold all these. A sphere is often much tighter than the corners of a box. */
export function enclose(out: Extent, extents: Extent[]): Extent {
  clearBox(out.box);
  for (const { box } of extents) includeBox(out.box, box);
  let radius = 0;
  for (const extent of extents) {
    if (!isEmpty(extent.box)) radius = Math.max(radius, distanceBetween(out.box, extent.box) + extent.radius);
  }
  out.radius = Math.min(halfDiagonal(out.box), radius);
  return out;
}

function copy(to: Extent, { box, radius }: Extent): void {
  to.box.set(box);
  to.radius = radius;
}

const areEqual = (a: Extent, b: Extent) => a.radius === b.radius && a.box.every((side, at) => side === b.box[at]);

const measured = emptyExtent();

/**
 * What the automatic camera keeps in view. At rest it depends on the markup alone. While a script keeps moving
 * things it only widens: following them would cancel the motion, and make the picture pump as a thing turns.
 */
export class Framing {
  /** All that is shown now. */
  readonly content = emptyExtent();
  readonly frame = emptyExtent();
  /** What the camera frames instead, if only some parts matter. */
  focus?: Extent;
  /**
   * The room, in CSS pixels, that is taken by what lies over the picture: a caption along the top, buttons in a bottom
   * corner, and within those, labels on both sides and both above and below, and how much more above than below.
   */
  readonly margins = { top: 0, bottom: 0, labels: [0, 0, 0] };
  /** Where the margins depend on the view: the distance at zoom 1 from these angles, in degrees. */
  declare distanceFrom?: (angles: number[]) => number;
  /** The room that declared animations take in their course, and whether an extent is one that they move. */
  reserved?: { extent: Extent; covers(extent: Extent): boolean };
  /** Whether `frame` is wider than it will be at rest. */
  isLoose = false;
  private readonly exact = emptyExtent();
  private changedAt = -Infinity;

  /** `afresh` is for other content than before. Returns whether the frame may have changed. */
  measure(extents: Extent[], now: number, afresh: boolean): boolean {
    const { content, exact, frame, reserved } = this;
    enclose(measured, reserved ? [reserved.extent, ...extents.filter((extent) => !reserved.covers(extent))] : extents);
    content.box.set(measured.box);
    if (reserved) for (const { box } of extents) includeBox(content.box, box);
    content.radius = halfDiagonal(content.box);
    if (!afresh && areEqual(measured, exact)) return false;

    copy(exact, measured);
    this.isLoose = !afresh && now - this.changedAt < STILLNESS && !isEmpty(frame.box);
    this.changedAt = afresh ? -Infinity : now;
    const slack = longestSide(frame.box) * SLACK;
    if (!this.isLoose) copy(frame, exact);
    else if (exact.box.some((side, at) => (side - frame.box[at]) * (at < 3 ? -1 : 1) > slack)) {
      copy(frame, enclose(measured, [frame, exact]));
    }
    return true;
  }

  /** Fits the frame to the content, if a movement has ended or must be taken to. Returns whether it has. */
  settle(now: number, atOnce: boolean): boolean {
    if (!this.isLoose || (!atOnce && now - this.changedAt < STILLNESS)) return false;
    this.isLoose = false;
    copy(this.frame, this.exact);
    return true;
  }
}

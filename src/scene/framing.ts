import { clearBox, distanceBetween, emptyBox, halfDiagonal, includeBox, isEmpty, longestSide } from '../math/box.ts';
import type { Extent } from '../model/extent.ts';
import type { Placement } from './placement.ts';

/** Content may stray this share of the frame's size past it, which the margin around the frame absorbs. */
const SLACK = 0.04;
/** Once the frame is this many times the size of the content, it starts afresh. */
const LOOSEST = 3;

function enclose(out: Extent, extents: Extent[]): void {
  clearBox(out.box);
  for (const { box } of extents) includeBox(out.box, box);
  out.radius = halfDiagonal(out.box);
}

/** A sphere is often much tighter than the corners of a box. */
function tighten(out: Extent, extents: Extent[]): void {
  let radius = 0;
  for (const extent of extents) {
    if (!isEmpty(extent.box)) radius = Math.max(radius, distanceBetween(out.box, extent.box) + extent.radius);
  }
  out.radius = Math.min(out.radius, radius);
}

/**
 * What the automatic camera keeps in view. It fits new content exactly, but only widens for content that moves:
 * following it would cancel the motion, and make the picture pump as a thing turns.
 */
export class Framing {
  /** All that is shown now. */
  readonly content: Extent = { box: emptyBox(), radius: 0 };
  readonly frame: Extent = { box: emptyBox(), radius: 0 };
  /** Sweeps that is kept besides: where things are moved to on the GPU, or will be later. */
  reserved: Extent[] = [];
  /** What the camera frames instead, if only some parts matter. */
  focus?: Extent;
  /** Whether to give up the room that earlier moves have made, at the next one. */
  startsAfresh = false;
  private framed: object[] = [];

  /** For a new draw list. One that shows the same meshes as the last has no cause to move the camera. */
  refit(placements: Placement[]): void {
    const before = this.framed;
    this.framed = placements.flatMap(({ node, reach }) => [node, reach]);
    if (before.length === this.framed.length && before.every((it, at) => it === this.framed[at]))
      this.follow(placements);
    else this.fit(placements);
  }

  fit(placed: Extent[]): void {
    const extents = placed.concat(this.reserved);
    this.startsAfresh = false;
    enclose(this.content, extents);
    enclose(this.frame, extents);
    tighten(this.frame, extents);
  }

  follow(extents: Extent[]): void {
    const { content, frame } = this;
    enclose(content, this.reserved.length ? extents.concat(this.reserved) : extents);
    const slack = longestSide(frame.box) * SLACK;
    let strays = false;
    for (let axis = 0; axis < 3; axis++) {
      strays ||= content.box[axis] < frame.box[axis] - slack || content.box[axis + 3] > frame.box[axis + 3] + slack;
    }
    if (strays) this.widen(content);
    if (this.startsAfresh || !(longestSide(frame.box) <= longestSide(content.box) * LOOSEST)) this.fit(extents);
  }

  widen(extent: Extent): void {
    const both = [{ box: this.frame.box.slice(), radius: this.frame.radius }, extent];
    enclose(this.frame, both);
    tighten(this.frame, both);
  }
}

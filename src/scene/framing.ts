import { clearBox, distanceBetween, emptyBox, halfDiagonal, includeBox, isEmpty, longestSide } from '../math/box.ts';
import type { Extent } from '../model/extent.ts';
import { areSameMargins, combineMargins, type Margins, NO_MARGINS } from './margins.ts';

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

/** What the automatic camera fits into the picture, and the room that it leaves around that. */
export interface Shot {
  readonly subject: Extent;
  readonly margins: Margins;
}

/** The room that declared animations take in their course, and whether an extent is one that they move. */
export interface Sweep {
  extent: Extent;
  covers(extent: Extent): boolean;
}

const measured = emptyExtent();

/**
 * What the automatic camera keeps in view. At rest it depends on the markup alone. While a script keeps moving
 * things it only widens: following them would cancel the motion, and make the picture pump as a thing turns.
 */
export class Framing implements Shot {
  /** All that is shown now. */
  readonly content = emptyExtent();
  readonly frame = emptyExtent();
  /** What the camera frames instead, if only some parts matter. Set it with `focusOn()`. */
  focus?: Extent;
  /** Set it with `allowFor()`. */
  sweep?: Sweep;
  /** Whether `frame` is wider than it will be at rest. */
  isLoose = false;
  private readonly exact = emptyExtent();
  private changedAt = -Infinity;
  private readonly requests = new Map<object, Partial<Margins>>();
  private requested = NO_MARGINS;
  private held?: Shot;

  /** `onChange` is called when the camera must be aimed anew. */
  constructor(private readonly onChange: () => void) {}

  get subject(): Extent {
    return this.held?.subject ?? this.focus ?? this.frame;
  }

  get margins(): Margins {
    return this.held?.margins ?? this.requested;
  }

  /** Asks for room, in place of any that `owner` has asked for before. Returns whether the margins have changed. */
  reserve(owner: object, room?: Partial<Margins>): boolean {
    const before = this.margins;
    if (room) this.requests.set(owner, room);
    else this.requests.delete(owner);
    this.requested = [...this.requests.values()].reduce(combineMargins, NO_MARGINS);
    const hasChanged = !areSameMargins(before, this.margins);
    if (hasChanged) this.onChange();
    return hasChanged;
  }

  /** Frames this extent instead of the content, or with none, the content again. */
  focusOn(extent?: Extent): void {
    const isSame = extent && this.focus ? areEqual(extent, this.focus) : extent === this.focus;
    if (isSame) return;
    this.focus = extent;
    this.onChange();
  }

  /** Frames all that a sweep passes through, so that the camera holds still while it plays. */
  allowFor(sweep: Sweep | undefined, extents: Extent[], now: number): void {
    this.sweep = sweep;
    this.measure(extents, now, true);
    this.onChange();
  }

  /** Keeps the present shot, whatever is asked for, until `release()`. */
  hold(): void {
    this.held = {
      subject: structuredClone({ box: this.subject.box, radius: this.subject.radius }),
      margins: this.margins,
    };
  }

  release(): void {
    this.held = undefined;
    this.onChange();
  }

  /** `afresh` is for other content than before. Returns whether the frame may have changed. */
  measure(extents: Extent[], now: number, afresh: boolean): boolean {
    const { content, exact, frame, sweep } = this;
    enclose(measured, sweep ? [sweep.extent, ...extents.filter((extent) => !sweep.covers(extent))] : extents);
    content.box.set(measured.box);
    if (sweep) for (const { box } of extents) includeBox(content.box, box);
    content.radius = halfDiagonal(content.box);
    content.overhang = extents.reduce((most, { overhang = 0 }) => Math.max(most, overhang), 0);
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

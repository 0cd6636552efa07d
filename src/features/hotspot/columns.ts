import { calmQuery, Latest, type Rect } from '../../core/index.ts';
import type { Label, Sheet } from './label.ts';
import { arrange, type Axis, roomWithin } from './lanes.ts';
import { chooseSides, type Obstacles, takeAim, tidy } from './leaders.ts';
import { Lines } from './lines.ts';

/** A glide covers all but a third of what is left in this time. */
const GLIDE_SECONDS = 0.07;
/** A glide ends when less than this is left, in CSS pixels. */
const ARRIVED = 0.3;
const FADE_IN = [{ opacity: 0, offset: 0 }];
const FADE_MILLISECONDS = 200;
/** The `z-index` of the innermost lane: just under labels that have no leader. */
const TOP_LANE = 100;

/**
 * Keeps a scene's leader labels calm. Each keeps its side however the model turns, and its place along that for as
 * long as the picture moves, which also spares the browser most of its work. Whatever would make one jump makes it glide.
 */
export class Columns {
  across: Axis = 0;
  isOneRow = false;
  isGliding = false;
  /** Those that have a side, in their order. */
  private assigned: Label[] = [];
  /** Whether the picture moved in the last frame, and how it was when the labels were last tidied. */
  private wasMoving = false;
  private readonly tidiedFor = new Latest();
  private readonly lines = new Lines();
  private readonly calm = calmQuery();

  /** How many labels there was no room for. */
  get leftOut(): number {
    return this.assigned.filter(({ lane, isInView }) => lane < 0 && isInView).length;
  }

  roomWithin(room: Rect): Rect {
    return roomWithin(this.assigned, this.across, room);
  }

  clear(): void {
    for (const label of this.assigned.splice(0)) label.side = 0;
    this.isGliding = false;
  }

  /** Gives every label a side afresh. */
  assignSides(labels: Label[], model: Rect, room: Rect, obstacles: Obstacles): void {
    this.tidiedFor.update(undefined);
    this.glide(labels, () => {
      this.assigned = labels.toSorted((a, b) => a.point[0] - b.point[0]);
      if (this.isOneRow) for (const label of labels) label.side = -1;
      else chooseSides(this.assigned, this.across, model, room, obstacles);
      tidy(this.assigned, this.across, model, room, obstacles);
    });
  }

  /** Follows the model, and at rest the points. It lets go of any label that is not among `labels`. */
  follow(labels: Set<Label>, model: Rect, room: Rect, obstacles: Obstacles, isMoving: boolean): void {
    const { across, assigned } = this;
    if (!isMoving && !this.wasMoving) takeAim(assigned, across);
    this.wasMoving = isMoving;
    arrange(assigned, across, model, room);
    const staying = assigned.filter((label) => labels.has(label) && label.side);
    for (const label of assigned) if (!labels.has(label)) label.side = 0;
    this.assigned = staying;
    if (!isMoving && this.needsTidying(obstacles)) {
      this.glide(staying, () => tidy(staying, across, model, room, obstacles));
    } else if (staying.length < assigned.length) {
      this.glide(staying, () => arrange(staying, across, model, room));
    }
  }

  /** Places the labels, `seconds` after the last time. */
  show(sheet: Sheet, seconds: number, fadesIn: boolean, isMoving: boolean): void {
    const shown: Label[] = [];
    const left = this.calm.matches ? 0 : Math.exp(-seconds / GLIDE_SECONDS);
    this.isGliding = false;
    for (const label of this.assigned) {
      const { element, lane } = label;
      for (const lag of [label.lag, label.dotLag]) {
        const share = Math.hypot(lag[0], lag[1]) * left < ARRIVED || !label.isShown ? 0 : left;
        // The next frame must also place a dot that has just arrived.
        this.isGliding ||= share > 0 || (lag === label.dotLag && !!(lag[0] || lag[1]));
        lag[0] *= share;
        lag[1] *= share;
      }
      if (!label.isInView || lane < 0) {
        label.hide();
        continue;
      }
      if (!label.isShown && fadesIn && !this.calm.matches) element.animate(FADE_IN, FADE_MILLISECONDS);
      // The lines of an outer lane pass under the labels of an inner one.
      if (element.style.zIndex !== `${TOP_LANE - lane}`) element.style.zIndex = `${TOP_LANE - lane}`;
      shown.push(label);
    }
    this.lines.draw(sheet, shown, this.across, isMoving);
  }

  /** Once for each picture, since a second time might find another order, and so on for ever. */
  private needsTidying({ boxes }: Obstacles): boolean {
    if (this.assigned.some(({ dotLag }) => dotLag[0] || dotLag[1])) return false;
    const labels = this.assigned.map(({ point, size, isInView }) => `${point.join()} ${size.join()} ${isInView}`);
    return this.tidiedFor.update(`${labels.sort().join()} ${boxes.join()}`);
  }

  /** Has labels start from where they are, whatever `change` does to their joints. */
  private glide(labels: Label[], change: () => void): void {
    const before = labels.map(({ joint, side }) => [...joint, side]);
    change();
    labels.forEach((label, at) => {
      const [x, y, side] = before[at];
      // One that changes sides would fly across the model, so it appears anew instead.
      if (side !== label.side) label.hide();
      label.lag[0] += x - label.joint[0];
      label.lag[1] += y - label.joint[1];
    });
  }
}

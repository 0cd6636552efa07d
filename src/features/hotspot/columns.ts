import { calmQuery } from '../../util/calm.ts';
import type { Label, Sheet } from './label.ts';
import { arrange, type Axis, chooseSides, type Rect, roomWithin, untangle } from './leaders.ts';
import { Lines } from './lines.ts';

/** A glide covers all but a third of what is left in this time. */
const GLIDE_SECONDS = 0.07;
const FADE_IN = [{ opacity: 0, offset: 0 }];

/**
 * Keeps a scene's leader labels calm. Each keeps its side however the model turns, and its place in the order for as
 * long as the picture moves. Whatever would make one jump makes it glide.
 */
export class Columns {
  across: Axis = 0;
  isGliding = false;
  /** Those that have a side, in their order. */
  private seated: Label[] = [];
  private readonly lines = new Lines();
  private readonly calm = calmQuery();

  roomWithin(room: Rect): Rect {
    return roomWithin(this.seated, this.across, room);
  }

  /** Gives every label a side afresh. */
  seat(labels: Label[], model: Rect, room: Rect): void {
    this.glide(labels, () => {
      chooseSides((this.seated = [...labels]), this.across, model, room);
      untangle(this.seated, this.across, model, room);
    });
  }

  /** Follows the points, and lets go of any label that is not among `labels`. */
  follow(labels: Set<Label>, model: Rect, room: Rect, isAtRest: boolean): void {
    const { across, seated } = this;
    arrange(seated, across, model, room);
    const staying = seated.filter((label) => labels.has(label) && label.side);
    if (staying.length === seated.length && (!isAtRest || this.isGliding)) return;
    for (const label of seated) if (!labels.has(label)) label.side = 0;
    this.glide(staying, () => (isAtRest ? untangle : arrange)((this.seated = staying), across, model, room));
  }

  /** Places the labels, `seconds` after the last time. */
  show(sheet: Sheet, seconds: number, fadesIn: boolean, isMoving: boolean): void {
    const shown: Label[] = [];
    const left = this.calm.matches ? 0 : Math.exp(-seconds / GLIDE_SECONDS);
    this.isGliding = false;
    for (const label of this.seated) {
      const { element, lane } = label;
      for (const lag of [label.lag, label.dotLag]) {
        const share = Math.hypot(lag[0], lag[1]) * left < 0.3 || !label.isShown ? 0 : left;
        // The next frame must also place a dot that has just arrived.
        this.isGliding ||= share > 0 || (lag === label.dotLag && !!(lag[0] || lag[1]));
        lag[0] *= share;
        lag[1] *= share;
      }
      if (!label.isInView || lane < 0) {
        label.hide();
        continue;
      }
      if (!label.isShown && fadesIn && !this.calm.matches) element.animate(FADE_IN, 200);
      // The lines of an outer lane pass under the labels of an inner one.
      if (element.style.zIndex !== `${100 - lane}`) element.style.zIndex = `${100 - lane}`;
      shown.push(label);
    }
    this.lines.draw(sheet, shown, this.across, isMoving);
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

// Three arrows that drag parts along the axes. They ride on hotspots, so they follow the part and the camera:
// one on the part, which holds them, and one a little way along each axis, which shows where that axis points.
import { html, render } from 'lit/html.js';
import { LABEL } from '../markup/catalogue.ts';
import { Gizmo } from '../preview/gizmos.ts';

const AXES = [
  { name: 'x', color: '#d93a40' },
  { name: 'y', color: '#1c8a50' },
  { name: 'z', color: '#2a6ee0' },
];
/** As shares of the picture's span: how far the axes' hotspots are, and how far an arrow key moves. */
const REACH = 1 / 10;
const NUDGE = 1 / 50;
/** An axis that shows at less than this share of the longest points too nearly at the camera to be dragged. */
const SHORTEST = 0.15;

export interface Movable {
  /** The element in whose axes it moves. */
  parent: Element;
  anchor: string;
  span: number;
  move: number[];
  onMove(move: number[]): void;
}

export class Handles {
  private readonly origin = new Gizmo(LABEL);
  private readonly tips = AXES.map(() => new Gizmo(LABEL));
  private readonly places = new MutationObserver(() => this.draw());
  private movable?: Movable;
  private drag?: { axis: number; x: number; y: number; along: number[]; start: number[]; reach: number };

  show(movable?: Movable): void {
    this.movable = movable;
    this.places.disconnect();
    if (!movable) {
      for (const gizmo of [this.origin, ...this.tips]) gizmo.hide();
      return;
    }
    const { parent, anchor, span } = movable;
    const hotspots = this.tips.map((tip, axis) =>
      tip.show(parent, { anchor, position: AXES.map((_, at) => (at === axis ? span * REACH : 0)).join(' ') }),
    );
    for (const hotspot of [...hotspots, this.origin.show(parent, { anchor })]) {
      this.places.observe(hotspot, { attributeFilter: ['style'] });
    }
    this.draw();
  }

  private draw(): void {
    const origin = this.origin.element!.getBoundingClientRect();
    const directions = this.tips.map(({ element }) => {
      const { x, y } = element!.getBoundingClientRect();
      return [x - origin.x, y - origin.y];
    });
    const longest = Math.max(...directions.map((along) => Math.hypot(...along)));
    const arrows = AXES.map(({ name, color }, axis) => {
      const along = directions[axis];
      return html`<button
        class="move-handle"
        aria-label="Move along ${name}"
        style="--color: ${color}; --angle: ${Math.atan2(along[1], along[0])}rad"
        ?hidden=${Math.hypot(...along) <= longest * SHORTEST && this.drag?.axis !== axis}
        @pointerdown=${(event: PointerEvent) => this.press(event, axis, along)}
        @pointermove=${(event: PointerEvent) => this.pull(event)}
        @lostpointercapture=${() => (this.drag = undefined)}
        @keydown=${(event: KeyboardEvent) => this.nudge(event, axis)}
      >
        <span>${name}</span>
      </button>`;
    });
    render(arrows, this.origin.element!);
  }

  private press({ currentTarget, pointerId, clientX, clientY }: PointerEvent, axis: number, along: number[]): void {
    (currentTarget as Element).setPointerCapture(pointerId);
    const { move, span } = this.movable!;
    this.drag = { axis, x: clientX, y: clientY, along, start: move, reach: span * REACH };
  }

  private pull({ clientX, clientY }: PointerEvent): void {
    if (!this.drag) return;
    const { axis, x, y, along, start, reach } = this.drag;
    const share = ((clientX - x) * along[0] + (clientY - y) * along[1]) / (along[0] ** 2 + along[1] ** 2);
    this.movable?.onMove(start.with(axis, start[axis] + share * reach));
  }

  private nudge(event: KeyboardEvent, axis: number): void {
    const sign = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    const { move, span } = this.movable!;
    this.movable!.onMove(move.with(axis, move[axis] + sign * span * NUDGE));
  }
}

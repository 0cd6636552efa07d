import { mat4 } from 'gl-matrix';
import {
  CLICK_SLOP,
  identity,
  type LiveScene,
  type Plugin,
  project,
  SceneStyles,
  transformPoint,
} from '../../core/index.ts';
import { axesOf } from './candidates.ts';
import type { Point } from './circle.ts';
import { Marks } from './marks.ts';
import { readingOf } from './reading.ts';
import { type Snap, snapAt } from './snap.ts';

/** How near to a landmark the pointer must be, in CSS pixels. A finger is less exact. */
const REACH = 10;
const TOUCH_REACH = 18;

const CURSOR = '#picture{cursor:crosshair!important}';
const HINTS = ['Click a point', 'Click the other end'];

/** A point that stays on its part. */
interface End extends Snap {
  /** In the axes of that part. */
  local: Point;
}

interface RulerOptions {
  /** Called with the points that are set, whenever the reader changes them. */
  changed?(ends: Snap[]): void;
  /** Whether it says what to do, and shows the distance. */
  hasText?: boolean;
}

/** Lets the reader click two points, which snap to landmarks. It works until it is removed from the scene's plugins. */
export class Ruler implements Plugin {
  private ends: End[] = [];
  /** Where a click would put the next point. */
  private aimed?: End;
  private marks?: Marks;
  private signal!: AbortSignal;
  private pressed?: PointerEvent;
  /** The last move of a pointer that hovers. */
  private hovering?: PointerEvent;
  /** Picks are made in turn, so that quick clicks keep their order. */
  private queue = Promise.resolve();
  private queued = 0;

  constructor(
    private readonly scene: LiveScene,
    private readonly options: RulerOptions,
  ) {}

  get waiting(): boolean {
    return this.queued > 0;
  }

  connect(signal: AbortSignal): void {
    const { pictureBox, element } = this.scene.host;
    const options = { signal, capture: true };
    this.signal = signal;
    this.marks = new Marks(this.scene);
    this.scene.plugins.use(SceneStyles).add(CURSOR);
    pictureBox.addEventListener(
      'pointerdown',
      (event) => (this.pressed = event.isPrimary ? event : undefined),
      options,
    );
    pictureBox.addEventListener('pointermove', (event) => this.move(event), options);
    pictureBox.addEventListener('pointerleave', () => this.hover(), options);
    pictureBox.addEventListener('pointerup', (event) => this.release(event), options);
    // These clicks choose no part.
    element.addEventListener('effect-click', (event) => event.stopImmediatePropagation(), options);
    element.ownerDocument.addEventListener('keydown', (event) => event.key === 'Escape' && this.clear(event), options);
    this.finished();
  }

  dispose(): void {
    this.marks!.remove();
    this.scene.plugins.use(SceneStyles).remove(CURSOR);
  }

  /** Items do not outlast a rebuild. A measurement ends when one of its parts goes. */
  rebuilt(): void {
    const shown = this.scene.items.filter(({ listedPresence }) => listedPresence !== 'gone');
    this.aimed = undefined;
    for (const end of this.ends) {
      const item = shown.find(({ part, placement }) => part === end.item.part && placement.node === end.node);
      if (!item) return this.setEnds([]);
      end.item = item;
    }
  }

  finished(): void {
    const { scene, ends, aimed } = this;
    const points = aimed ? [...ends, aimed] : ends;
    for (const end of points) end.position = transformPoint(axesOf(end.item), end.local) as Point;
    const marks = points.map(({ position, kind }) => ({ at: project(scene, position)!, kind })).filter(({ at }) => at);
    const [from, to] = points;
    const line = to && marks.length === points.length ? [marks[0].at, marks[1].at] : undefined;
    const text = line ? readingOf(scene, from.item.placement, from.position, to.position) : (HINTS[ends.length] ?? '');
    this.marks?.show(marks, line, this.options.hasText ? text : '');
  }

  private move(event: PointerEvent): void {
    const { pressed } = this;
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > CLICK_SLOP) {
      this.pressed = undefined;
    }
    this.hover(event.buttons ? undefined : event);
  }

  private hover(event?: PointerEvent): void {
    this.hovering = event;
    // Of the moves that come while a pick is under way, only the last is looked at.
    this.inTurn(async () => {
      if (event !== this.hovering) return;
      this.aimed = event && (await this.snap(event));
    });
  }

  private release(event: PointerEvent): void {
    const isClick = this.pressed && !event.button;
    this.pressed = undefined;
    if (!isClick) return;
    this.inTurn(async () => {
      const end = await this.snap(event);
      this.aimed = undefined;
      if (end) this.setEnds(this.ends.length === 1 ? [this.ends[0], end] : [end]);
    });
  }

  private clear(event: Event): void {
    if (!this.ends.length) return;
    event.preventDefault();
    this.setEnds([]);
    this.finished();
  }

  private setEnds(ends: End[]): void {
    this.ends = ends;
    this.options.changed?.(ends);
  }

  private async snap(event: PointerEvent): Promise<End | undefined> {
    const snap = await snapAt(this.scene, event, event.pointerType === 'touch' ? TOUCH_REACH : REACH, this.signal);
    const toLocal = snap && mat4.invert(identity(), axesOf(snap.item));
    return toLocal ? { ...snap, local: transformPoint(toLocal, snap.position) as Point } : undefined;
  }

  private inTurn(work: () => Promise<void>): void {
    const { signal } = this;
    this.queued++;
    this.queue = this.queue
      .then(() => (signal.aborted ? undefined : work()))
      .catch((error) => (signal.aborted ? undefined : reportError(error)))
      .then(() => {
        this.queued--;
        if (!signal.aborted) this.finished();
        this.scene.recheck();
      });
  }
}

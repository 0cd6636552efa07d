import {
  addStyles,
  cssSize,
  inPageOrder,
  Latest,
  type LiveScene,
  type Plugin,
  type Rect,
  rectAround,
  type Segment,
  union,
} from '../../core/index.ts';
import { captionRect } from './caption.ts';
import { Columns } from './columns.ts';
import { KeepOut } from './keep-out.ts';
import type { Labelled, Sheet } from './label.ts';
import { chooseAxis, type Obstacles } from './leaders.ts';
import { LabelRoom } from './room.ts';

const STYLES = 'slot{isolation:isolate}@media print{:host,slot{container-type:size}}';

/** Leader lines keep this far from other text, in CSS pixels. */
const CLEARANCE = 5;
/** A scene's size in CSS pixels varies by this much as it is rounded to one resolution or another. */
const ROUNDING = 3;

/**
 * The work that a change can call for, in the order in which it is done.
 * - `bind`: members look for their parts. Then `plan`.
 * - `plan`: the labels' size, and columns or rows, are chosen, and the camera is asked for room.
 * - `glide`: the camera eases into that room, instead of jumping.
 * - `assign`: labels are given sides, once a step has arrived and their points are known. Until the next time, they keep
 *   those and only follow their points.
 */
type Task = 'bind' | 'plan' | 'glide' | 'assign';

/** Places all the labels of a scene. The page is measured only when they change, never in an ordinary frame. */
export class Board implements Plugin {
  readonly members = new Map<Element, Labelled>();
  /** The members that have something to show, in the page's order. */
  present: Labelled[] = [];
  readonly columns = new Columns();
  private readonly keepOut = new KeepOut();
  private readonly room: LabelRoom;
  private readonly sheet: Sheet = { size: [0, 0], isPrinting: false };
  private readonly sizes = new ResizeObserver(() => this.flush());
  private readonly due = new Set<Task>(['bind']);
  // What each decision was last made for.
  private readonly margins = new Latest();
  private readonly view = new Latest();
  private readonly step = new Latest();
  private readonly geometry = new Latest();
  private readonly markup = new Latest();
  /** Whether a step, and whether anything at all, eased in the frame before. */
  private readonly before = { isTransitioning: false, easing: false };

  constructor(private readonly scene: LiveScene) {
    this.room = new LabelRoom(scene, this.columns, this.keepOut);
    addStyles(scene, STYLES);
  }

  connect(signal: AbortSignal): void {
    const print = ({ type }: Event) => {
      this.sheet.isPrinting = type === 'beforeprint';
      if (!this.due.has('bind')) this.place(true);
    };
    for (const type of ['beforeprint', 'afterprint']) {
      this.scene.host.element.ownerDocument.defaultView?.addEventListener(type, print, { signal });
    }
  }

  get waiting(): boolean {
    const { scene, columns, due } = this;
    return (columns.isGliding || this.isPending || due.has('plan')) && scene.visible && scene.isDrawable;
  }

  add(element: Element, member: Labelled): void {
    this.members.set(element, member);
    this.sizes.observe(element, { box: 'border-box' });
    this.rebuilt();
  }

  delete(element: Element): void {
    const member = this.members.get(element);
    member?.label.hide();
    // A scene that gets no frames would keep it, and with it its model.
    this.present = this.present.filter((each) => each !== member);
    if (member && this.room.leaders.delete(member.label) && !this.room.leaders.size) this.columns.clear();
    this.members.delete(element);
    this.sizes.unobserve(element);
    this.rebuilt();
  }

  /** Reads the labels' sizes from the page. */
  flush(): void {
    if (this.present.filter(({ label }) => label.measure()).length) this.request('plan');
  }

  overlays(): Element[] {
    return [...this.members].flatMap(([element, { label }]) => (label.isShown ? element : []));
  }

  rebuilt(): void {
    this.due.add('bind');
  }

  placed(): void {
    const { scene, sheet, due, before } = this;
    const { top, bottom } = scene.framing.margins;
    const { cameraOrbit, cameraTarget, fov, projection, autoRotate, step } = scene.values;
    const size = cssSize(scene);
    if (Math.abs(size[0] - sheet.size[0]) + Math.abs(size[1] - sheet.size[1]) > ROUNDING) due.add('plan').add('assign');
    sheet.size = size;
    if (this.step.update(step)) due.add('assign');
    if (this.margins.update(`${top} ${bottom}`)) due.add('plan');
    const isOtherView = this.view.update(`${cameraOrbit} ${cameraTarget} ${fov} ${projection} ${autoRotate}`);

    if (due.delete('bind')) this.bind();
    if (due.delete('plan')) {
      // A step, or a movement that has ended, may have left a shape that needs other room.
      const glides = due.delete('glide') || (before.isTransitioning && !scene.isTransitioning);
      this.geometry.update(scene.revision);
      if (this.room.plan(this.present, glides)) due.add('assign');
      sheet.caption = captionRect(scene);
    } else if (isOtherView) this.room.reserve(false);
    before.isTransitioning = scene.isTransitioning;
  }

  finished(drawn: boolean): void {
    const { scene, due } = this;
    if (!drawn || due.has('bind')) return;
    this.place(!scene.visible);
    // The camera would pump if it followed parts while they move.
    if (scene.moving || !this.present.length) return;
    if (this.room.leaders.size && this.geometry.update(scene.revision)) this.request('plan', 'glide');
    // At rest, the layout depends on the markup alone, and not on the edits or the views that led to it.
    if (!due.has('assign') && this.markup.update(this.markupKey) && !scene.camera.isAway)
      this.request('plan', 'glide', 'assign');
  }

  private request(...tasks: Task[]): void {
    for (const task of tasks) this.due.add(task);
    this.scene.redraw();
  }

  private get isPending(): boolean {
    return this.present.some(({ label }) => label.isPending);
  }

  /** All that the choice of sides depends on. Nothing while the reader has the camera, or the picture moves. */
  private get markupKey(): string | undefined {
    const { camera, framing, moving } = this.scene;
    if (camera.isAway || moving) return undefined;
    // An animation that scrolling drives rests between its frames, and its labels must keep their sides.
    const members = this.present.map(
      ({ label, layoutKey }) => `${label.size.join()} ${framing.sweep ? '' : layoutKey}`,
    );
    const { azimuth, elevation } = camera.home;
    return `${azimuth} ${elevation} ${this.scene.values.cameraOrbit} ${this.room.rect.join()} ${members.join()}`;
  }

  private bind(): void {
    const before = new Set(this.present);
    this.present = [];
    for (const member of this.members.values()) {
      if (member.bind()) this.present.push(member);
      else member.label.hide();
    }
    this.present.sort((a, b) => inPageOrder(a.label.element, b.label.element));
    for (const { label } of this.present.filter((member) => !before.has(member))) {
      label.measure();
      this.due.add('assign');
    }
    this.due.add('plan');
  }

  /** Has each member follow its point. Returns what leader labels keep out of, and what their lines should miss. */
  private track(room: Rect): [model: Rect, obstacles: Obstacles] {
    const { sheet, present } = this;
    for (const member of present) member.track(sheet, room);
    let model: Rect = this.room.leaders.size ? this.keepOut.rectOf(this.scene) : room;
    const obstacles: Obstacles = { boxes: sheet.caption ? [sheet.caption] : [], lines: [] };
    for (const { hasLeader, label } of present) {
      if (hasLeader && !label.side) label.hide();
      if (hasLeader || !label.isInView || !label.size[0]) continue;
      obstacles.boxes.push(rectAround(label.point, label.size, CLEARANCE));
      if (label.ends.length) obstacles.lines.push(label.ends as Segment);
      model = [rectAround(label.point, label.size), ...label.ends.map((end): Rect => [...end, ...end])].reduce(
        union,
        model,
      );
    }
    return [model, obstacles];
  }

  private assignSides(): void {
    const { scene, columns } = this;
    const { rect, leaders } = this.room;
    for (const member of this.present) member.forgetLayout();
    const [model, obstacles] = this.track(rect);
    if (scene.values.cameraPosition) columns.across = chooseAxis([...leaders], rect, model);
    columns.assignSides([...leaders], model, rect, obstacles);
    this.markup.update(this.markupKey);
    if (columns.leftOut) {
      scene.host.warn(
        `has no room for ${columns.leftOut} of its ${leaders.size} leader labels. Make it larger, shorten their text, ` +
          'or share them out among steps.',
      );
    }
  }

  /** `atOnce` is for a picture that no further frame will follow, so nothing glides or waits. */
  private place(atOnce: boolean): void {
    const { scene, sheet, columns, due, before } = this;
    const { rect, leaders } = this.room;
    const [model, obstacles] = this.track(columns.roomWithin(rect));
    // Sides are chosen for the view that a step arrives at, so new labels wait for it, and for their points.
    const hasArrived = atOnce || !(scene.isTransitioning || this.isPending);
    // In a scene that never rests, labels catch up whenever the reader lets go.
    const isMoving = scene.moving && (scene.easing || !before.easing);
    before.easing = scene.easing;
    columns.follow(leaders, model, rect, obstacles, !atOnce && (!hasArrived || isMoving));
    if (hasArrived && due.delete('assign')) {
      this.assignSides();
      // The lanes have changed the room that is left for dimensions.
      return this.place(atOnce);
    }
    // Sides that could not wait for their points are chosen again.
    if (atOnce && this.isPending) due.add('assign');
    columns.show(sheet, atOnce ? Infinity : scene.clock.realStep, !atOnce, !atOnce && scene.moving);
    if (columns.isGliding) scene.redraw();
  }
}

import type { ReactiveController, ReactiveElement } from 'lit';
import { cached } from '../../util/cached.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { inPageOrder } from '../../dom/page-order.ts';
import { adoptStyles, styles } from '../../dom/scene-styles.ts';
import { Columns } from './columns.ts';
import { expectedSize, KeepOut } from './keep-out.ts';
import type { Label, Sheet } from './label.ts';
import { chooseAxis, marginFor, type Pair, type Rect, STANDOFF } from './leaders.ts';
import { cssSize, includePoint } from './projection.ts';

styles.push('slot{isolation:isolate}@media print{:host,slot{container-type:size}}');

/** An element that has a label. */
export interface Labelled {
  readonly label: Label;
  /** Whether the board places it, beside the model. */
  readonly hasLeader: boolean;
  /** The room that it needs all around the model, in CSS pixels. */
  readonly margin: number;
  /** Looks for what it refers to, and returns whether that is there. */
  bind(): boolean;
  /**
   * Sets its label's `point` and `isInView` for this frame. Without a leader, it shows or hides the label too. `room`
   * is what the leader labels leave free.
   */
  track(sheet: Sheet, room: Rect): void;
}

/** Labels keep this far from the scene's edge. */
const PADDING = 6;
/** Labels never take more than this share of the picture from each side of the model. */
const WIDEST_MARGIN = 0.3;
/** Nor dimensions more than this share of its shorter side, or a phone would have little left for the model. */
const WIDEST_SURROUND = 0.08;

/** Places all the labels of a scene. The page is measured only when they change, never in an ordinary frame. */
export class Board implements Behavior, ReactiveController {
  readonly members = new Map<Element, Labelled>();
  /** The members that have something to show, in the page's order. */
  present: Labelled[] = [];
  private readonly scene: LiveScene;
  private readonly columns = new Columns();
  private readonly keepOut = new KeepOut();
  private readonly sheet: Sheet = { size: [0, 0], isPrinting: false };
  private readonly sizes = new ResizeObserver((entries) => this.resized(entries));
  private listeners?: AbortController;
  private leaders = new Set<Label>();
  private isBound = false;
  private isPlanned = false;
  /** Whether a step was being eased into in the last frame. */
  private wasEasing = false;
  /** The scene's size and step when sides were last chosen. */
  private seatedFor = '';

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.behaviors.add(this);
    (scene.host.element as ReactiveElement).addController(this);
    adoptStyles(scene);
  }

  hostConnected(): void {
    const { signal } = (this.listeners = new AbortController());
    const print = ({ type }: Event) => {
      this.sheet.isPrinting = type === 'beforeprint';
      if (this.isBound) this.place(true);
    };
    for (const type of ['beforeprint', 'afterprint']) {
      this.scene.host.element.ownerDocument.defaultView?.addEventListener(type, print, { signal });
    }
  }

  hostDisconnected(): void {
    this.listeners?.abort();
  }

  get waiting(): boolean {
    return (this.columns.isGliding || this.isPending) && this.scene.visible && this.scene.isDrawable;
  }

  add(element: Element, member: Labelled): void {
    this.members.set(element, member);
    this.sizes.observe(element, { box: 'border-box' });
    this.rebuilt();
  }

  delete(element: Element): void {
    this.members.get(element)?.label.hide();
    this.members.delete(element);
    this.sizes.unobserve(element);
    this.rebuilt();
  }

  rebuilt(): void {
    this.isBound = false;
  }

  placed(): void {
    const { scene, sheet } = this;
    if (!this.isBound) this.bind();
    const size = cssSize(scene);
    // Rounding differs from one resolution to the next.
    if (Math.abs(size[0] - sheet.size[0]) + Math.abs(size[1] - sheet.size[1]) > 3) {
      this.isPlanned = false;
      this.seatedFor = '';
    }
    sheet.size = size;
    if (!this.isPlanned) this.plan();
    this.wasEasing = !!scene.transition?.easing;
  }

  finished(drawn: boolean): void {
    if (drawn && this.isBound) this.place(!this.scene.visible);
  }

  private get isPending(): boolean {
    return this.present.some(({ label }) => label.isPending);
  }

  private get room(): Rect {
    const { top, bottom } = this.scene.framing.margins;
    const [width, height] = this.sheet.size;
    return [PADDING, top + PADDING, width - PADDING, Math.max(height - bottom - PADDING, top + PADDING + 1)];
  }

  private bind(): void {
    const before = new Set(this.present);
    this.present = [];
    for (const member of this.members.values()) {
      if (member.bind()) this.present.push(member);
      else member.label.hide();
    }
    this.present.sort((a, b) => inPageOrder(a.label.element, b.label.element));
    for (const member of this.present) if (!before.has(member)) member.label.measure();
    this.isBound = true;
    this.isPlanned = false;
  }

  private resized(entries: ResizeObserverEntry[]): void {
    for (const { target } of entries) {
      const { label } = this.members.get(target)!;
      const [width, height] = label.size;
      label.measure();
      if (width === label.size[0] && height === label.size[1]) continue;
      this.isPlanned = false;
      this.scene.redraw();
    }
  }

  /** Chooses between columns and rows, and has the automatic camera leave room for them. */
  private plan(): void {
    const { scene, columns, room } = this;
    // The page's CSS may have taken some away.
    const displayed = this.present.filter(({ label }) => label.size[0]);
    const leaders = displayed.filter(({ hasLeader }) => hasLeader).map(({ label }) => label);
    const most = Math.min(...this.sheet.size) * WIDEST_SURROUND;
    const around = Math.max(0, ...displayed.map(({ margin }) => Math.min(margin, most)));
    const margins: Pair = [around, around];
    this.leaders = new Set(leaders);
    this.isPlanned = true;
    if (leaders.length && !scene.values.cameraPosition) {
      const across = chooseAxis(leaders, room, expectedSize(scene), Infinity);
      if (across !== columns.across) for (const label of leaders) label.side = 0;
      columns.across = across;
      // The gap between the model and its labels is part of a dimension's room.
      margins[across] = marginFor(leaders, across, room) + PADDING + Math.max(around - STANDOFF, 0);
    }
    const before = scene.framing.margins.labels;
    scene.framing.margins.labels = margins.map((margin, axis) =>
      Math.min(margin, this.sheet.size[axis] * WIDEST_MARGIN),
    );
    // A step's parts may have moved into a shape that wants rows instead of columns.
    const hasJustArrived = this.wasEasing && !scene.transition?.easing;
    if (hasJustArrived && before.join() !== scene.framing.margins.labels.join()) scene.camera.glide(false);
    scene.reaim();
  }

  /** `atOnce` is for a picture that no further frame will follow, so nothing glides or waits. */
  private place(atOnce: boolean): void {
    const { scene, sheet, columns, leaders, room } = this;
    const inner = columns.roomWithin(room);
    for (const member of this.present) member.track(sheet, inner);

    const model = this.keepOut.rectOf(scene);
    for (const { hasLeader, label } of this.present) {
      if (hasLeader && !label.side) label.hide();
      if (hasLeader || !label.isInView || !label.size[0]) continue;
      includePoint(model, label.point, label.size);
      for (const end of label.ends) includePoint(model, end);
    }
    // Sides are chosen for the view that a step arrives at, so new labels wait for it, and for their points.
    const hasArrived = atOnce || !(scene.transition?.easing || this.isPending);
    const occasion = `step ${scene.values.step}`;
    columns.follow(leaders, model, room, atOnce || (hasArrived && !(scene.animated && scene.clock.running)));
    if (hasArrived && (this.seatedFor !== occasion || [...leaders].some((label) => !label.side))) {
      if (scene.values.cameraPosition) {
        columns.across = chooseAxis([...leaders], room, [model[2] - model[0], model[3] - model[1]], 1);
      }
      columns.seat([...leaders], model, room);
      this.seatedFor = occasion;
      // The lanes have changed the room that is left for dimensions.
      return this.place(atOnce);
    }
    columns.show(sheet, atOnce ? Infinity : scene.clock.realStep, !atOnce, !atOnce && scene.moving);
    if (columns.isGliding) scene.redraw();
  }
}

const boards = new WeakMap<LiveScene, Board>();

export const boardOf = (scene: LiveScene): Board => cached(boards, scene, () => new Board(scene));

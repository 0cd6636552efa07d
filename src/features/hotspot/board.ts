import type { Plugin } from '../../runtime/plugin.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { inPageOrder } from '../../dom/page-order.ts';
import { addStyles } from '../../dom/scene-styles.ts';
import { Columns } from './columns.ts';
import { chooseLayout, fit, type Subject } from './fit.ts';
import { KeepOut } from './keep-out.ts';
import type { Label, Sheet } from './label.ts';
import { chooseAxis } from './leaders.ts';
import type { Rect } from './plane.ts';
import type { Obstacles, Segment } from './obstacles.ts';
import { cssSize, includePoint } from './projection.ts';

const STYLES = 'slot{isolation:isolate}@media print{:host,slot{container-type:size}}';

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
/** Dimensions take at most this share of the picture's shorter side, or a phone would have little left for the model. */
const WIDEST_SURROUND = 0.08;
/** In a scene that is narrower than this, labels are smaller. */
const NARROW = 480;
/** Leader lines keep this far from other text. */
const BERTH = 5;

/** Places all the labels of a scene. The page is measured only when they change, never in an ordinary frame. */
export class Board implements Plugin {
  readonly members = new Map<Element, Labelled>();
  /** The members that have something to show, in the page's order. */
  present: Labelled[] = [];
  private readonly columns = new Columns();
  private readonly keepOut = new KeepOut();
  private readonly sheet: Sheet = { size: [0, 0], isPrinting: false };
  private readonly sizes = new ResizeObserver((entries) => this.resized(entries));
  private leaders = new Set<Label>();
  private isBound = false;
  private isPlanned = false;
  /** The room that a caption and buttons took then. */
  private plannedFor = '';
  /** The camera's attributes and the scene's revision when room was last made. */
  private view = '';
  private revision = -1;
  /** Whether the camera has yet to hear of that. */
  private hasNewRoom = false;
  /** The room that dimensions need on every side. */
  private around = 0;
  /** Whether a step was being eased into in the last frame. */
  private wasEasing = false;
  /** Whether anything at all eased in the last frame that was drawn. */
  private wasStirred = false;
  /** The scene's size and step when sides were last chosen. */
  private seatedFor = '';

  constructor(private readonly scene: LiveScene) {
    addStyles(scene, STYLES);
  }

  connect(signal: AbortSignal): void {
    const print = ({ type }: Event) => {
      this.sheet.isPrinting = type === 'beforeprint';
      if (this.isBound) this.place(true);
    };
    for (const type of ['beforeprint', 'afterprint']) {
      this.scene.host.element.ownerDocument.defaultView?.addEventListener(type, print, { signal });
    }
  }

  get waiting(): boolean {
    return (this.columns.isGliding || this.isPending || this.hasNewRoom) && this.scene.visible && this.scene.isDrawable;
  }

  /** Whether all the leader labels stand above the model, which leaves dimensions the room below it. */
  get isOneRow(): boolean {
    return this.columns.isOneRow;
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
    if (member && this.leaders.delete(member.label) && !this.leaders.size) this.columns.clear();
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
    const { top, bottom } = scene.framing.margins;
    const { cameraOrbit, fov, projection, autoRotate } = scene.values;
    const hasOtherRoom = this.plannedFor !== (this.plannedFor = `${top} ${bottom}`);
    const hasOtherView = this.view !== (this.view = `${cameraOrbit} ${fov} ${projection} ${autoRotate}`);
    if (!this.isPlanned || hasOtherRoom) this.plan();
    else if (hasOtherView) this.makeRoom(false);
    this.hasNewRoom = false;
    this.wasEasing = scene.isTransitioning;
  }

  finished(drawn: boolean): void {
    const { scene } = this;
    if (!drawn || !this.isBound) return;
    this.place(!scene.visible);
    // The camera would pump if it followed parts while they move.
    if (this.leaders.size && !scene.moving && this.revision !== scene.revision) this.makeRoom(true);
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
    const fresh = this.present.filter((member) => !before.has(member));
    for (const { label } of fresh) label.measure();
    // Sides are chosen with the dimensions in mind, whichever script came first.
    if (fresh.some(({ margin }) => margin)) this.seatedFor = '';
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

  private get subject(): Subject {
    const { scene, room, around } = this;
    return { labels: [...this.leaders], scene, outline: this.keepOut.outlineOf(scene), room, around };
  }

  /** Whether the automatic camera has leader labels to leave room for. */
  private get needsRoom(): boolean {
    return this.leaders.size > 0 && !this.scene.values.cameraPosition;
  }

  /** Chooses between columns and rows, and makes room for them. */
  private plan(): void {
    const { scene, columns, sheet } = this;
    const isNarrow = sheet.size[0] < NARROW;
    const redressed = this.present.filter(({ label }) => label.setCompact(isNarrow));
    for (const { label } of redressed) label.measure();
    // The page's CSS may have taken some away.
    const displayed = this.present.filter(({ label }) => label.size[0]);
    const most = Math.min(...sheet.size) * WIDEST_SURROUND;
    this.around = Math.max(0, ...displayed.map(({ margin }) => Math.min(margin, most)));
    this.leaders = new Set(displayed.filter(({ hasLeader }) => hasLeader).map(({ label }) => label));
    this.isPlanned = true;
    const { across, isOneRow } = this.needsRoom
      ? chooseLayout(this.subject, isNarrow)
      : { across: columns.across, isOneRow: false };
    if (across !== columns.across || isOneRow !== columns.isOneRow) for (const label of this.leaders) label.side = 0;
    Object.assign(columns, { across, isOneRow });
    // A step's parts may have moved into a shape that needs other room.
    this.makeRoom(this.wasEasing && !scene.isTransitioning);
    scene.reaim();
  }

  /** Has the automatic camera leave room for the labels as they are laid out. */
  private makeRoom(glides: boolean): void {
    const { scene, around } = this;
    const labels = this.needsRoom ? fit(this.subject, this.columns).margins : [around, around, 0];
    const distanceFrom = this.needsRoom
      ? (angles: number[], target: number[] | null) => fit(this.subject, this.columns, angles, target).distance
      : undefined;
    this.revision = scene.revision;
    if (!scene.framing.reserve(this, { labels, distanceFrom })) return;
    this.hasNewRoom = true;
    if (glides) scene.camera.glide(false);
  }

  /** `atOnce` is for a picture that no further frame will follow, so nothing glides or waits. */
  private place(atOnce: boolean): void {
    const { scene, sheet, columns, leaders, room } = this;
    const inner = columns.roomWithin(room);
    for (const member of this.present) member.track(sheet, inner);
    if (!leaders.size) return columns.clear();

    const model = this.keepOut.rectOf(scene);
    const obstacles: Obstacles = { boxes: [], lines: [] };
    for (const { hasLeader, label } of this.present) {
      if (hasLeader && !label.side) label.hide();
      if (hasLeader || !label.isInView || !label.size[0]) continue;
      const box: Rect = [...label.point, ...label.point];
      includePoint(box, label.point, [label.size[0] + 2 * BERTH, label.size[1] + 2 * BERTH]);
      obstacles.boxes.push(box);
      if (label.ends.length) obstacles.lines.push(label.ends as Segment);
      includePoint(model, label.point, label.size);
      for (const end of label.ends) includePoint(model, end);
    }
    // Sides are chosen for the view that a step arrives at, so new labels wait for it, and for their points.
    const hasArrived = atOnce || !(scene.isTransitioning || this.isPending);
    const occasion = `step ${scene.values.step}`;
    // In a scene that never rests, labels catch up whenever the reader lets go.
    const hasCalmed = this.wasStirred !== (this.wasStirred = scene.easing) && !scene.easing;
    columns.follow(leaders, model, room, obstacles, !atOnce && (!hasArrived || (scene.moving && !hasCalmed)));
    if (hasArrived && (this.seatedFor !== occasion || [...leaders].some((label) => !label.side))) {
      if (scene.values.cameraPosition) columns.across = chooseAxis([...leaders], room, model);
      columns.seat([...leaders], model, room, obstacles);
      this.seatedFor = occasion;
      // The lanes have changed the room that is left for dimensions.
      return this.place(atOnce);
    }
    // Sides that could not wait for their points are chosen again.
    if (atOnce && this.isPending) this.seatedFor = '';
    columns.show(sheet, atOnce ? Infinity : scene.clock.realStep, !atOnce, !atOnce && scene.moving);
    if (columns.isGliding) scene.redraw();
  }
}

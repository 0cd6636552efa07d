import {
  checkSelectors,
  type DrawMaker,
  idOf,
  Inventory,
  type Item,
  itemsOf,
  type LiveScene,
  Loader,
  parseColor,
  type Plugin,
  type Row,
  rowsOfStep,
  type SceneNode,
  type StagedPasses,
  type ToolElement,
  ViewportController,
} from '../../core/index.ts';
import { type Balloon, Balloons, MOST_BALLOONS } from './balloons.ts';
import { Highlight } from './highlight.ts';
import { type NumberedList, StepParts } from './step-parts.ts';

/** What the scene's side of a parts list needs from the page's side. */
export interface ListView {
  readonly element: ToolElement;
  /** The scene's rows have changed. */
  rowsChanged(): void;
  /** The reader is on another part or balloon. */
  pointerMoved(): void;
  /** The reader has clicked a part of the row with this number. */
  reveal(number: number): void;
  /** Leaves the table out of the printing that is under way. */
  omitFromPrint(): void;
}

/** A parts list's place in its scene: it works the rows out, lights one of them, and keeps the balloons. */
export class SceneLink implements Plugin, NumberedList {
  /** Every row, and those that the list shows. */
  all: Row[] = [];
  shown: Row[] = [];
  /** True until the frame in which new balloons find their parts. */
  waiting = false;
  private readonly inventory = new Inventory();
  private readonly highlight = new Highlight();
  private numbers?: Map<Item, number>;
  private litNumber?: number;
  private balloons?: Balloons;
  private balloonsAreStale = false;

  /** With no `scope`, it is for the whole scene. */
  constructor(
    readonly scene: LiveScene,
    readonly scope: SceneNode | undefined,
    private readonly view: ListView,
  ) {}

  /** The number of the row whose part or balloon the reader is on. */
  get pointedAt(): number | undefined {
    const { pointer, keyboard } = this.scene.hover.hits;
    return this.balloons?.pointedAt ?? this.numberOf((pointer ?? keyboard)?.item);
  }

  get followsSteps(): boolean {
    return !!this.view.element.values.thisStep;
  }

  connect(signal: AbortSignal): void {
    const { scene, view } = this;
    scene.plugins.use(StepParts).lists.add(this);
    this.balloonsAreStale = true;
    const listen = (type: string, listener: () => void) =>
      scene.host.element.addEventListener(type, listener, { signal, capture: true });
    for (const type of ['effect-enter', 'effect-leave']) listen(type, () => view.pointerMoved());
    for (const type of ['effect-load', 'effect-step']) listen(type, () => queueMicrotask(() => this.buildUnseen()));
    listen('effect-click', () => this.pointedAt && view.reveal(this.pointedAt));
  }

  dispose(): void {
    this.scene.plugins.use(StepParts).lists.delete(this);
    this.scene.framing.reserve(this);
    this.balloons?.show([]);
  }

  printedInBooklet(): void {
    if (this.followsSteps) this.view.omitFromPrint();
  }

  /** The list is on screen, where its scene may not be. */
  demand(): void {
    this.scene.plugins.use(ViewportController).allowLoading();
    this.buildUnseen();
  }

  beforeBuild(): void {
    const { scene, scope, view } = this;
    const { parts, together } = view.element.values as Record<string, string | null>;
    const nodes = scene.nodes.slice(scope?.index, scope?.end);
    if (parts) checkSelectors(view.element, 'parts', parts, nodes);
    if (together) checkSelectors(view.element, 'together', together, nodes);
    this.all = this.inventory.rowsOf(scene, { scope, parts, together });
    this.shown = this.followsSteps ? rowsOfStep(scene, this.all) : this.all;
    this.highlight.row = this.shown.find(({ number }) => number === this.litNumber);
    this.numbers = undefined;
    this.balloonsAreStale = true;
    view.rowsChanged();
  }

  addPasses(maker: DrawMaker): StagedPasses | undefined {
    return this.shown.length ? this.highlight.passesFor(maker, this.shown) : undefined;
  }

  /** Which of several like parts gets the balloon depends on the view, so it waits until the camera has been aimed. */
  finished(drawn: boolean): void {
    this.waiting = false;
    if (!drawn || !this.balloons || !this.balloonsAreStale) return;
    this.balloonsAreStale = false;
    const leftOut = this.balloons.show(this.view.element.values.balloons ? this.shown : []);
    this.waiting = true;
    this.scene.redraw();
    if (leftOut)
      this.view.element.warn(
        `has balloons for only ${MOST_BALLOONS} rows. Narrow it with parts, together or this-step.`,
      );
  }

  /** An export runs its own frames. */
  flush(): void {
    this.waiting = false;
  }

  useBalloons(load: () => Promise<() => Balloon>): void {
    const { scene, view } = this;
    if (this.balloons) return;
    // The loader fetches one script of a name at a time, and a scene may have several lists.
    void scene.plugins.use(Loader).fetch({ name: `balloons ${idOf(this)}`, load }, (create) => {
      this.balloons ??= new Balloons(scene, create, () => view.pointerMoved());
      this.balloonsAreStale = true;
      scene.redraw();
    });
  }

  light(number: number | undefined, color: string): void {
    const { highlight } = this;
    const row = this.shown.find((each) => each.number === number);
    this.litNumber = number;
    this.balloons?.light(number, color);
    if (row === highlight.row) return;
    highlight.row = row;
    highlight.color.set(parseColor(color) ?? []);
    this.scene.redraw();
  }

  private numberOf(item?: Item): number | undefined {
    if (!item) return undefined;
    this.numbers ??= new Map(this.shown.flatMap((row) => itemsOf(row).map((each) => [each, row.number])));
    return this.numbers.get(item);
  }

  /** A scene that is off screen gets no frames, in which it would list its items. */
  private buildUnseen(): void {
    const { scene } = this;
    if (scene.visible || !scene.loads) return;
    scene.load();
    scene.build();
  }
}

import type { Values } from '../effect/effect.ts';
import { currentGpu, hasWebGl, isContextDue } from '../gl/context.ts';
import { DataTexture } from '../gl/data-texture.ts';
import { DrawList } from '../render/draw-list.ts';
import { GpuRefs } from '../render/gpu-refs.ts';
import { Output, type Viewport } from '../render/render-pass.ts';
import type { Asset, Preview } from '../scene/asset.ts';
import { attempt } from '../scene/failures.ts';
import { isPlaceholder } from '../scene/meshes.ts';
import type { NodeHost, NodeOwner, SceneNode } from '../scene/node.ts';
import type { Placement } from '../scene/placement.ts';
import { Scene } from '../scene/scene.ts';
import { calmQuery } from '../util/calm.ts';
import { checkList } from './checks.ts';
import type { Driver } from './driver.ts';
import type { SceneHost } from './host.ts';
import { Hover } from './hover.ts';
import { Plugins } from './plugins.ts';
import { pageDriver, type Scheduled } from './scheduler.ts';

const isUnderWay = ({ state }: Asset) => state === 'loading';
const isFading = ({ player }: Placement) => player!.fading;
const isPlaying = ({ player }: Placement) => player!.moving;
const mayAnimate = ({ effect }: SceneNode) => !!effect?.animated;

/** An effect whose meshes are all hidden, or could not be loaded, has nothing to move. */
const animates = (node: SceneNode) =>
  attempt(node, node.effect!.animated, node.values) &&
  (node.firstItem < node.endItem || node.effect!.passes?.some(({ screen }) => screen));

/** A scene in a page: it follows its elements, asks for frames when it must, and keeps a draw list in step. */
export class LiveScene extends Scene implements NodeOwner, Scheduled {
  readonly hover = new Hover(this, () => this.redraw());
  readonly plugins = new Plugins<LiveScene>(this);
  readonly backgroundTasks = new Set<() => void>();
  readonly viewport: Viewport = { x: 0, y: 0, width: 0, height: 0, pixelRatio: 1 };
  /** The files of the nodes that are shown. */
  assets: Asset[] = [];
  list?: DrawList;
  /** Set it with `drive()`. */
  driver: Driver<LiveScene> = pageDriver;
  /** Whether it may fetch its files, which a lazy scene does only once it has come near the screen. */
  loads = false;
  /** Whether the reader has stopped its clock, or wants no motion. Set it with `stopClock()`. */
  stopped = false;
  /** Whether anything in it moves with the clock. */
  animated = false;
  /** Whether that is so of an effect's shader. */
  effectsAnimate = false;
  /** Whether an ease or a glide is under way. */
  easing = false;
  /** Whether the frame just drawn is followed by another at once. */
  moving = false;
  /** True until it has something to show. Drawing empty frames would only delay its shaders' compilation. */
  isBlank = true;
  frameRequested = false;
  /** Whether its frame is deferred, and its last picture kept, until the GPU is ready for a new draw list. */
  isDeferred = false;
  /** Goes up whenever the picture may change. */
  pictureRevision = 0;

  private readonly dataTexture = new DataTexture();
  /** Elements with a colour, such as `var(--accent)`, that is yet to be looked up in the page's styles. */
  private readonly staleColors = new Set<Pick<NodeHost, 'readProbes'>>();
  private readonly calm = calmQuery();
  private waiters: (() => void)[] = [];
  private isOnScreen = false;
  /** Added to the driver's time, so that `clock.now` runs on when the driver changes. */
  private timeOffset = 0;
  private treeIsStale = true;
  private listIsNew = false;
  private aimIsStale = true;
  private updating = false;
  private drawn = false;

  constructor(
    readonly host: SceneHost,
    values: Values,
  ) {
    super(values);
  }

  /** Whether anyone sees it: on screen, or through a driver that has taken it over. */
  get visible(): boolean {
    return this.driver === pageDriver ? this.isOnScreen : !this.driver.skipsEases;
  }

  /** Whether eases and glides jump to their end: nobody sees them, or the page's reader wants no motion. */
  get skipsEases(): boolean {
    return !this.visible || (this.driver === pageDriver && this.calm.matches);
  }

  /** Whether it is easing from one state to another, as between two steps. */
  get isTransitioning(): boolean {
    return this.plugins.any('transitioning');
  }

  get width(): number {
    return this.viewport.width;
  }

  get height(): number {
    return this.viewport.height;
  }

  get isAwaited(): boolean {
    return this.waiters.length > 0;
  }

  get isDrawable(): boolean {
    return !!this.list && !this.listIsNew && this.list.gpu === currentGpu();
  }

  get isFetching(): boolean {
    return this.backgroundTasks.size > 0 || this.assets.some(isUnderWay);
  }

  /** Whether `settled()` has something to wait for besides frames. */
  get isLoading(): boolean {
    return this.plugins.any('waiting') || this.isFetching || !!this.list?.refs.loading.length;
  }

  /** The picture may have changed. */
  redraw(): void {
    if (!this.updating) this.pictureRevision++;
    this.requestFrame();
  }

  /** Asks for a frame although nothing has changed. */
  requestFrame(): void {
    if (!this.updating && (this.visible || this.treeIsStale || this.isAwaited)) this.askDriver();
  }

  /** Hands it to another driver, or with none, back to the page's frame loop. */
  drive(driver: Driver<LiveScene> = pageDriver): void {
    this.driver = driver;
    this.frameRequested = false;
    this.timeOffset = this.clock.now - driver.now();
    this.clock.rest();
    if (driver === pageDriver && !this.visible) this.plugins.call('hidden');
    this.reaim();
  }

  /** Returns whether that is news. */
  setOnScreen(isOnScreen: boolean): boolean {
    if (isOnScreen === this.isOnScreen) return false;
    this.isOnScreen = isOnScreen;
    if (!this.visible) {
      this.clock.rest();
      this.plugins.call('hidden');
    }
    return true;
  }

  stopClock(stopped: boolean): void {
    this.stopped = stopped;
    this.redraw();
  }

  /** A camera attribute or the size has changed. */
  reaim(): void {
    this.aimIsStale = true;
    this.redraw();
  }

  /** The items must be listed again, and the draw list built anew. */
  restructure(): void {
    this.isOutdated = true;
    this.redraw();
  }

  /** If its draw list is outdated, runs the page's next frame now. */
  hurry(): void {
    if (this.isOutdated && this.visible) this.driver.flush?.();
  }

  /** After the last file, compiling and uploading start at once instead of at the next frame. */
  fileEnded(): void {
    this.restructure();
    queueMicrotask(() => this.isFetching || this.hurry());
  }

  /**
   * A partial model also starts the GPU's work early: compiling its programs and uploading its textures. That stops
   * once there is something to draw, or a page of many files would redraw all the earlier ones for each.
   */
  filePreviewed(preview: Preview): void {
    this.restructure();
    (preview === 'first' ? queueMicrotask : setTimeout)(() => this.list && this.isBlank && this.hurry());
  }

  /** The elements must be read again, and then all that `restructure()` does. */
  reread(): void {
    this.treeIsStale = true;
    this.restructure();
  }

  override nodeChanged(node: SceneNode, name: string): void {
    super.nodeChanged(node, name);
    this.redraw();
  }

  recolor(host: Pick<NodeHost, 'readProbes'>): void {
    this.staleColors.add(host);
    this.redraw();
  }

  /** Resolves after the first frame in which nothing is left to wait for. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.waiters.push(resolve);
      this.requestFrame();
    });
  }

  /** Reads the elements and, if it may, starts their downloads. */
  load(): void {
    if (!this.treeIsStale) return;
    this.treeIsStale = false;
    this.changes.clear(this.owns);
    this.staleColors.forEach((host) => host.readProbes());
    this.staleColors.clear();
    for (const node of this.nodes) if (node.scene === this) node.scene = undefined;
    this.nodes = this.host.readTree();
    for (const node of this.nodes) {
      // Its old scene may not have noticed yet.
      node.scene?.reread();
      node.scene = this;
      node.isChanged = node.isMoved = false;
      node.isShown = !node.hidden && node.parent?.isShown !== false;
    }
    for (const { host } of this.nodes) host.readProbes();
    // A hidden element's files load too, but nothing waits for them.
    this.assets = this.nodes.flatMap((node) => (node.isShown ? node.assets : []));
    if (this.loads) for (const node of this.nodes) for (const asset of node.assets) asset.start();
    // A scene that gets no frames would otherwise keep the elements that have gone, and their models.
    if (!this.visible && this.list) this.build();
  }

  /** Builds the draw list if it is outdated, which also starts its programs compiling. */
  build(): void {
    const gpu = currentGpu();
    if (!gpu || !this.isOutdated) return;
    const isOtherContent = this.describe();
    const old = this.list;
    const hints = { side: Math.max(this.width, this.height), budget: this.values.textureBudget };
    this.list = new DrawList(this.dataTexture, this, this.plugins.all, new GpuRefs(gpu, () => this.redraw(), hints));
    old?.release();

    this.framing.measure(this.placements, this.clock.now, isOtherContent);
    this.listIsNew = this.aimIsStale = true;
    this.hover.restart(this.list.records);
    this.plugins.call('rebuilt');
  }

  /** Goes on with the uploads of a frame that is deferred. Returns whether that frame should be tried again. */
  prepare(deadline: number): boolean {
    return (
      this.isOutdated || !this.visible || !this.list || this.list.gpu !== currentGpu() || this.list.prepare(deadline)
    );
  }

  /**
   * Brings everything up to date for a frame at its driver's time. Returns whether there is a picture to draw. Past the
   * `deadline` for uploads it defers the frame. Without one it makes a still, however long that takes, even unseen.
   */
  update(deadline?: number): boolean {
    const now = this.driver.now() + this.timeOffset;
    const isStill = !deadline;
    this.drawn = this.isDeferred = this.frameRequested = false;
    this.load();
    if (!(this.visible || isStill) || !this.width) return false;
    // Making the context is work enough for one task.
    this.isDeferred = isContextDue() && hasWebGl(this.width, this.height) && !isStill;
    if (this.isDeferred || !currentGpu()) return false;
    this.clock.tick(now, this.values.time, this.values.paused || this.stopped);
    this.updating = true;
    try {
      if (this.staleColors.size) {
        for (const host of this.staleColors) host.readProbes();
        this.staleColors.clear();
      }
      this.plugins.call('update');
      const hasMoved = !this.isOutdated && this.applyChanges();
      if (!this.isOutdated) this.pose();
      if (hasMoved && this.framing.measure(this.placements, now, false)) this.aimIsStale = true;
      this.build();
      while (isStill && this.backgroundTasks.size) {
        for (const finish of this.backgroundTasks) finish();
        this.build();
      }
      while (this.listIsNew) {
        if ((this.isDeferred = !isStill && !this.list!.prepare(deadline))) return false;
        if (checkList(this, this.list!, this.host)) break;
        this.isOutdated = true;
        this.build();
      }
      this.plugins.call('placed');
      this.placeCamera(isStill);
      this.writeChanges(isStill);
    } finally {
      this.updating = false;
      this.aimIsStale = this.listIsNew = this.isDeferred;
    }
    this.isBlank &&= this.placements.length > 0 && this.placements.every(isPlaceholder);
    return (this.drawn = true);
  }

  /** Draws the frame that `update()` has prepared, into a cleared target. */
  draw(): void {
    const { views } = this.driver;
    if (views) views.draw(this);
    else this.list!.draw({ viewport: this.viewport, view: this.camera, output: Output.color });
  }

  /** Asks for the next frame if anything moves, and tells those who wait once nothing is pending. */
  finishFrame(): void {
    const { plugins, playing, drawn, camera, framing, hover, values } = this;
    this.animated =
      this.effectsAnimate ||
      (values.autoRotate && this.placements.length > 0) ||
      playing.some(isPlaying) ||
      plugins.any('animated');
    const eases = hover.easing || camera.rig.easing || framing.isLoose || playing.some(isFading);
    this.easing = drawn && (eases || plugins.any('easing'));
    this.moving = this.easing || (drawn && this.animated && this.clock.running);
    if (this.moving) this.pictureRevision++;
    plugins.call('finished', drawn);

    if (this.moving || (drawn && this.isOutdated)) this.askDriver();
    if (!this.frameRequested) this.clock.rest();
    if (this.isAwaited && !this.isPending()) this.endWaits();
  }

  /** Something that `settled()` waits for has ended without changing the picture. */
  recheck(): void {
    if (this.isAwaited && !this.frameRequested && !this.isPending()) this.endWaits();
  }

  /** Resolves every promise that `settled()` has given. */
  endWaits(): void {
    for (const resolve of this.waiters.splice(0)) resolve();
  }

  /** The page has no frame left to draw. */
  rest(): void {
    this.plugins.call('rested');
    this.list?.refs.shrinkTransient();
  }

  releaseGpu(): void {
    // Asking for the GPU would make a context, which a scene that was never drawn has no use for.
    if (this.list && this.list.gpu === currentGpu()) {
      this.list.release();
      this.dataTexture.texture?.destroy();
    }
    this.forgetGpu();
  }

  /** The context has been lost or restored. */
  forgetGpu(): void {
    this.list = this.dataTexture.texture = undefined;
    this.drawn = this.isDeferred = false;
    this.restructure();
  }

  /** False for a node that has been moved to another scene. */
  private readonly owns = ({ scene }: SceneNode) => !scene || scene === this;

  private askDriver(): void {
    if (this.frameRequested) return;
    this.frameRequested = true;
    this.driver.requestFrame(this);
  }

  private isPending(): boolean {
    return this.easing || (this.drawn && this.isOutdated) || this.isLoading;
  }

  private placeCamera(isStill: boolean): void {
    const { camera, framing, values, clock } = this;
    const isAutomatic = !values.cameraPosition || !values.cameraTarget;
    if (framing.settle(clock.now, isStill || !isAutomatic) && isAutomatic) {
      camera.glide(false);
      this.aimIsStale = true;
    }
    const { width, height, pixelRatio } = this.viewport;
    if (this.aimIsStale) camera.aim(values, framing, width / pixelRatio, height / pixelRatio);
    camera.update(values, framing.content, clock, this.skipsEases);
    this.driver.views?.aim(this);
  }

  private writeChanges(isStill: boolean): void {
    const { changes, hover } = this;
    if (this.listIsNew || changes.nodes.some(mayAnimate)) this.effectsAnimate = this.effects.some(animates);
    for (const node of changes.nodes) hover.invalidate(node);
    hover.update(this.clock.realStep, this.isBlank || isStill);
    this.list!.update();
    changes.clear(this.owns);
  }
}

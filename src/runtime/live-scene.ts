import type { Values } from '../effect/effect.ts';
import { currentGpu } from '../gl/context.ts';
import { Store } from '../gl/store.ts';
import { DrawList } from '../render/draw-list.ts';
import { drawFrame, requestFrame } from './scheduler.ts';
import type { Item } from '../scene/items.ts';
import type { Viewport } from '../render/view-block.ts';
import type { Asset } from '../scene/asset.ts';
import { Behaviors } from './behaviors.ts';
import { Camera } from '../scene/camera.ts';
import { Changes } from '../scene/changes.ts';
import { checkList } from './checks.ts';
import { Clock } from '../scene/clock.ts';
import { Framing } from '../scene/framing.ts';
import type { SceneHost } from './host.ts';
import { Hover } from './hover.ts';
import { isPlaceholder, placeMeshes } from '../scene/meshes.ts';
import type { NodeHost, SceneNode } from '../scene/node.ts';
import type { Placement } from '../scene/placement.ts';

const isUnderWay = ({ state }: Asset) => state === 'loading';
const hasPlayer = ({ player }: Placement) => player;
const isFading = ({ player }: Placement) => player!.fading;
const isPlaying = ({ player }: Placement) => player!.moving;

/** Keeps a scene's description, draw list and store in step with its elements, doing no more than each change needs. */
export class LiveScene {
  readonly host: SceneHost;
  readonly values: Values;
  readonly clock = new Clock();
  readonly camera = new Camera();
  readonly framing = new Framing();
  readonly hover = new Hover(this);
  readonly store = new Store();
  readonly behaviors = new Behaviors();
  readonly viewport: Viewport = { framebuffer: null, x: 0, y: 0, width: 0, height: 0, pixelRatio: 1 };
  nodes: SceneNode[] = [];
  placements: Placement[] = [];
  assets: Asset[] = [];
  list?: DrawList;
  /** Whether it is on screen, and whether it should fetch its files. */
  visible = false;
  loads = false;
  /** Stops the clock besides `paused`: for a reader who wants no motion. */
  stopped = false;
  /** Whether anything in it moves with the clock. */
  animated = false;
  /** Whether the frame just drawn is followed by another at once. */
  moving = false;
  /** Whether it has yet to show anything. An empty picture would only keep the GPU from its programs. */
  isBlank = true;
  frameRequested = false;

  private readonly changes = new Changes(this);
  private readonly uncolored = new Set<Pick<NodeHost, 'readProbes'>>();
  private players: Placement[] = [];
  private waiters: (() => void)[] = [];
  private treeIsStale = true;
  private listIsStale = true;
  private listIsNew = false;
  private aimIsStale = true;
  private updating = false;
  private easing = false;
  private drawn = false;

  constructor(host: SceneHost, values: Values) {
    this.host = host;
    this.values = values;
  }

  get items(): Item[] {
    return this.list?.items ?? [];
  }

  get effects(): SceneNode[] {
    return this.list?.effects ?? [];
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
    return this.assets.some(isUnderWay);
  }

  /** Whether `settled()` has something to wait for besides frames. */
  get isLoading(): boolean {
    return this.behaviors.any('waiting') || this.isFetching;
  }

  redraw(): void {
    if (!this.updating && (this.visible || this.treeIsStale || this.isAwaited)) requestFrame(this);
  }

  /** A camera attribute or the size has changed. */
  reaim(): void {
    this.aimIsStale = true;
    this.redraw();
  }

  /** What is drawn, or with which programs and state, has changed. */
  restructure(): void {
    this.listIsStale = true;
    this.redraw();
  }

  /** A file has arrived. After the last one, the GPU is set to work at once instead of at the next frame. */
  fileEnded(): void {
    this.restructure();
    queueMicrotask(() => this.listIsStale && this.visible && !this.isFetching && drawFrame(performance.now()));
  }

  /** Elements or their files have come, gone or moved. */
  reread(): void {
    this.treeIsStale = true;
    this.restructure();
  }

  /** Only numbers have changed. */
  refresh(node: SceneNode, stale: 1 | 2): void {
    this.changes.note(node, stale);
    this.redraw();
  }

  /** An element has a new colour that must be looked up in the page's styles. */
  recolor(host: Pick<NodeHost, 'readProbes'>): void {
    this.uncolored.add(host);
    this.redraw();
  }

  /** Resolves after the first frame in which nothing is left to wait for. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.waiters.push(resolve);
      this.redraw();
    });
  }

  /** Reads the elements and, if it may, starts their downloads. */
  load(): void {
    if (!this.treeIsStale) return;
    this.treeIsStale = false;
    const before = this.nodes;
    for (const node of before) if (node.scene === this) node.scene = undefined;
    this.nodes = this.host.readTree();
    for (const node of this.nodes) {
      // Its old scene may not have noticed yet.
      node.scene?.reread();
      node.scene = this;
      node.stale = 0;
    }
    for (const { host } of this.nodes) host.readProbes();
    this.assets = this.nodes.flatMap((node) => node.assets);
    if (this.loads) for (const asset of this.assets) asset.start();
  }

  /** Builds the draw list if it is stale, which also starts its programs compiling. */
  build(): void {
    const gpu = currentGpu();
    if (!gpu || !this.listIsStale) return;
    this.listIsStale = false;
    this.changes.forget();
    const placements = (this.placements = placeMeshes(this.nodes, this.clock));
    this.players = placements.filter(hasPlayer);
    const old = this.list;
    this.list = new DrawList(gpu, this.store, this.nodes, placements, this.values.shading);
    old?.release();

    this.framing.refit(placements);
    this.listIsNew = this.aimIsStale = true;
    this.hover.restart();
    this.behaviors.tell('rebuilt');
  }

  /** Brings everything up to date for a frame at this real time. Returns whether there is a picture to draw. */
  update(now: number, evenUnseen = false): boolean {
    this.drawn = false;
    this.load();
    if (!(this.visible || evenUnseen) || !this.width || !currentGpu()) return false;
    this.clock.tick(now, this.values.time, this.values.paused || this.stopped);
    this.updating = true;
    try {
      if (this.uncolored.size) {
        for (const host of this.uncolored) host.readProbes();
        this.uncolored.clear();
      }
      this.behaviors.tell('update');
      if (!this.listIsStale && this.changes.writePlacements()) {
        this.framing.follow(this.placements);
        this.aimIsStale ||= !this.values.cameraPosition || !this.values.cameraTarget;
      }
      this.build();
      while (this.listIsNew && !checkList(this)) this.build();
      for (let at = 0; at < this.players.length; at++) {
        const { player, poseAddress } = this.players[at];
        if (player!.update(this.clock)) player!.pose.write(this.store, poseAddress);
      }
      this.behaviors.tell('placed');
      const { focus, frame } = this.framing;
      if (this.aimIsStale) this.camera.aim(this.values, focus ?? frame, this.width / this.height);
      this.camera.update(this.values, this.framing.content, this.clock);
      this.changes.writeEffects(this.listIsNew);
      this.hover.update(this.clock.realStep, this.isBlank || evenUnseen);
      this.store.upload(this.list!.gpu);
    } finally {
      this.updating = this.aimIsStale = this.listIsNew = false;
    }
    this.isBlank &&= this.placements.length > 0 && this.placements.every(isPlaceholder);
    return (this.drawn = true);
  }

  /** Asks for the next frame if anything moves, and tells those who wait once nothing is pending. */
  finishFrame(): void {
    const { behaviors, players, drawn } = this;
    this.animated =
      this.changes.effectsAnimate ||
      (this.values.autoRotate && this.placements.length > 0) ||
      players.some(isPlaying) ||
      behaviors.any('animated');
    this.easing = drawn && (this.hover.easing || players.some(isFading) || behaviors.any('easing'));
    this.moving = this.easing || (drawn && this.animated && this.clock.running);
    behaviors.tell('finished', drawn);

    if (this.moving) requestFrame(this);
    if (!this.frameRequested) this.clock.rest();
    if (this.isAwaited && !this.isPending()) this.release();
  }

  /** Something that `settled()` waits for has ended without changing the picture. */
  recheck(): void {
    if (this.isAwaited && !this.frameRequested && !this.isPending()) this.release();
  }

  private isPending(): boolean {
    return this.easing || (this.drawn && this.listIsStale) || this.isLoading;
  }

  /** Tells those who wait that no frame is coming. */
  release(): void {
    for (const resolve of this.waiters.splice(0)) resolve();
  }

  releaseGpu(): void {
    if (this.list?.gpu === currentGpu()) {
      this.list?.release();
      this.store.texture?.destroy();
    }
    this.forgetGpu();
  }

  /** The context has been lost or restored. */
  forgetGpu(): void {
    this.list = this.store.texture = undefined;
    this.drawn = false;
    this.restructure();
  }
}

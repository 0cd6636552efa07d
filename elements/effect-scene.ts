import { attribute, AttributeElement } from '../src/dom/attribute-element.ts';
import { choice, flag, number, text, vector, type Vector, wordList } from '../src/dom/attribute-types.ts';
import { elevationLimit, orbit, zoomLimit } from '../src/dom/camera-types.ts';
import { color } from '../src/dom/css-color.ts';
import { crossOrigin, type CrossOrigin } from '../src/dom/cross-origin.ts';
import { scenes } from '../src/dom/membership.ts';
import { type Shading, shadings } from '../src/dom/node-element.ts';
import { readTree } from '../src/dom/tree.ts';
import { AccessController } from '../src/dom/access-controller.ts';
import { Diagnostics } from '../src/dom/diagnostics.ts';
import { Loader } from '../src/dom/loader.ts';
import { Readiness } from '../src/dom/readiness.ts';
import { PointerController } from '../src/dom/pointer-controller.ts';
import { addChild } from '../src/dom/children.ts';
import { ViewportController } from '../src/dom/viewport-controller.ts';
import type { PictureOptions, VideoOptions } from '../src/util/export-options.ts';
import type { MeasureOptions } from '../src/features/measure/ask-for-points.ts';
import { RADIANS } from '../src/math/numbers.ts';
import { addScene, removeScene } from '../src/runtime/scheduler.ts';
import type { SceneNode } from '../src/scene/node.ts';
import { LiveScene } from '../src/runtime/live-scene.ts';
import { builtInPlugins, onDemandPlugins } from './plugins.ts';

/** What `pick()` finds. */
export interface PickResult {
  /** The element whose mesh it is. */
  element: HTMLElement;
  /** The part's name; `null` for a shape or an unnamed part. */
  part: string | null;
  /** Picks that part alone, in `parts` or `anchor`; `null` for a shape. */
  selector: string | null;
  /** The point on its surface, in world space. */
  position: [number, number, number];
  /** The same point as `anchor-point` takes it, with `selector` as the anchor; `null` for a shape. */
  anchorPoint: [number, number, number] | null;
}

/** What `getCameraView()` finds. */
export interface CameraView {
  /** As `camera-orbit` takes it. */
  orbit: [azimuth: number, elevation: number, zoom: number];
  /** As `camera-target` takes it; `null` while the camera looks at the middle of what it frames. */
  target: [number, number, number] | null;
  /** From the camera to its target. */
  distance: number;
  /** Whether the reader has moved it from the view that the attributes describe. */
  steered: boolean;
}

/** The attributes that decide which programs and passes there are. */
const STRUCTURAL = ['shading', 'shadows', 'skybox', 'focusParts'];
/** How often, in milliseconds, `settled()` looks at a scene that may get no frames. */
const UNSEEN_POLL = 100;

/**
 * A 3D picture of the elements inside it, drawn in their order. It is a transparent block, sized by CSS.
 *
 * @tag effect-scene
 * @slot - Meshes and effects.
 * @slot fallback - Shown in place of the picture and the poster in a browser without WebGL 2.
 * @csspart poster - The poster's image.
 * @csspart progress - The bar that shows a slow download.
 * @csspart note - The note that says what could not be loaded or drawn.
 * @csspart controls - The row of buttons.
 * @csspart button - Each button.
 * @csspart pause - The button that pauses and plays.
 * @csspart reset - The button that resets the view.
 * @csspart fullscreen - The button that enters and leaves fullscreen.
 * @csspart views - The button that lists the standard views.
 * @csspart view-menu - That list.
 * @csspart measure - The button that starts and ends measuring.
 * @csspart measurement - The distance that has been measured.
 * @csspart ar - The button that enters and leaves AR.
 * @csspart ar-bar - The hint and the choices that a phone shows over the room.
 * @csspart back - The button that goes to the previous step.
 * @csspart next - The button that goes to the next step.
 * @csspart step-count - The number of the current step, between them.
 * @csspart handle - Each grip of a `<section-cut handle>`.
 * @csspart name - The name of the part under the pointer, with `show-name`.
 * @csspart label - The name of the part that the keyboard is on.
 * @csspart title - The page's title, above printed steps, if the page has no `<h1>`.
 * @csspart figure - Each printed step.
 * @fires {EffectReadyEvent} effect-ready - Its first complete picture is on screen.
 * @fires {EffectStepEvent} effect-step - Another step has become the current one.
 * @fires {EffectErrorEvent} effect-error - The scene cannot be drawn, or is past a limit.
 */
export class EffectScene extends AttributeElement {
  static override tag = 'effect-scene';

  /** Azimuth and elevation in degrees, and an optional zoom. At zoom 1 the content fits. `camera-position` wins over it. */
  @attribute(orbit) cameraOrbit!: Vector | null;
  /** Where the camera stands. Without it, the scene frames its content. */
  @attribute(vector(null, { min: -10, max: 10, step: 0.05 })) cameraPosition!: Vector | null;
  /** What the camera looks at. Without it, the middle of the content. */
  @attribute(vector(null, { min: -3, max: 3, step: 0.05 })) cameraTarget!: Vector | null;
  /** The vertical field of view, in degrees. */
  @attribute(number(30, { min: 1, max: 170, step: 1, clamps: true })) fov!: number;
  /** An orthographic view shows as much at the target as the perspective one does. */
  @attribute(choice(['perspective', 'orthographic'], 'perspective')) projection!: 'perspective' | 'orthographic';
  /** The parts that the automatic camera frames: names separated by commas, with `*` as a wildcard. */
  @attribute(text('names')) focusParts!: string | null;
  /** Lets the reader orbit, zoom and pan by mouse, touch and keyboard. */
  @attribute(flag()) cameraControls!: boolean;
  /** The lowest angle, in degrees, that the reader can look from. */
  @attribute(elevationLimit) minElevation!: number | null;
  /** The highest. */
  @attribute(elevationLimit) maxElevation!: number | null;
  /** How far the reader can zoom out, on the scale of `camera-orbit`. */
  @attribute(zoomLimit) minZoom!: number | null;
  /** How far in. */
  @attribute(zoomLimit) maxZoom!: number | null;
  /** Further buttons, separated by spaces: `fullscreen`, `views`, `measure` and `ar`. */
  @attribute(wordList(['fullscreen', 'views', 'measure', 'ar'])) buttons!: string[] | null;
  /** Multiplies what the `measure` button finds, which is in the file's units. */
  @attribute(number(null)) measureFactor!: number | null;
  /** Written after that number. With neither, glTF and 3MF are measured in mm or m. */
  @attribute(text()) measureUnit!: string | null;
  /** How many metres a unit is, in AR. */
  @attribute(number(1)) arScale!: number;
  /** Turns the view like a turntable. */
  @attribute(flag()) autoRotate!: boolean;
  /** Which `<effect-step>` is current, from 1. The reader's choices are written here. */
  @attribute(number(1, { min: 1, max: 10, step: 1 })) step!: number;
  /** Makes a step current when its `linked-to` element is scrolled to the middle of the screen. */
  @attribute(flag()) scrollSteps!: boolean;
  /** Whether paper gets a numbered figure for each step, or only the current one. */
  @attribute(choice(['all', 'current'], 'all')) printSteps!: 'all' | 'current';
  /** Holds the scene's clock at this second. */
  @attribute(number(null, { min: 0, max: 10, step: 0.01 })) time!: number | null;
  /** Stops the clock where it is. */
  @attribute(flag()) paused!: boolean;
  /** How surfaces are lit. `unlit` shows the base colour exactly. */
  @attribute(choice(shadings, 'pbr')) shading!: Shading;
  /** Toward the light, in world space. Without it, the light follows the camera from the upper left. */
  @attribute(vector(null, { min: -1, max: 1, step: 0.05 })) lightDirection!: Vector | null;
  /** The colour of that light. */
  @attribute(color('white')) lightColor!: string;
  /** The light from all around. Without it, a soft grey for `lambert` and the whole studio for `pbr`. */
  @attribute(color(null)) ambient!: string | null;
  /** The URL of an equirectangular `.hdr` or other image, which lights `pbr` surfaces in place of the studio. */
  @attribute(text('url')) environment!: string | null;
  /** Turns the environment or the studio about y, in degrees. */
  @attribute(number(0, { min: -180, max: 180, step: 1 })) environmentRotation!: number;
  /** Shows the environment as the background. */
  @attribute(flag()) skybox!: boolean;
  /** Multiplies all light. */
  @attribute(number(1, { min: 0, max: 4, step: 0.05 })) exposure!: number;
  /** With `self`, `pbr` surfaces shade each other. `ground` adds a soft shadow on an unseen floor. */
  @attribute(choice(['self', 'ground', 'none'], 'self')) shadows!: 'self' | 'ground' | 'none';
  /** A lazy scene fetches its files only when it comes near the viewport. */
  @attribute(choice(['lazy', 'eager'], 'lazy')) loading!: 'lazy' | 'eager';
  /** `use-credentials` sends cookies with the requests for its files on other hosts, as on `<img>`. */
  @attribute(crossOrigin()) crossOrigin!: CrossOrigin | null;
  /** What the scene shows, for readers who cannot see it. Empty if it is decoration. */
  @attribute(text()) alt!: string | null;
  /** The URL of an image that is shown until the scene's files have loaded. */
  @attribute(text('url')) poster!: string | null;
  /** In pixels, or any CSS length. The page's CSS overrides it. */
  @attribute(text()) width!: string | null;
  /** Likewise. If both are plain numbers, the scene keeps their ratio in a narrower column. */
  @attribute(text()) height!: string | null;
  /** The fraction of full resolution that it may drop to while frames are slow. */
  @attribute(number(0.5, { min: 0.1, max: 1, step: 0.05, clamps: true })) minRenderScale!: number;
  /** The megabytes that all the page's textures may take on the GPU. Unset, it is 256, or 768 where there is a mouse. */
  @attribute(number(null, { min: 1, max: 4096, step: 1 })) textureBudget!: number | null;

  /** @internal */
  readonly scene: LiveScene;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    const pictureBox = addChild(root, 'div', { id: 'picture' });
    const scene = (this.scene = new LiveScene(
      {
        element: this,
        pictureBox,
        canvas: addChild(pictureBox, 'canvas'),
        // Left in an iframe that then goes, the GL canvas would never hear of a lost context.
        show: (shown) => document.adoptNode(pictureBox.replaceChild(shown, pictureBox.firstChild!)),
        readTree: () => this.readNodes(),
        layOutContent: (needed) => (content.hidden = !needed),
        warn: (message) => this.warn(message),
        fail: (message) => this.fail(message),
      },
      this.values,
    ));
    for (let corner = 4; corner--;) addChild(pictureBox, 'i');
    scenes.set(this, scene);
    for (const Type of builtInPlugins) scene.plugins.use(Type);
    this.loader.register(onDemandPlugins);
    const content = addChild(root, 'slot', { hidden: true });
  }

  private get viewport(): ViewportController {
    return this.scene.plugins.use(ViewportController);
  }

  private get loader(): Loader {
    return this.scene.plugins.use(Loader);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.scene.plugins.setConnected(true);
    addScene(this.scene);
    this.scene.reread();
    // By then its children are upgraded too, and no frame has been lost.
    queueMicrotask(() => this.start());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.scene.plugins.setConnected(false);
    // A scene that is only being moved keeps what it has uploaded.
    queueMicrotask(() => this.isConnected || removeScene(this.scene));
  }

  /**
   * Resolves once every load, ease and glide has ended, well or badly, and a frame of the present DOM is on screen.
   * A scene that is off screen or has no box resolves without loading.
   */
  async settled(): Promise<void> {
    const { scene } = this;
    await this.updateComplete;
    if (!this.isConnected) return;
    this.viewport.look();
    this.readProbes();
    for (const { host } of scene.nodes) host.readProbes();
    if (!scene.loads) return;
    // A hidden tab gets no frames, and a removed scene asks for none.
    const poll = setInterval(() => {
      if (scene.visible) return;
      if (this.isConnected) scene.load();
      if (!this.isConnected || !scene.isLoading) scene.endWaits();
    }, UNSEEN_POLL);
    // An error in the last frame is told just after it, and asks for the note's script.
    do await scene.settled();
    while (this.loader.waiting && this.isConnected);
    clearInterval(poll);
  }

  /** The scene's picture, with all its files loaded, whether or not it is on screen. A PNG by default. */
  async toBlob(type?: string | PictureOptions, quality?: number): Promise<Blob> {
    const options = type && typeof type === 'object' ? type : { type, quality };
    const [{ encodeStill }] = await Promise.all([import('../src/features/export/still.ts'), this.loadAll()]);
    return encodeStill(this.scene, options);
  }

  /** A video or a GIF of the scene, on a clock of its own: its steps in turn, or else one loop. */
  async toVideo(options: VideoOptions = {}): Promise<Blob> {
    const [{ encodeVideo }] = await Promise.all([import('../src/features/export/video.ts'), this.loadAll()]);
    return encodeVideo(this.scene, options);
  }

  /** What is seen at this point of the viewport, or `null`. It looks through ghosts, unless `ghosts` is set. */
  async pick(clientX: number, clientY: number, options?: { ghosts?: boolean }): Promise<PickResult | null> {
    const pointer = this.scene.plugins.use(PointerController);
    const hit = await pointer.pick({ clientX, clientY }, options?.ghosts);
    return hit && pointer.picker!.describeHit(hit);
  }

  /** Has the reader click two points, which snap to corners, edges and the centres of holes. */
  async measure(options: MeasureOptions = {}): Promise<[PickResult, PickResult]> {
    return (await import('../src/features/measure/measure-button.ts')).askForPoints(this.scene, options);
  }

  /** The view in the last frame, as the attributes that would give it. */
  getCameraView(): CameraView {
    const { camera, framing, values } = this.scene;
    const { x, y, z, distance } = camera.orbit;
    const turn = camera.azimuth / (2 * Math.PI);
    const angles = [(turn - Math.round(turn)) * 360, camera.orbit.elevation / RADIANS];
    const isAside = values.cameraTarget || camera.rig.goal.subarray(0, 3).some(Boolean);
    const target: CameraView['target'] = isAside ? [x, y, z] : null;
    const fitted =
      framing.margins.distanceFrom?.(angles, target) ??
      camera.fit(framing, { ...camera.orbit, azimuth: camera.azimuth }, values.autoRotate);
    return {
      orbit: [angles[0], angles[1], fitted / distance],
      target,
      distance,
      steered: camera.isAway,
    };
  }

  /** With `camera-controls`, glides back to the view that the attributes describe. */
  resetCamera(): void {
    this.scene.plugins.call('resetView');
  }

  /** Focuses the camera controls, or else the hover effects. */
  override focus(options?: FocusOptions): void {
    const { host, plugins } = this.scene;
    (this.cameraControls ? host.pictureBox : plugins.use(AccessController).partsTabStop).focus(options);
  }

  /** @internal */
  override writeValue(name: string, raw: unknown): void {
    for (const plugin of this.scene.plugins.all) plugin.attributeChanging?.(name, raw, this.values[name]);
    super.writeValue(name, raw);
  }

  protected override valueChanged(name: string): void {
    if (STRUCTURAL.includes(name)) this.scene.restructure();
    else if (name === 'crossOrigin') this.scene.reread();
    for (const plugin of this.scene.plugins.all) plugin.attributeChanged?.(name);
    this.scene.reaim();
  }

  protected override probeAdded(): void {
    this.scene.recolor(this);
  }

  /** Loads all that its picture needs, whether or not it is on screen. */
  private async loadAll(): Promise<void> {
    this.viewport.allowLoading();
    await this.settled();
    // A scene that gets no frames learns only now which scripts its content needs.
    if (!this.scene.visible) this.scene.build();
    if (this.loader.waiting || this.scene.list?.refs.loading.length) await this.settled();
    if (!this.isConnected) throw new Error('A scene must be in a page to be captured.');
  }

  /** Downloads start first. The context is made, in a later task, while they run. */
  private start(): void {
    if (!this.isConnected) return;
    const { scene } = this;
    this.viewport.look();
    if (!scene.loads) return;
    scene.load();
    // Neither the scripts that the markup calls for nor the news that there is no WebGL need wait for a frame.
    this.loader.check('whenRebuilt');
    this.loader.check('when');
    setTimeout(() => {
      if (!this.isConnected) return;
      if (scene.visible) scene.hurry();
      else scene.plugins.use(Readiness).finished(false);
    });
  }

  private readNodes(): SceneNode[] {
    const tree = readTree(this);
    const { nodes, elements, wanted, problem, needsLayout } = tree;
    this.scene.host.layOutContent(!!needsLayout);
    this.scene.plugins.use(AccessController).foresee(tree);
    this.clearFailures();
    if (problem) this.fail(problem);
    if (this.scene.loads) this.loader.treeRead(wanted);
    this.scene.plugins.use(Diagnostics).treeRead([this, ...elements]);
    return nodes;
  }
}

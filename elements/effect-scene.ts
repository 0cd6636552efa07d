import { attribute, AttributeElement } from '../src/element/attribute-element.ts';
import { choice, flag, number, vector, type Vector } from '../src/element/attribute-types.ts';
import { color } from '../src/element/css-color.ts';
import { LinkController } from '../src/element/link-controller.ts';
import { scenes } from '../src/element/membership.ts';
import { type Shading, shadings } from '../src/element/node-element.ts';
import { OnDemandController } from '../src/element/on-demand-controller.ts';
import { PointerController } from '../src/element/pointer-controller.ts';
import { adoptStyles } from '../src/element/scene-styles.ts';
import { SightController } from '../src/element/sight-controller.ts';
import { readTree } from '../src/element/tree.ts';
import { hasWebGl } from '../src/gl/context.ts';
import { capture } from '../src/render/compositor.ts';
import { addScene, removeScene } from '../src/render/scheduler.ts';
import type { SceneNode } from '../src/scene/node.ts';
import { Scene } from '../src/scene/scene.ts';

/** What `pick()` finds. */
export interface PickResult {
  /** The element whose mesh it is. */
  element: HTMLElement;
  /** The part's name; `null` for a shape or an unnamed part. */
  part: string | null;
  /** The point on its surface, in world space. */
  position: [number, number, number];
}

/** The size, in CSS pixels, at which a scene that has no box is captured. */
const BOXLESS_SIZE = [800, 600] as const;

/**
 * A 3D picture of the elements inside it, drawn in their order. It is a transparent block, sized by CSS.
 *
 * @tag effect-scene
 * @slot - Meshes and effects.
 * @fires {EffectErrorEvent} effect-error - The scene cannot be drawn, or is past a limit.
 */
export class EffectScene extends AttributeElement {
  static override tag = 'effect-scene';

  /** Where the camera stands. Without it, the scene frames its content. */
  @attribute(vector(null, { min: -10, max: 10, step: 0.05 })) cameraPosition!: Vector | null;
  /** What the camera looks at. Without it, the middle of the content. */
  @attribute(vector(null, { min: -3, max: 3, step: 0.05 })) cameraTarget!: Vector | null;
  /** The vertical field of view, in degrees. */
  @attribute(number(30, { min: 1, max: 170, step: 1, clamps: true })) fov!: number;
  /** An orthographic view shows as much at the target as the perspective one does. */
  @attribute(choice(['perspective', 'orthographic'], 'perspective')) projection!: 'perspective' | 'orthographic';
  /** Turns the view like a turntable. */
  @attribute(flag()) autoRotate!: boolean;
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
  /** A lazy scene fetches its files only when it comes near the viewport. */
  @attribute(choice(['lazy', 'eager'], 'lazy')) loading!: 'lazy' | 'eager';

  /** @internal */
  readonly scene: Scene;
  private readonly sight: SightController;
  private readonly pointer: PointerController;
  private readonly onDemand: OnDemandController;

  constructor() {
    super();
    const stage = document.createElement('div');
    const canvas = stage.appendChild(document.createElement('canvas'));
    stage.id = 'stage';
    this.attachShadow({ mode: 'open' }).append(stage, document.createElement('slot'));
    this.scene = new Scene(
      {
        element: this,
        stage,
        canvas,
        show: (shown) => stage.replaceChildren(shown),
        readTree: () => this.readNodes(),
        fail: (message) => this.fail(message),
      },
      this.values,
    );
    scenes.set(this, this.scene);
    this.addController((this.sight = new SightController(this.scene)));
    this.addController((this.pointer = new PointerController(this.scene)));
    this.addController((this.onDemand = new OnDemandController(this.scene)));
    this.addController(new LinkController(this.scene));
  }

  override connectedCallback(): void {
    adoptStyles(this.shadowRoot!);
    super.connectedCallback();
    addScene(this.scene);
    this.scene.reread();
    // By then its children are upgraded too, and no frame has been lost.
    queueMicrotask(() => this.start());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A scene that is only being moved keeps what it has uploaded.
    queueMicrotask(() => this.isConnected || removeScene(this.scene));
  }

  /**
   * Resolves once every load, ease and glide has ended, well or badly, and a frame of the present DOM is on screen.
   * A scene that is off screen or has no box resolves without loading.
   */
  async settled(): Promise<void> {
    await this.updateComplete;
    if (!this.isConnected || this.ownerDocument.hidden) return;
    this.sight.look();
    this.readProbes();
    for (const { host } of this.scene.nodes) host.readProbes();
    if (this.scene.loads) await this.scene.settled();
  }

  /** The scene's picture, with all its files loaded, whether or not it is on screen. A PNG by default. */
  async toBlob(type?: string, quality?: number): Promise<Blob> {
    const { scene, sight } = this;
    if (!this.isConnected) throw new Error('A scene must be in a page to be captured.');
    sight.allowLoading();
    await this.settled();
    if (!sight.measure() && !scene.width) sight.resize(...BOXLESS_SIZE, 1);
    if (!scene.update(performance.now() / 1000, true)) throw new Error('WebGL 2 is not available.');
    const picture = capture(scene);
    scene.finishFrame();
    return new Promise((resolve, reject) =>
      picture.toBlob(
        (blob) => (blob ? resolve(blob) : reject(new Error('The picture could not be encoded.'))),
        type,
        quality,
      ),
    );
  }

  /** What is seen at this point of the viewport, or `null`. */
  async pick(clientX: number, clientY: number): Promise<PickResult | null> {
    const hit = await this.pointer.pick({ clientX, clientY });
    return hit && { element: hit.node.host.element, part: hit.part, position: hit.position };
  }

  protected override valueChanged(name: string): void {
    if (name === 'shading') this.scene.restructure();
    else if (name === 'loading' && this.loading === 'eager') this.sight.allowLoading();
    else this.scene.reaim();
  }

  protected override probeAdded(): void {
    this.scene.recolor(this);
  }

  /** Downloads start first; the context is made and the shaders compile while they run. */
  private start(): void {
    if (!this.isConnected) return;
    const { scene } = this;
    this.sight.look();
    if (!scene.loads) return;
    scene.load();
    if (!hasWebGl()) this.fail('This browser has no WebGL 2, so the scene cannot be drawn.');
    else if (scene.visible) scene.build();
  }

  private readNodes(): SceneNode[] {
    const { nodes, wanted, problem } = readTree(this);
    if (problem) this.fail(problem);
    if (this.scene.loads) for (const tag of wanted) void this.onDemand.fetch(tag);
    return nodes;
  }
}

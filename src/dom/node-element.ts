import type { Effect } from '../effect/effect.ts';
import { layoutOf } from '../model/layout.ts';
import type { Model } from '../model/model.ts';
import { partNames } from '../model/names.ts';
import { matchParts, partTree, type PartTreeNode } from '../model/selector.ts';
import { type ShapeName, shapeNames } from '../model/shapes.ts';
import { Asset, models, pictures } from '../scene/asset.ts';
import { type NodeFiles, type NodeHost, SceneNode } from '../scene/node.ts';
import { attribute, AttributeElement } from './attribute-element.ts';
import { choice, number, SHARE, text, vector, type Vector } from './attribute-types.ts';
import { color } from './css-color.ts';
import { EffectLoadEvent, EffectProgressEvent } from './events.ts';
import { credentialsOf, crossOrigin, type CrossOrigin } from './cross-origin.ts';
import { resolveUrl } from './url.ts';
import { expectScene, sceneAround } from './membership.ts';

export const shadings = ['pbr', 'lambert', 'unlit'] as const;
export type Shading = (typeof shadings)[number];

/**
 * What every element in a scene is: a mesh if it has `shape` or `src`, and a group of its descendants.
 *
 * @attr {boolean} hidden - Hides it and all inside it.
 * @fires {EffectProgressEvent} effect-progress - Some of its model has arrived.
 * @fires {EffectLoadEvent} effect-load - Its model or one of its textures is ready.
 * @fires {EffectErrorEvent} effect-error - One of its files or its effect cannot be used.
 * @fires {EffectWarningEvent} effect-warning - It has ignored a value, a name or a piece of its model.
 * @fires {EffectPointerEvent} effect-enter - The pointer has come onto its mesh, or onto another part of it.
 * @fires {EffectPointerEvent} effect-leave - The pointer has left its mesh or a part of it.
 * @fires {EffectPointerEvent} effect-click - Its mesh has been clicked or tapped.
 */
export abstract class NodeElement extends AttributeElement implements NodeHost {
  static effect?: Effect;

  /** A built-in mesh, centred, with a longest side of 1. */
  @attribute(choice(shapeNames, null, { cube: 'box', ball: 'sphere', quad: 'plane', donut: 'torus' }))
  shape!: ShapeName | null;
  /** The URL of a glTF, GLB, STL or OBJ model. It wins over `shape`. */
  @attribute(text('url')) src!: string | null;
  /** `use-credentials` sends cookies to other hosts, for its files and those inside it. Overrides the scene's. */
  @attribute(crossOrigin()) crossOrigin!: CrossOrigin | null;
  /** Centres the mesh and scales its longest side to this length. */
  @attribute(number(null, { min: 0.1, max: 5, step: 0.05 })) size!: number | null;
  /** Which of the model's axes points up. CAD files often need `z`. */
  @attribute(choice(['y', 'z'], 'y')) up!: 'y' | 'z';
  /** Where it stands in its parent. */
  @attribute(vector([0, 0, 0], { min: -3, max: 3, step: 0.01 })) position!: Vector;
  /** Degrees about x, y and z. It turns about z, then x, then y. */
  @attribute(vector([0, 0, 0], { min: -180, max: 180, step: 1 })) rotation!: Vector;
  /** One number or three. */
  @attribute(vector([1, 1, 1], { spreads: true, min: 0.01, max: 5, step: 0.01 })) scale!: Vector;
  /** Multiplies the texture or the model's own colour. */
  @attribute(color('white')) color!: string;
  /** Multiplies that of its descendants too. */
  @attribute(number(1, SHARE)) opacity!: number;
  /** The URL of a picture that takes the place of the mesh's own colours. */
  @attribute(text('url')) texture!: string | null;
  /** How often its pictures repeat across and up. */
  @attribute(vector([1, 1], { spreads: true, min: 0.1, max: 10, step: 0.1 })) textureRepeat!: Vector;
  /** Added to u and v after the repeat. */
  @attribute(vector([0, 0], { spreads: true, min: -1, max: 1, step: 0.01 })) textureOffset!: Vector;
  /** The URL of a tangent-space normal map, with green pointing up. */
  @attribute(text('url')) normalMap!: string | null;
  /** Replaces the material's own, which is 0 for a shape. */
  @attribute(number(null, SHARE)) metalness!: number | null;
  /** Replaces the material's own, which is 0.5 for a shape. */
  @attribute(number(null, SHARE)) roughness!: number | null;
  /** Overrides the scene's, for it and all inside it. */
  @attribute(choice(shadings, null)) shading!: Shading | null;
  /** The name of a clip to play; empty for the first. */
  @attribute(text()) animation!: string | null;
  /** Multiplies the clip's speed. A negative one plays it backward. */
  @attribute(number(1, { min: -2, max: 3, step: 0.05 })) animationSpeed!: number;
  /** Parts not to draw, of its model and of those inside it. */
  @attribute(text('names')) hideParts!: string | null;

  /** @internal */
  readonly node: SceneNode = new SceneNode(this, this.values, (this.constructor as typeof NodeElement).effect);

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden'];
  }

  /** @internal */
  get element(): HTMLElement {
    return this;
  }

  /** Every node, mesh and material name of its model that `parts` can use. */
  get partNames(): string[] {
    const model = this.node.files.src?.value;
    return model ? partNames(layoutOf(model)) : [];
  }

  /** Its model's parts as the file nests them, each with a selector that picks it alone. */
  get partTree(): readonly PartTreeNode[] {
    const model = this.node.files.src?.value;
    return model ? partTree(layoutOf(model)) : [];
  }

  /** The selectors of those entries of `partTree` that a list, as in `parts`, picks whole. */
  matchParts(list: string): string[] {
    const model = this.node.files.src?.value;
    return model ? matchParts(layoutOf(model), list) : [];
  }

  /** The other files that its model has loaded: their URLs, by the URIs that the model gives them. */
  get modelFiles(): Map<string, string> {
    return new Map(this.node.files.src?.value?.files);
  }

  /** The names of its model's clips. */
  get animationNames(): string[] {
    return this.node.files.src?.value?.clips.map(({ name }) => name) ?? [];
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name !== 'hidden') return super.attributeChangedCallback(name, old, value);
    this.node.hidden = value !== null;
    this.node.scene?.reread();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const scene = sceneAround(this);
    if (scene) scene.reread();
    else expectScene(this);
    if (this.node.assets.length) this.startFiles();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.node.scene?.reread();
    const { assets } = this.node;
    // An element that is only being moved goes on downloading.
    if (assets.length) queueMicrotask(() => this.isConnected || assets.forEach((asset) => asset.cancel()));
  }

  protected override valueChanged(name: string): void {
    if (name === 'src' || name === 'texture' || name === 'normalMap') this.fileChanged(name);
    else if (name === 'crossOrigin') this.node.scene?.reread();
    else this.node.changed(name);
  }

  protected override probeAdded(): void {
    this.node.scene?.recolor(this);
    this.node.scene?.host.layOutContent(true);
  }

  private fileChanged(name: Exclude<keyof NodeFiles, 'shader'>): void {
    const { files } = this.node;
    const path = this.values[name] as string | null;
    const url = path && resolveUrl(path, this);
    const old = files[name];
    old?.cancel();
    const credentials = () => credentialsOf(this);
    if (name === 'src') files.src = url ? new Asset(models, url, this.assetChanged.bind(this), credentials) : undefined;
    else files[name] = url ? new Asset(pictures, url, this.assetChanged.bind(this), credentials) : undefined;
    // The old picture stays until the new one has come.
    if (name !== 'src' && files[name]) files[name].value = old?.value as ImageBitmap | undefined;
    this.node.scene?.reread();
    if (this.node.scene) this.startFiles();
  }

  /** In a scene that is already loading, a download need not wait for the next frame. */
  private startFiles(): void {
    queueMicrotask(() => {
      if (this.isConnected && sceneAround(this)?.loads) for (const asset of this.node.assets) asset.start();
    });
  }

  private assetChanged(asset: Asset<Model> | Asset<ImageBitmap>, isSketch?: boolean): void {
    const { state, url, loaded, total, error, warning, value } = asset;
    if (isSketch) return this.node.scene?.restructure();
    if (state === 'loading') {
      this.dispatchEvent(new EffectProgressEvent(url, loaded, total));
      return;
    }
    // First, so that the error is out before a frame lets `settled()` resolve.
    if (error !== undefined) this.announceError(error);
    this.node.scene?.fileEnded();
    if (warning) this.warn(warning);
    if (!value) return;
    for (const each of (value as Partial<Model>).warnings ?? []) this.warn(each);
    this.dispatchEvent(new EffectLoadEvent(url));
  }
}

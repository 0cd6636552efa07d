import type { Effect } from '../effect/effect.ts';
import type { Model, StoredImage } from '../model/model.ts';
import { Asset, models, images, type Preview } from '../scene/asset.ts';
import { type NodeHost, SceneNode } from '../scene/node.ts';
import { AttributeElement } from './attribute-element.ts';
import { credentialsOf } from './cross-origin.ts';
import { EffectFinishEvent, EffectLoadEvent, EffectProgressEvent } from './events.ts';
import { expectScene, sceneAround } from './membership.ts';
import { resolveUrl } from './url.ts';

type Files = Record<string, Asset<Model> | Asset<StoredImage> | undefined>;

/** An element that has a node in its scene's tree. It keeps that node, and the node's files, in step with itself. */
export abstract class TreeElement extends AttributeElement implements NodeHost {
  static effect?: Effect;

  /** @internal */
  readonly node: SceneNode = new SceneNode(this, this.values, (this.constructor as typeof TreeElement).effect);

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden'];
  }

  /** @internal */
  get element(): HTMLElement {
    return this;
  }

  /** @internal */
  clipFinished(): void {
    // Never from inside a frame, where a listener's changes would land in the middle of the work.
    queueMicrotask(() => this.dispatchEvent(new EffectFinishEvent()));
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
    const { files, pictures } = this.node;
    if (name === 'src' || name === 'texture' || name === 'normalMap') this.fileChanged(name, files as Files);
    else if (pictures && Object.hasOwn(pictures, name)) this.fileChanged(name, pictures);
    else if (name === 'crossOrigin') this.node.scene?.reread();
    else this.node.changed(name);
  }

  protected override probeAdded(): void {
    this.node.scene?.recolor(this);
    this.node.scene?.host.layOutContent(true);
  }

  private fileChanged(name: string, files: Files): void {
    const path = this.values[name] as string | null;
    const url = path && resolveUrl(path, this);
    const old = files[name];
    old?.cancel();
    const credentials = () => credentialsOf(this);
    if (name === 'src') files.src = url ? new Asset(models, url, this.assetChanged.bind(this), credentials) : undefined;
    else files[name] = url ? new Asset(images, url, this.assetChanged.bind(this), credentials) : undefined;
    // The old picture stays until the new one has come.
    if (name !== 'src' && files[name]) files[name].value = old?.value;
    this.node.scene?.reread();
    if (this.node.scene) this.startFiles();
  }

  /** In a scene that is already loading, a download need not wait for the next frame. */
  private startFiles(): void {
    queueMicrotask(() => {
      if (this.isConnected && sceneAround(this)?.loads) for (const asset of this.node.assets) asset.start();
    });
  }

  private assetChanged(asset: Asset<Model> | Asset<StoredImage>, preview?: Preview): void {
    const { state, url, loaded, total, error, warning, value } = asset;
    if (preview) return this.node.scene?.filePreviewed(preview);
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

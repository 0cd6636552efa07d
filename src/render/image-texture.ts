import { currentGpu } from '../gl/context.ts';
import { Framebuffer } from '../gl/framebuffer.ts';
import type { Gpu } from '../gl/gpu.ts';
import { type Format, levelCount, type Sampling, Texture, TRILINEAR } from '../gl/texture.ts';
import { fromLevel, type StoredImage, type Texels } from '../model/model.ts';
import { memoizeWeakly } from '../util/cached.ts';
import { nextTask } from '../util/next-task.ts';

/** 1 MB. */
const STRIP_PIXELS = 2 ** 18;
/** They take about 10 ms. */
const STRIPS_TO_A_TASK = 16;
/** What leaves a surface as it is, for the maps where that is not white. */
const NEUTRAL: Record<string, number[]> = { normalMap: [128, 128, 255, 255], emissiveMap: [0, 0, 0, 255] };
const WHITE = [255, 255, 255, 255];

/**
 * Chromium passes texels through shared memory, which strips keep small, so they take it half the time of a whole image.
 * WebKit copies the whole image for each strip. Only speed differs, so there is no feature to test for.
 */
const takesStrips = () => navigator.userAgent.includes('Chrome/');

/** All that a context has. */
export const imageTexturesOf = memoizeWeakly<Gpu, Set<ImageTexture>>(() => new Set<ImageTexture>());

/** An image on the GPU, from one of its mipmap levels down. Draws keep it while its storage is replaced. */
export class ImageTexture extends Texture {
  /** The materials' maps that read it, by name. Any other reader is ''. */
  readonly readers = new Set<string>();
  /** `isPacked`, for shaders. It changes in place, since draws keep it. */
  readonly packedUniform = new Float32Array(1);
  /** The finest of its image's levels that it has, or is getting. */
  level = 0;
  /** While it gets them. It never rejects. */
  loading?: Promise<void>;
  private loads = 0;

  /** With `isFlipped`, its v points up the image. */
  constructor(
    readonly gpu: Gpu,
    readonly owner: object,
    readonly image: StoredImage,
    private readonly fullFormat: Format,
    readonly sampling: Sampling,
    private readonly isFlipped = false,
  ) {
    super(gpu.bindings, fullFormat, sampling);
    imageTexturesOf(gpu).add(this);
  }

  /** False once it is destroyed, or its context is lost. */
  get isAlive(): boolean {
    return this.gpu === currentGpu() && imageTexturesOf(this.gpu).has(this);
  }

  /** Whether it has had channels taken out that its readers do not need. */
  get isPacked(): boolean {
    return this.format !== this.fullFormat;
  }

  /** Decodes its image, and takes all the channels from this level down. With `isUrgent`, frames wait for that. */
  load(level: number, isUrgent = true): Promise<void> {
    const turn = ++this.loads;
    const isWanted = () => turn === this.loads && this.isAlive;
    this.level = level;
    this.loading = this.upload(isWanted)
      // It keeps what it has. Its image was sound when it was loaded, so the browser is short of memory or offline.
      .catch(() => isWanted() && this.improvise())
      .then(() => {
        if (turn === this.loads) this.loading = undefined;
      });
    this.gpu.resources.track(this.owner, this.loading, isUrgent ? () => this.improvise() : undefined);
    return this.loading;
  }

  /** Drops the levels that are finer than this one, if the GPU can do that by itself. Returns whether it could. */
  shrink(level: number): boolean {
    if (level < this.level || this.image.blocks || !this.hasMipmaps) return false;
    this.level = level;
    if (this.surplusOf(this)) this.takeFrom(this, this.surplusOf(this));
    return true;
  }

  override adopt(other: Texture): void {
    super.adopt(other);
    this.packedUniform[0] = +this.isPacked;
  }

  /** Takes a source's levels from this one down, or the source itself if that is all of them. */
  private takeFrom(source: Texture, level: number, isFlipped = false): void {
    if (!level && !isFlipped && source.hasMipmaps === this.hasMipmaps) return this.adopt(source);
    const { gpu, bindings } = this;
    const [width, height] = [source.width >> level || 1, source.height >> level || 1];
    const copy = new Texture(bindings, source.format, this.sampling).allocate(width, height);
    const [from, to] = [new Framebuffer(bindings, [source], level), new Framebuffer(bindings, [copy])];
    gpu.copy(from, to, { x: 0, y: 0, width, height }, isFlipped);
    from.detach();
    to.detach();
    if (source !== this) source.destroy();
    this.adopt(copy.updateMipmaps());
  }

  override destroy(): void {
    imageTexturesOf(this.gpu).delete(this);
    super.destroy();
  }

  private async upload(isWanted: () => boolean): Promise<void> {
    const { gpu, image } = this;
    const send = (texels: Texels) => this.send(texels, isWanted);
    const sending = image.use(send);
    if (!image.hasAlpha || !image.file) return sending;
    // Few browsers need this, so the bitmap does not wait for the answer.
    const asking = import('./unpremultiplied.ts').then(({ exactDecoderFor }) => exactDecoderFor(gpu)).catch(() => {});
    await sending;
    const decodeExactly = await asking;
    if (isWanted()) await decodeExactly?.(image.file, send);
  }

  /** Each upload has a task to itself, or several if it is large. */
  private async send(texels: Texels, isWanted: () => boolean): Promise<void> {
    await nextTask();
    if (!isWanted()) return;
    if (!('close' in texels) || !takesStrips()) return this.sendWhole(texels);
    const source = this.createSource(texels);
    const rows = Math.ceil(STRIP_PIXELS / texels.width);
    for (let strip = 0; strip * rows < texels.height; strip++) {
      if (strip && !(strip % STRIPS_TO_A_TASK)) await nextTask();
      if (!isWanted()) return source.destroy();
      source.write(texels, strip * rows, rows);
    }
    this.finish(source);
  }

  private sendWhole(texels: Texels): void {
    if (!('levels' in texels)) return this.finish(this.createSource(texels).write(texels));
    const source = new Texture(this.bindings, this.fullFormat, this.sampling);
    this.adopt(source.fillCompressed(fromLevel(texels, this.surplusOf(texels))));
  }

  /** How many of their levels it does not want. A preview lacks some already. */
  private surplusOf(texels: Texels | Texture): number {
    return Math.max(this.level + levelCount(texels) - levelCount(this.image), 0);
  }

  /** The GPU makes the smaller levels even where it then drops the larger, so that they are the same either way. */
  private createSource(texels: Texels): Texture {
    const sampling = this.surplusOf(texels) && !this.hasMipmaps ? { minFilter: TRILINEAR } : this.sampling;
    return new Texture(this.bindings, this.fullFormat, sampling).allocate(texels.width, texels.height);
  }

  private finish(source: Texture): void {
    this.takeFrom(source.updateMipmaps(), this.surplusOf(source), this.isFlipped);
    // The GPU starts on it now, and frees the source sooner.
    this.gpu.flush();
  }

  /** Makes do with what there is, for a picture that cannot wait. */
  private improvise(): void {
    if (this.width) return;
    const [reader] = this.readers;
    this.sendWhole(this.image.atHand ?? new ImageData(Uint8ClampedArray.from(NEUTRAL[reader] ?? WHITE), 1));
  }
}

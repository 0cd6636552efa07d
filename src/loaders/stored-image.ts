// Decoded texels are many times the size of their file, so they are kept only until the GPU has them.
import { fromLevel, type StoredImage, type Texels } from '../model/model.ts';
import { hasMouse } from '../util/has-mouse.ts';
import { UNTOUCHED } from './color-profiles.ts';
import { hasAlpha } from './image-alpha.ts';
import { createSemaphore } from './semaphore.ts';

/** 128 MB of texels: enough for a product's usual maps to decode side by side. */
const DECODED_AT_ONCE = 2 ** 25;
/** In milliseconds: how long new texels wait for an upload, and how long if other images need their room. */
const [PATIENCE, HASTE] = [2000, 100];
/** The longest side of the copy that an image keeps until it is first drawn. The larger is enough for a page of paper. */
const PREVIEW_SIDES = { touch: 512, mouse: 2048 };

const acquire = createSemaphore(DECODED_AT_ONCE);
/** How many images wait for room. */
let queued = 0;

export const closeTexels = (texels?: Texels): void => (texels as ImageBitmap | undefined)?.close?.();

/** A copy that fits a square of this side. `options` must not change its alpha mode, or Firefox crops it instead. */
export function scaleDown(image: ImageBitmap | ImageData, side: number, options: ImageBitmapOptions) {
  const scale = side / Math.max(image.width, image.height);
  const [resizeWidth, resizeHeight] = [image.width, image.height].map((length) => Math.round(length * scale) || 1);
  return createImageBitmap(image, { ...options, resizeWidth, resizeHeight });
}

async function previewOf(texels: Texels, image: StoredImage): Promise<Texels> {
  const side = hasMouse() ? PREVIEW_SIDES.mouse : PREVIEW_SIDES.touch;
  const excess = Math.ceil(Math.log2(Math.max(texels.width, texels.height) / side));
  if (excess <= 0) return texels;
  if (!('levels' in texels))
    return scaleDown(texels as ImageBitmap, side, {
      ...(image.hasAlpha && UNTOUCHED),
      resizeQuality: 'medium',
    });
  const small = fromLevel(texels, Math.min(excess, image.blocks!.lastLevel));
  // The levels share one buffer, which a view would keep alive.
  return { ...small, levels: small.levels.map((blocks) => blocks.slice()) };
}

/** An image that is decoded whenever its texels are needed. */
export class LazyImage implements StoredImage {
  width = 0;
  height = 0;
  hasAlpha = false;
  atHand?: Texels;
  blocks?: StoredImage['blocks'];
  file?: Blob;
  private decoding?: Promise<Texels>;
  private users = 0;
  private isClaimed = false;
  private stopWaiting?: () => void;
  private endTurn?: () => void;

  /** `pixels` is how many it needs room for while it decodes. */
  constructor(
    readonly decode: () => Promise<Texels>,
    private readonly pixels: number,
  ) {}

  /** Decodes it for the first time, which proves it sound and tells its size. */
  open(mayHaveAlpha: boolean, signal?: AbortSignal): Promise<this> {
    return new Promise((resolve, reject) => {
      const measure = (texels: Texels) => {
        this.width = texels.width;
        this.height = texels.height;
        this.hasAlpha = mayHaveAlpha && hasAlpha(texels as ImageBitmap);
        resolve(this);
        return this.awaitUpload(texels);
      };
      this.hold(measure, signal).catch(reject);
    });
  }

  use<T>(work: (texels: Texels) => T | Promise<T>): Promise<T> {
    this.isClaimed = true;
    this.stopWaiting?.();
    return this.hold(work);
  }

  private async hold<T>(work: (texels: Texels) => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    let texels: Texels | undefined;
    this.users++;
    try {
      return await work((texels = await (this.decoding ??= this.decodeInTurn(signal))));
    } finally {
      if (!--this.users) {
        if (this.isClaimed && this.atHand === texels) this.atHand = undefined;
        if (this.atHand !== texels) closeTexels(texels);
        this.decoding = undefined;
        this.endTurn!();
      }
    }
  }

  private async decodeInTurn(signal?: AbortSignal): Promise<Texels> {
    queued++;
    this.endTurn = await acquire(this.pixels);
    queued--;
    signal?.throwIfAborted();
    const texels = await this.decode();
    closeTexels(this.atHand);
    return (this.atHand = texels);
  }

  /** Printing cannot wait for a decoder, so an image that nothing draws yet is left with a copy. */
  private async awaitUpload(texels: Texels): Promise<void> {
    await new Promise<void>((resolve) => {
      let waited = 0;
      const timer = setInterval(() => (queued || (waited += HASTE) >= PATIENCE) && this.stopWaiting!(), HASTE);
      this.stopWaiting = () => resolve(clearInterval(timer));
    });
    if (this.isClaimed) return;
    const preview = await previewOf(texels, this);
    if (!this.isClaimed) this.atHand = preview;
    else if (preview !== texels) closeTexels(preview);
  }
}

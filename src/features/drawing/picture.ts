import type { GpuRefs, StoredImage } from '../../core/index.ts';

/** A drawing's regl makes its textures in the middle of a frame, and again after an exception, so it needs them decoded. */
class Picture {
  bitmap?: ImageBitmap;
  private isDestroyed = false;

  constructor(readonly image: StoredImage) {}

  async decode(): Promise<void> {
    const copy = (texels: unknown) => createImageBitmap(texels as ImageBitmap, { premultiplyAlpha: 'none' });
    this.bitmap = await this.image.use(copy).catch(() => undefined);
    if (this.isDestroyed) this.destroy();
  }

  destroy(): void {
    this.isDestroyed = true;
    this.bitmap?.close();
  }
}

/** It has its bitmap once `refs` has loaded, and for as long as anything retains the image. */
export function pictureOf(refs: GpuRefs, image: StoredImage): Picture {
  const { resources } = refs.gpu;
  return resources.get(refs.retain(image), Picture, () => {
    const picture = new Picture(image);
    // A frame that cannot wait is drawn without it.
    resources.track(image, picture.decode(), () => {});
    return picture;
  });
}

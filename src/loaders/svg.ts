import type { StoredImage } from '../model/model.ts';
import { UNTOUCHED } from './color-profiles.ts';
import type { Bytes } from './download.ts';
import { LazyImage } from './stored-image.ts';

/** A drawing has no pixels of its own, and its nominal size is often an icon's. */
const SIDE = 2048;

async function decodeElement(src: string, credentials?: RequestCredentials): Promise<HTMLImageElement> {
  const crossOrigin = credentials === 'include' ? 'use-credentials' : 'anonymous';
  const image = Object.assign(new Image(), { crossOrigin, src });
  await image.decode();
  return image;
}

function drawerOf(image: HTMLImageElement): () => Promise<ImageBitmap> {
  const width = image.naturalWidth || SIDE;
  const height = image.naturalHeight || SIDE;
  const scale = SIDE / Math.max(width, height);
  return () => {
    const canvas = document.createElement('canvas');
    canvas.width = Math.ceil(width * scale);
    canvas.height = Math.ceil(height * scale);
    canvas.getContext('2d', { willReadFrequently: true })!.drawImage(image, 0, 0, canvas.width, canvas.height);
    return createImageBitmap(canvas, UNTOUCHED).finally(() => (canvas.width = 0));
  };
}

/** Browsers draw SVG only in an image element, and only if its media type is right. */
export async function openSvg(url: string, bytes: Bytes, credentials?: RequestCredentials): Promise<StoredImage> {
  // Its own URL comes first, since a strict Content-Security-Policy forbids blob: URLs.
  const image = await decodeElement(url, credentials).catch(() => {
    const typed = URL.createObjectURL(new Blob([bytes], { type: 'image/svg+xml' }));
    return decodeElement(typed).finally(() => URL.revokeObjectURL(typed));
  });
  return new LazyImage(drawerOf(image), SIDE ** 2).open(true);
}

import type { StoredImage, TextureImage } from '../../../core/index.ts';
import { LARGEST_SIDE } from './texels.ts';

/** The file that an image came from, in one of the two formats that USDZ takes. */
export interface Original {
  extension: 'jpg' | 'png';
  /** Absent unless Quick Look would read from it what we draw. */
  file?: Blob;
}

const EXTENSIONS: Record<number, Original['extension']> = { 0xff: 'jpg', 0x89: 'png' };
/** Enough to reach a JPEG's Exif segment, by which a browser may have turned it. */
const HEADER_BYTES = 256;

export async function originalOf(image: TextureImage): Promise<Original | undefined> {
  const { file, width, height, hasAlpha } = image as StoredImage;
  if (!file) return undefined;
  const header = new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer());
  const extension = EXTENSIONS[header[0]];
  const isPlain = !hasAlpha && !String.fromCharCode(...header).includes('Exif');
  return extension && { extension, file: isPlain && Math.max(width, height) <= LARGEST_SIDE ? file : undefined };
}

// Reads an image's size from its header, so that it can be checked before any memory is taken.
import { BMP } from 'image-size/types/bmp';
import { GIF } from 'image-size/types/gif';
import { HEIF } from 'image-size/types/heif';
import { JPG } from 'image-size/types/jpg';
import { PNG } from 'image-size/types/png';
import { WEBP } from 'image-size/types/webp';
import { findByContent } from './readable-formats.ts';

/** By name in formats.ts: the formats that every supported browser decodes. */
const HEADERS = new Map(Object.entries({ PNG, JPEG: JPG, WebP: WEBP, AVIF: HEIF, GIF, BMP }));

export const isDecodable = (bytes: Uint8Array): boolean => HEADERS.has(findByContent(bytes)?.name ?? '');

/** 0 for any other format, or a damaged header. Of several images or tiles in one file, the largest counts. */
export function countPixels(bytes: Uint8Array): number {
  try {
    const size = HEADERS.get(findByContent(bytes)!.name)!.calculate(bytes);
    return (size.images ?? [size]).reduce((most, { width, height }) => Math.max(most, width * height), 0) || 0;
  } catch {
    return 0;
  }
}

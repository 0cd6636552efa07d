// Images without a browser. A texture goes into the GLB as the file that it was, and is decoded only if a reader asks
// for its pixels.
import { type Document, ImageUtils, type Texture } from '@gltf-transform/core';
import { EXTTextureAVIF, EXTTextureWebP } from '@gltf-transform/extensions';
import { convertIndexedToRgb, decode as decodePng, encode as encodePng } from 'fast-png';
import decodeJpeg from 'jpeg-js/lib/decoder.js';
import { withoutProfile } from '../loaders/color-profiles.ts';
import { claimPixels } from '../loaders/decode-image.ts';
import type { Bytes } from '../loaders/download.ts';
import { LoadError } from '../loaders/errors.ts';
import { identify } from '../loaders/formats.ts';
import { countPixels } from '../loaders/image-size.ts';
import type { ImageCodec } from '../loaders/source.ts';

const EXTENSIONS = { 'image/webp': EXTTextureWebP, 'image/avif': EXTTextureAVIF };
const MIME_TYPES = ['image/png', 'image/jpeg', ...Object.keys(EXTENSIONS)];

/** Gives a pixel's channel, from 0 to 255. */
type Sampler = (x: number, y: number, channel: number) => number;

function samplePng(bytes: Bytes): Sampler {
  const png = decodePng(bytes);
  const { width, palette } = png;
  const [data, channels, depth] = palette
    ? [convertIndexedToRgb(png), palette[0].length, 8]
    : [png.data, png.channels, png.depth];
  const most = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const read = (x: number, y: number, channel: number) =>
    depth < 8
      ? (data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most
      : data[(y * width + x) * channels + channel];
  // Grey has one channel and colour three. Alpha follows either.
  return (x, y, channel) => {
    if (channel === 3 && channels % 2) return 255;
    return (read(x, y, channel === 3 ? channels - 1 : channels < 3 ? 0 : channel) * 255) / most;
  };
}

function sampleJpeg(bytes: Bytes): Sampler {
  const { data, width } = decodeJpeg(bytes, { useTArray: true });
  return (x, y, channel) => data[(y * width + x) * 4 + channel];
}

export class ImageFile implements ImageBitmap {
  readonly mimeType: string;
  readonly width: number;
  readonly height: number;
  private sampler?: Sampler;

  constructor(private readonly bytes: Bytes) {
    this.mimeType = `image/${identify(bytes)?.name.toLowerCase()}`;
    if (!MIME_TYPES.includes(this.mimeType) || !countPixels(withoutProfile(bytes)[0])) {
      throw new LoadError('a GLB can hold only PNG, JPEG, WebP and AVIF images', 'unsupported');
    }
    [this.width, this.height] = ImageUtils.getSize(bytes, this.mimeType) ?? [1, 1];
  }

  close(): void {
    this.sampler = undefined;
  }

  sample(): Sampler {
    try {
      return (this.sampler ??= (this.mimeType === 'image/png' ? samplePng : sampleJpeg)(this.bytes));
    } catch (cause) {
      throw new LoadError('one of its masks, bump maps or layers is not a sound PNG or JPEG', 'invalid', { cause });
    }
  }

  addTo(document: Document): Texture {
    const Extension = EXTENSIONS[this.mimeType as keyof typeof EXTENSIONS];
    if (Extension) document.createExtension<EXTTextureWebP | EXTTextureAVIF>(Extension).setRequired(true);
    return document.createTexture().setImage(this.bytes).setMimeType(this.mimeType);
  }
}

export const fileCodec: ImageCodec = {
  async decode(bytes, source) {
    claimPixels(countPixels(withoutProfile(bytes)[0]), source);
    return new ImageFile(bytes);
  },
  readRows(image, width, height, from, to) {
    const sample = (image as ImageFile).sample();
    const rows = new Uint8ClampedArray(width * (to - from) * 4);
    for (let y = from, at = 0; y < to; y++) {
      const row = Math.floor(((y + 0.5) * image.height) / height);
      for (let x = 0; x < width; x++) {
        const column = Math.floor(((x + 0.5) * image.width) / width);
        for (let channel = 0; channel < 4; channel++) rows[at++] = sample(column, row, channel);
      }
    }
    return rows;
  },
  fromPixels: async (data, width, height) => new ImageFile(encodePng({ data, width, height }) as Bytes),
};

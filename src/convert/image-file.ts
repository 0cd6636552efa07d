// Images without a browser. A texture goes into the GLB as the file that it was, and is decoded only if a reader asks
// for its pixels.
import { type Document, ImageUtils, type Texture } from '@gltf-transform/core';
import { EXTTextureAVIF, EXTTextureWebP } from '@gltf-transform/extensions';
import { encode as encodePng } from 'fast-png';
import decodeJpeg from 'jpeg-js/lib/decoder.js';
import { withoutProfile } from '../loaders/color-profiles.ts';
import { claimPixels } from '../loaders/decode-image.ts';
import type { Bytes } from '../loaders/download.ts';
import { LoadError } from '../loaders/errors.ts';
import { identify } from '../loaders/formats.ts';
import { countPixels } from '../loaders/image-size.ts';
import { Pacer } from '../loaders/pacer.ts';
import { decodePng } from '../loaders/png.ts';
import type { ImageCodec, ReadRows } from '../loaders/source.ts';
import type { StoredImage } from '../model/model.ts';

const EXTENSIONS = { 'image/webp': EXTTextureWebP, 'image/avif': EXTTextureAVIF };
const MIME_TYPES = ['image/png', 'image/jpeg', ...Object.keys(EXTENSIONS)];

type Pixels = { data: ArrayLike<number>; width: number };

export class ImageFile {
  readonly mimeType: string;
  readonly width: number;
  readonly height: number;

  constructor(private readonly bytes: Bytes) {
    this.mimeType = `image/${identify(bytes)?.name.toLowerCase()}`;
    if (!MIME_TYPES.includes(this.mimeType) || !countPixels(withoutProfile(bytes)[0])) {
      throw new LoadError('a GLB can hold only PNG, JPEG, WebP and AVIF images', 'unsupported');
    }
    [this.width, this.height] = ImageUtils.getSize(bytes, this.mimeType) ?? [1, 1];
  }

  decode(): Pixels {
    try {
      return this.mimeType === 'image/png' ? decodePng(this.bytes) : decodeJpeg(this.bytes, { useTArray: true });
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

/** Readers see only an image's size, and hand it on as it is. */
const store = (bytes: Bytes) => new ImageFile(bytes) as unknown as StoredImage;

function rowsOf(image: StoredImage): ReadRows {
  const { data, width: stride } = (image as unknown as ImageFile).decode();
  return (width, height, from, to) => {
    const rows = new Uint8ClampedArray(width * (to - from) * 4);
    for (let y = from, at = 0; y < to; y++) {
      const row = Math.floor(((y + 0.5) * image.height) / height);
      for (let x = 0; x < width; x++) {
        const column = Math.floor(((x + 0.5) * image.width) / width);
        for (let channel = 0; channel < 4; channel++) rows[at++] = data[(row * stride + column) * 4 + channel];
      }
    }
    return rows;
  };
}

export const fileCodec: ImageCodec = {
  async decode(bytes, source) {
    claimPixels(countPixels(withoutProfile(bytes)[0]), source);
    return store(bytes);
  },
  read: async (images, work) => work(images.map(rowsOf)),
  async compose(images, width, height, paint) {
    const data = await paint(images.map(rowsOf), new Pacer());
    return store(encodePng({ data, width, height }) as Bytes);
  },
};

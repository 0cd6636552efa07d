import type { Model, StoredImage } from '../model/model.ts';
import type { Bytes } from './download.ts';
import type { Pacer } from './pacer.ts';

/** Settings and callbacks for one load. */
export interface LoadOptions<T> {
  credentials?: RequestCredentials;
  /** `total` is 0 while unknown, and grows as a model turns out to need further files. */
  onProgress?: (loaded: number, total: number) => void;
  /** Turns on one of the GPU's WebGL extensions. Returns whether it has it. */
  enableExtension?: (name: string) => boolean;
  /** Given a placeholder with the materials to come, and the same one again whenever it has gained an image. */
  onPlaceholder?: (placeholder: T) => void;
  /** Given what can be shown so far. */
  onPartial?: (partial: T) => void;
  /** Told of a stalled file that is not worth waiting for. It is still used if it comes. */
  onStall?: (url: string) => void;
}

/** Some rows of an image, as if it had the given size. Pixels are sRGB bytes with alpha, not premultiplied. */
export type ReadRows = (width: number, height: number, from: number, to: number) => Uint8ClampedArray;

/** What readers do with images. */
export interface ImageCodec {
  decode(bytes: Bytes, source: Source): Promise<StoredImage>;
  /** Lends the pixels of these images until `work` ends. */
  read<T>(images: StoredImage[], work: (rows: ReadRows[]) => T | Promise<T>): Promise<T>;
  /** An image that is painted from others. */
  compose(
    images: StoredImage[],
    width: number,
    height: number,
    paint: (rows: ReadRows[], pacer: Pacer) => Promise<Uint8ClampedArray<ArrayBuffer>>,
  ): Promise<StoredImage>;
}

/** What a format's reader may do besides looking at its bytes. */
export interface Source {
  signal: AbortSignal;
  enableExtension?: LoadOptions<Model>['enableExtension'];
  /** Takes the place of the browser's own, in the converter. */
  codec?: ImageCodec;
  /** How many pixels the model's images have claimed so far. */
  pixels: number;
  /** A GLB file's reader starts on its first bytes. This gives all so far, once there are `length` or no more come. */
  arrived(length: number): Promise<Bytes>;
  /** Loads a file that the model refers to. */
  load<T>(uri: string, read: (bytes: Bytes, finalUrl: string) => T | Promise<T>): Promise<T>;
  /** Offers a placeholder, and offers it again whenever it has changed. */
  offerPlaceholder(placeholder: Model): void;
  /**
   * Offers the model while it lacks only images or materials, to be shown if their downloads are slow. The reader
   * goes on to fill them in, in place.
   */
  offerPartial(model: Model): void;
}

/** Refuses a file by throwing a `LoadError`. */
export type ModelReader = (bytes: Bytes, source: Source) => Model | Promise<Model>;

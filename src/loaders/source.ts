import type { Model } from '../model/model.ts';
import type { Bytes } from './download.ts';

/** What a format's reader may do besides looking at its bytes. */
export interface Source {
  signal: AbortSignal;
  /** How many pixels the model's pictures have claimed so far. */
  pixels: number;
  /** Loads a file that the model refers to. */
  load<T>(uri: string, read: (bytes: Bytes, finalUrl: string) => T | Promise<T>): Promise<T>;
}

/** Throws errors whose message continues "Could not load URL: ". */
export type ModelReader = (bytes: Bytes, source: Source) => Model | Promise<Model>;

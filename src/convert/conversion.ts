// What goes into and comes out of a conversion, whatever the format.
import type { Document } from '@gltf-transform/core';
import type { Bytes } from '../loaders/download.ts';
import type { Unit } from '../loaders/units.ts';

export type UpAxis = 'y' | 'z';

/** How a file's coordinates are to be taken. */
export interface Frame {
  unit: Unit;
  up: UpAxis;
}

export interface Progress {
  /** What is going on, as a phrase to show. */
  stage: string;
  /** An estimate of how much of the whole is done, from 0 to 1. It never goes down. */
  fraction: number;
}

export type OnProgress = (progress: Progress) => void;

/** Gives a file that the model names, or throws a `LoadError`. */
export type LoadNeighbour = (uri: string) => Promise<Bytes>;

/** A file once it is read, in metres with y up. */
export interface Imported {
  document: Document;
  /** What the file was taken to have. `unit` is absent where the file states its own. */
  frame: Partial<Frame>;
  /** What is missing from the result. */
  warnings: string[];
  /** Whether normals may be stored in two bytes each. Otherwise compression changes no number. */
  mayRoundNormals?: boolean;
}

export interface Converted extends Pick<Imported, 'frame' | 'warnings'> {
  glb: Bytes;
  parts: number;
  /** Counting each use of a mesh. */
  triangles: number;
  /** In metres, along x, y and z. */
  size: number[];
}

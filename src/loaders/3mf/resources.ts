// One model part of a 3MF file, as it is written. Ids are its own.
import type { List } from '../list.ts';

/** In linear light. */
export type Rgba = [number, number, number, number];

/** A use of an object: a component of another, or an item of the build. */
export interface Reference {
  /** The part that has the object, if it is another. */
  path?: string;
  id: number;
  /** Column-major, 4 × 4. */
  matrix: number[];
}

export interface ObjectResource {
  name: string;
  /** Whether it is neither printed nor meant to be shown. */
  isHelper: boolean;
  /** The property group and index of triangles that give none; `NONE` if it has none. */
  group: number;
  index: number;
  positions: List<Float64Array>;
  triangles: List<Int32Array>;
  /** For each triangle up to the last that has properties: its group, and its corners' indices into that. */
  groups: number[];
  indices: List<Int32Array>;
  /** A slicer's painting, by triangle. */
  paint: Map<number, string>;
  components: Reference[];
}

export const NONE = -1;

export interface TextureResource {
  path: string;
  tileU?: string;
  tileV?: string;
  filter?: string;
}

/** What triangles choose their look from, by index. */
export type PropertyGroup =
  | { kind: 'materials'; entries: { name: string; color: Rgba }[] }
  /** Its colours are among the part's own, from `first` on. */
  | { kind: 'colors'; first: number; count: number }
  | { kind: 'texture'; texture: number; uvs: number[] }
  /** Each entry has an index into each layer's group. `methods` is for the layers after the first. */
  | { kind: 'layers'; groups: number[]; methods: string[]; entries: number[][] };

export interface ModelPart {
  metres: number;
  objects: Map<number, ObjectResource>;
  groups: Map<number, PropertyGroup>;
  /** All its colour groups end to end, so that triangles can share a draw whichever they use. */
  colors: Rgba[];
  textures: Map<number, TextureResource>;
  items: Reference[];
}

import { morphedAttributes } from '../gl/geometry.ts';
import { longestSide, middle } from '../math/box.ts';
import type { Layout } from '../model/part.ts';
import { TRIANGLES, vertexCountOf } from '../model/model.ts';
import type { Item } from '../scene/item.ts';
import { FieldTable } from './field-table.ts';

/** A model whose middle is this many times its radius from its own origin is measured from that middle. */
const FAR_OUT = 100;

/** The point of a model that its poses are measured from on the GPU. */
export function originOf({ box, radius }: Layout): number[] {
  const center = [0, 1, 2].map((axis) => middle(box, axis));
  return Math.hypot(...center) > radius * FAR_OUT ? center : [0, 0, 0];
}

const centerOf = (layout: Layout) => originOf(layout).map((origin, axis) => middle(layout.box, axis) - origin);

/** Any item of a draw, how many of its effects have hooks, and which of its effects the pass belongs to. */
export interface MeshSource {
  item: Item;
  hooks: number;
  owner: number;
}

/** The `u_mesh` uniform: what all the items of a draw have in common besides their material. */
export const meshFields = new FieldTable<MeshSource>({
  d_hooks: [1, ({ hooks }) => hooks],
  d_owner: [1, ({ owner }) => owner],
  d_isSkinned: [1, ({ item }) => item.part.skinned],
  d_hasFaces: [1, ({ item }) => item.part.geometry.mode >= TRIANGLES],
  d_hasNormals: [1, ({ item }) => !!item.part.geometry.vertices.normal],
  d_copies: [1, ({ item }) => (item.part.copies?.length ?? 16) / 16],
  d_vertices: [1, ({ item }) => vertexCountOf(item.part.geometry)],
  d_morphs: [1, ({ item }) => item.part.geometry.targets?.length ?? 0],
  d_morphBlocks: [1, ({ item }) => morphedAttributes(item.part.geometry).length],
  // For projecting UVs.
  d_center: [3, ({ item }) => centerOf(item.placement.layout)],
  d_perSize: [1, ({ item }) => 1 / (longestSide(item.placement.layout.box) || 1)],
});

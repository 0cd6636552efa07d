// 32-bit floats far from zero lose their last digits when the GPU turns them. A node's translation is a double.
import { compose } from '../../math/affine.ts';
import { emptyBox, halfDiagonal, identity, includeBox, includeRange, length, type Box } from '../../math/box.ts';
import { middleOf, transformPoint } from '../../math/points.ts';
import { extentOf } from '../../model/extent.ts';
import type { Mesh, Model, ModelNode, VertexData } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import { floatsOf } from './accessors.ts';

/** Content this many of its own radii from zero has lost ten of a float's 24 bits. */
const FAR = 1000;

const centerOf = (box: Box) => middleOf(box).map(Math.fround);
const distanceOf = (box: Box) => Math.hypot(...middleOf(box));

function meshBox({ primitives }: Mesh): Box {
  if (primitives.length === 1) return extentOf(primitives[0].geometry).box;
  return primitives.reduce((box, { geometry }) => includeBox(box, extentOf(geometry).box), emptyBox());
}

function translate(node: ModelNode, offset: number[]): void {
  const matrix = identity();
  const locals = [node.translation, node.rotation, node.scale].flatMap((values) => Array.from(values));
  compose(matrix, 0, new Float64Array(locals), 0);
  node.translation = transformPoint(matrix, offset);
}

function centerCopies(node: ModelNode, copies: Float32Array): void {
  const box = emptyBox();
  for (let at = 12; at < copies.length; at += 16) {
    for (let axis = 0; axis < 3; axis++) includeRange(box, axis, copies[at + axis], copies[at + axis]);
  }
  const size = halfDiagonal(meshBox(node.mesh!)) * length(copies[0], copies[1], copies[2]);
  if (distanceOf(box) < FAR * size) return;
  const center = centerOf(box);
  for (let at = 12; at < copies.length; at += 16)
    for (let axis = 0; axis < 3; axis++) copies[at + axis] -= center[axis];
  translate(node, center);
}

/** Moves map coordinates out of vertices and GPU instances, into their nodes. Everything stays where it is. */
export function centerFarOffContent({ nodes, clips }: Model): void {
  // A clip would undo the move, and children would follow it.
  const fixed = new Set(nodes.map(({ parent }) => parent));
  for (const { channels } of clips) for (const { node } of channels) fixed.add(node);
  const free = nodes.filter(({ mesh, skin, light }, at) => mesh && !skin && !light && !fixed.has(at));
  for (const node of free) if (node.copies) centerCopies(node, node.copies);

  // One origin for all, since meshes may share their vertices.
  const plain = free.filter(({ copies }) => !copies);
  const box = plain.reduce((all, { mesh }) => includeBox(all, meshBox(mesh!)), emptyBox());
  if (!(distanceOf(box) > FAR * halfDiagonal(box))) return;
  const center = centerOf(box);
  const moved = memoize((position: VertexData) => ({
    array: floatsOf(position).map((value, at) => value - center[at % 3]),
    size: 3,
  }));
  const centered = memoize(({ name, primitives }: Mesh) => ({
    name,
    primitives: primitives.map(({ geometry, ...rest }) => ({
      ...rest,
      geometry: { ...geometry, vertices: { ...geometry.vertices, position: moved(geometry.vertices.position) } },
    })),
  }));
  for (const node of plain) {
    node.mesh = centered(node.mesh!);
    translate(node, center);
  }
}

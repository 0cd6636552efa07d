import type { Accessor, Document, GLTF, Primitive, TypedArray } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { narrowIndices } from '../loaders/pick-vertices.ts';
import { TRIANGLES, type VertexData } from '../model/model.ts';

const TYPES: GLTF.AccessorType[] = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'];
/** What the encoder gives as the new place of a vertex that no triangle uses. */
const UNUSED = 0xffffffff;

function remapped({ array, size }: VertexData, places: Uint32Array, count: number): VertexData['array'] {
  const result = new (array.constructor as new (length: number) => typeof array)(count * size);
  for (let vertex = 0; vertex < places.length; vertex++) {
    if (places[vertex] === UNUSED) continue;
    for (let i = 0; i < size; i++) result[places[vertex] * size + i] = array[vertex * size + i];
  }
  return result;
}

/**
 * Makes a primitive from vertex data by glTF's attribute names. Triangles and their vertices are put in the order that
 * compresses best, and unused vertices are dropped. The encoder must be ready.
 */
export function addPrimitive(
  document: Document,
  mode: number,
  attributes: Record<string, VertexData>,
  indices?: ArrayLike<number>,
): Primitive {
  const accessor = (array: ArrayLike<number>, size: number): Accessor =>
    document
      .createAccessor()
      .setArray(array as TypedArray)
      .setType(TYPES[size - 1]);
  const primitive = document.createPrimitive().setMode(mode as GLTF.MeshPrimitiveMode);
  const order = indices && Uint32Array.from(indices);
  const [places, count] =
    order && mode === TRIANGLES
      ? MeshoptEncoder.reorderMesh(order, true, true)
      : [undefined, attributes.POSITION.array.length / 3];
  for (const [name, data] of Object.entries(attributes)) {
    const array = places ? remapped(data, places, count) : data.array;
    primitive.setAttribute(name, accessor(array, data.size).setNormalized(!!data.normalized));
  }
  return order ? primitive.setIndices(accessor(narrowIndices(order, count), 1)) : primitive;
}

// CAD exporters write a primitive for each face or body. Each costs more to describe than to store, so they are joined.
import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { TRIANGLES, type VertexData } from '../model/model.ts';
import { addPrimitive } from './add-primitive.ts';
import { cached, groupBy, idOf } from '../util/cached.ts';

function concatenate(accessors: Accessor[]): VertexData {
  const arrays = accessors.map((accessor) => accessor.getArray() as VertexData['array']);
  const Type = arrays[0].constructor as new (length: number) => VertexData['array'];
  const array = new Type(arrays.reduce((sum, { length }) => sum + length, 0));
  arrays.reduce((at, each) => (array.set(each, at), at + each.length), 0);
  return { array, size: accessors[0].getElementSize(), normalized: accessors[0].getNormalized() };
}

/** The data of indexed triangle primitives that have the same attributes, as that of one. */
export function joinData(primitives: Primitive[]): [attributes: Record<string, VertexData>, indices: number[]] {
  const attributes = primitives[0]
    .listSemantics()
    .map((name) => [name, concatenate(primitives.map((each) => each.getAttribute(name)!))]);
  const indices: number[] = [];
  let first = 0;
  for (const primitive of primitives) {
    const count = primitive.getAttribute('POSITION')!.getCount();
    for (const index of primitive.getIndices()!.getArray() as Uint32Array) {
      if (index >= count) throw new RangeError('an index is past the last vertex');
      indices.push(first + index);
    }
    first += count;
  }
  return [Object.fromEntries(attributes), indices];
}

const isPlain = (primitive: Primitive) =>
  primitive.getMode() === TRIANGLES &&
  primitive.getAttribute('POSITION') &&
  (primitive.getIndices()?.getCount() ?? NaN) % 3 === 0 &&
  !(primitive.listTargets().length + primitive.listExtensions().length + Object.keys(primitive.getExtras()).length);

const layoutOf = (primitive: Primitive) =>
  primitive.listSemantics().map((name) => {
    const accessor = primitive.getAttribute(name)!;
    return [name, accessor.getType(), accessor.getComponentType(), accessor.getNormalized()];
  });

/** Joins each mesh's primitives that look alike. Meshes that shared their data still do. */
export function joinPrimitives(document: Document): void {
  const joined = new Map<string, Primitive>();
  const root = document.getRoot();
  for (const mesh of root.listMeshes()) {
    const plain = mesh.listPrimitives().filter(isPlain);
    // Primitives that index into one pool of vertices would each get a copy of it.
    if (new Set(plain.map((each) => each.getAttribute('POSITION'))).size < plain.length) continue;
    for (const group of groupBy(
      plain,
      (each) => `${idOf(each.getMaterial() ?? undefined)} ${layoutOf(each).join()}`,
    ).values()) {
      const key = group.map((each) => [each.getIndices()!, ...each.listAttributes()].map(idOf)).join();
      const shape = cached(joined, key, () => addPrimitive(document, TRIANGLES, ...joinData(group)));
      mesh.addPrimitive(shape.clone().setMaterial(group[0].getMaterial()));
      for (const primitive of group) primitive.dispose();
    }
  }
  for (const accessor of root.listAccessors()) {
    if (accessor.listParents().every((parent) => parent === root)) accessor.dispose();
  }
}

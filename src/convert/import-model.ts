// STL, OBJ, PLY and 3MF go through the readers that pages use, so that a GLB shows just what its source would.
import { Document, type Node, type vec3, type vec4 } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Bytes } from '../loaders/download.ts';
import type { ModelReader } from '../loaders/source.ts';
import { Welder } from '../loaders/welder.ts';
import { type Geometry, type Mesh, type Model, TRIANGLES, type VertexData, vertexCountOf } from '../model/model.ts';
import { attributesOf } from '../model/topology.ts';
import { materialAdder } from './add-materials.ts';
import { addPrimitive } from './add-primitive.ts';
import type { Imported, LoadNeighbour } from './conversion.ts';
import { fileCodec } from './image-file.ts';
import { memoize } from '../util/cached.ts';

const RENAMED: Record<string, string> = { uv0: 'TEXCOORD_0', color: 'COLOR_0' };

/** For each of `count` vertices, the first that is the same in every attribute. */
function weld(attributes: VertexData[], count: number): Uint32Array {
  const groups = new Uint32Array(count);
  // Each pass splits the groups by two more components, compared by their bits.
  for (const { array, size } of attributes) {
    const bits = array instanceof Float32Array ? new Int32Array(array.buffer, array.byteOffset, array.length) : array;
    for (let i = 0; i < size; i += 2) {
      const welder = new Welder(count / 4);
      const next = Math.min(i + 1, size - 1);
      for (let v = 0; v < count; v++) groups[v] = welder.numberOf(groups[v], bits[v * size + i], bits[v * size + next]);
    }
  }
  const firsts: number[] = [];
  return groups.map((group, vertex) => (firsts[group] ??= vertex));
}

function addGeometry(document: Document, geometry: Geometry) {
  const attributes = Object.fromEntries(
    attributesOf(geometry.vertices).map(([name, data]) => [RENAMED[name] ?? name.toUpperCase(), data]),
  );
  const { mode, indices } = geometry;
  const welded = !indices && mode === TRIANGLES ? weld(Object.values(attributes), vertexCountOf(geometry)) : indices;
  return addPrimitive(document, mode, attributes, welded);
}

function toDocument(model: Model): Document {
  const document = new Document();
  const addMaterial = materialAdder(document);
  const shapeOf = memoize((geometry: Geometry) => addGeometry(document, geometry));
  const meshOf = memoize(({ name, primitives }: Mesh) =>
    primitives.reduce(
      (mesh, { geometry, material }) =>
        mesh.addPrimitive(shapeOf(geometry).clone().setMaterial(addMaterial(material, !!geometry.vertices.uv0))),
      document.createMesh(name),
    ),
  );
  const scene = document.createScene();
  const nodes: Node[] = [];
  for (const { name, parent, translation, rotation, scale, mesh } of model.nodes) {
    const node = document
      .createNode(name)
      .setTranslation(Array.from(translation) as vec3)
      .setRotation(Array.from(rotation) as vec4)
      .setScale(Array.from(scale) as vec3)
      .setMesh(mesh ? meshOf(mesh) : null);
    (nodes[parent] ?? scene).addChild(node);
    nodes.push(node);
  }
  document.getRoot().setDefaultScene(scene);
  return document;
}

export async function importModel(
  bytes: Bytes,
  reader: ModelReader,
  load: LoadNeighbour,
): Promise<Omit<Imported, 'frame'>> {
  const model = await reader(bytes, {
    signal: new AbortController().signal,
    codec: fileCodec,
    pixels: 0,
    arrived: async () => bytes,
    load: async (uri, read) => read(await load(uri), uri),
    offerPlaceholder() {},
    offerPartial() {},
  });
  await MeshoptEncoder.ready;
  return { document: toDocument(model), warnings: model.warnings };
}

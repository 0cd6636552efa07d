import { createNode, type ModelNode, type Primitive } from '../../model/model.ts';
import { Flaws } from '../flaws.ts';
import { OriginFinder } from '../origin.ts';
import { Pacer } from '../pacer.ts';
import { nameOf } from '../raw-text.ts';
import type { ModelReader } from '../source.ts';
import { plainMaterial } from '../surface.ts';
import { Libraries } from './libraries.ts';
import { eachElement, type ObjFile, type Piece } from './obj-file.ts';
import { buildGeometry } from './obj-geometry.ts';
import { parseObj } from './parse-obj.ts';
import { prepare } from './prepare.ts';

interface Part {
  node: ModelNode;
  pieces: Piece[];
}

/** An object is a node, and its groups are its children. Either may be left and taken up again. */
async function listParts({ pieces }: ObjFile, pacer: Pacer): Promise<Part[]> {
  const parts: Part[] = [];
  const places = new Map<string, number>();
  const place = (name: string, parent: number) => {
    const key = `${parent} ${name}`;
    if (!places.has(key))
      places.set(key, parts.push({ node: createNode({ name: nameOf(name), parent }), pieces: [] }) - 1);
    return places.get(key)!;
  };
  for (const piece of pieces) {
    const { object, group, elements } = piece;
    if (!elements.items.some((count, at) => at % 3 === 1 && count)) continue;
    const parent = object || !group ? place(object, -1) : -1;
    parts[group ? place(group, parent) : parent].pieces.push(piece);
    await pacer.pause();
  }
  return parts;
}

async function findOrigin({ positions }: ObjFile, pieces: Piece[], pacer: Pacer): Promise<number[]> {
  const finder = new OriginFinder();
  for (const piece of pieces) {
    await eachElement(piece, pacer, (first, count) => {
      for (let i = first; i < first + count; i++) finder.include(positions.items, piece.corners.items[i * 3] * 3);
    });
  }
  return finder.origin;
}

export const readObj: ModelReader = async (bytes, source) => {
  const pacer = new Pacer(source.signal);
  const flaws = new Flaws();
  const libraries = new Libraries(source, pacer);
  const file = await parseObj(bytes, pacer, flaws, (names) => libraries.add(names));
  await prepare(file, pacer, flaws);

  const nodes: ModelNode[] = [];
  const byMaterial = new Map<string, Primitive[]>();
  for (const { node, pieces } of await listParts(file, pacer)) {
    nodes.push(node);
    const origin = await findOrigin(file, pieces, pacer);
    node.translation = origin.map((value, axis) => value - (nodes[node.parent]?.translation[axis] ?? 0));
    for (const piece of pieces) {
      const geometry = await buildGeometry(file, piece, origin, pacer);
      if (!geometry) continue;
      const primitive = { geometry, material: plainMaterial(!!geometry.vertices.color, nameOf(piece.material)) };
      (node.mesh ??= { name: node.name, primitives: [] }).primitives.push(primitive);
      (byMaterial.get(piece.material) ?? byMaterial.set(piece.material, []).get(piece.material)!).push(primitive);
    }
  }
  if (!byMaterial.size) throw flaws.toError('it holds no vertices, or is not an OBJ file');

  source.offerPartial({ nodes, clips: [], warnings: flaws.warnings });
  await libraries.define([...byMaterial.keys()], (name, material) => {
    for (const primitive of byMaterial.get(name)!) primitive.material = material;
  });
  source.signal.throwIfAborted();
  return { nodes, clips: [], warnings: [...flaws.warnings, ...libraries.warnings] };
};

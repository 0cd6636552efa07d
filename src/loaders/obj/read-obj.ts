import { createNode, type ModelNode } from '../../model/model.ts';
import type { ModelReader } from '../source.ts';
import { Libraries } from './libraries.ts';
import { buildGeometry, prepare } from './obj-geometry.ts';
import { parseObj } from './parse-obj.ts';
import { plainMaterial } from '../surface.ts';

export const readObj: ModelReader = async (bytes, source) => {
  const libraries = new Libraries(source);
  const file = await parseObj(bytes, source.signal, (names) => libraries.add(names));
  prepare(file);
  const geometries = file.pieces.map((piece) => buildGeometry(file, piece));
  if (!geometries.some(Boolean)) throw new Error('it holds no vertices, or is not an OBJ file');
  const names = [...new Set(file.pieces.map((piece) => piece.material))];
  const materials = new Map(await Promise.all(names.map(async (name) => [name, await libraries.find(name)] as const)));
  source.signal.throwIfAborted();

  // An object is a node, and its groups are its children. Either may be left and taken up again.
  const nodes: ModelNode[] = [];
  const places = new Map<string, number>();
  const place = (name: string, parent: number) => {
    const key = `${parent} ${name}`;
    if (!places.has(key)) places.set(key, nodes.push(createNode({ name, parent })) - 1);
    return places.get(key)!;
  };
  file.pieces.forEach(({ object, group, material: name }, index) => {
    const geometry = geometries[index];
    if (!geometry) return;
    const parent = object || !group ? place(object, -1) : -1;
    const node = nodes[group ? place(group, parent) : parent];
    const material = materials.get(name) ?? plainMaterial(!!geometry.vertices.color, name);
    (node.mesh ??= { name: node.name, primitives: [] }).primitives.push({ geometry, material });
  });
  return { nodes, clips: [], warnings: [...libraries.warnings] };
};

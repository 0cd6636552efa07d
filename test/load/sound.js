import { layoutOf } from '../../src/model/layout.ts';

/** Throws unless the model has all that the renderer takes on trust. Fuzzers call it often, so it avoids `expect`. */
export function expectSound(model) {
  const { nodes, clips } = model;
  const need = (holds, what) => {
    if (!holds) throw new Error(`Unsound model: ${what}`);
  };
  const areFinite = (values = []) => values.every(Number.isFinite);
  nodes.forEach(({ parent, translation, rotation, scale, skin, copies, weights }, index) => {
    need(parent >= -1 && parent < index, 'a parent comes late');
    need([...translation, ...rotation, ...scale].filter(Number.isFinite).length === 10, 'a transform');
    need(areFinite(copies) && areFinite(weights) && areFinite(skin?.inverseBind), 'copies, weights or a skin');
    need(skin?.joints.every((joint) => nodes[joint]) ?? true, 'a joint is missing');
  });
  for (const { geometry, material, node, skinned, box } of layoutOf(model).parts) {
    const { vertices, indices, targets = [] } = geometry;
    const count = vertices.position.array.length / 3;
    need(areFinite(vertices.position.array) && areFinite(box), 'a position');
    need(indices?.every((index) => index < count) ?? true, 'an index');
    for (const data of Object.values(vertices)) need(!data || data.array.length === count * data.size, 'an attribute');
    for (const offsets of targets.flatMap(Object.values)) need(!offsets || offsets.length === count * 3, 'a target');
    need(!skinned || vertices.joints.array.every((joint) => joint < nodes[node].skin.joints.length), 'a joint index');
    need(areFinite([...material.baseColor, ...material.emissive, material.roughness]), 'a material');
  }
  for (const { node, times, values } of clips.flatMap(({ channels }) => channels)) {
    need(nodes[node] && areFinite(times) && areFinite(values) && values.length % times.length === 0, 'a channel');
  }
}

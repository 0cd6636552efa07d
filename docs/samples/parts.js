// Named nodes and materials for the sample models.
import { Group, Mesh, MeshStandardMaterial } from 'three';

export const radians = (degrees) => (degrees * Math.PI) / 180;
export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Sine of a number of whole turns. */
export const wave = (turns) => Math.sin(2 * Math.PI * turns);

export const material = (name, color, roughness, more) => new MeshStandardMaterial({ name, color, roughness, ...more });

/** Names a node, places it in its parent and returns it. Angles are degrees. */
export function attach(parent, name, node, position = [0, 0, 0], rotation = [0, 0, 0]) {
  node.name = name;
  node.position.fromArray(position);
  node.rotation.fromArray(rotation.map(radians));
  parent?.add(node);
  return node;
}

export const group = (parent, name, ...place) => attach(parent, name, new Group(), ...place);
export const part = (parent, name, geometry, look, ...place) =>
  attach(parent, name, new Mesh(geometry, look), ...place);

// Small unlit models to drop.
import { Gltf } from '../../load/files.js';

/** One blue pixel. */
export const BLUE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVQI12NgYPgPAAEDAQDZqt2zAAAAAElFTkSuQmCC',
  'base64',
);
export const [LEFT, MIDDLE] = ['Wing', 'Door, <b>"front"</b>'];

/** Squares of side 2 in a row along x, 2.2 apart, with these names. `paint` gives their material. */
export function row(names, paint) {
  const file = new Gltf();
  file.json.extensionsUsed = ['KHR_materials_unlit'];
  const material = file.add('materials', {
    pbrMetallicRoughness: paint(file),
    extensions: { KHR_materials_unlit: {} },
  });
  names.forEach((name, at) => file.square({ primitive: { material }, node: { name, translation: [at * 2.2, 0, 0] } }));
  return file;
}

export const plain = (color, names = ['Plate']) => row(names, () => ({ baseColorFactor: [...color, 1] })).glb();

/** Three blue squares, as a glTF file with its data and its texture beside it. */
export function shed(texture = 'maps/blue paint.png') {
  const file = row([LEFT, MIDDLE, 'Porch'], (file) => ({ baseColorTexture: file.texture(texture) }));
  return {
    file,
    files: { 'shed/My shed #1.gltf': file.text('shed.bin'), 'shed/shed.bin': file.bin, [`shed/${texture}`]: BLUE },
  };
}

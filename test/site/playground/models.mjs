// Small unlit models to drop.
import { dataUrl, Gltf } from '../../load/files.js';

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

/** Three blue squares, A, B and C, with `content` in their element. */
export const sceneWith = (content) => `<effect-scene camera-controls>
  <effect-mesh src="${dataUrl(plain([0, 0, 1], ['A', 'B', 'C']))}" size="1">${content}</effect-mesh>
</effect-scene>`;

/** An environment of two by one pixels of pure red, with a value of 1. */
export const RED_SKY = Buffer.concat([
  Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n'),
  Buffer.from([128, 0, 0, 129, 128, 0, 0, 129]),
]);

/** Three blue squares, as a glTF file with its data and its texture beside it. */
export function shed(texture = 'maps/blue paint.png') {
  const file = row([LEFT, MIDDLE, 'Porch'], (file) => ({ baseColorTexture: file.texture(texture) }));
  return {
    file,
    files: { 'shed/My shed #1.gltf': file.text('shed.bin'), 'shed/shed.bin': file.bin, [`shed/${texture}`]: BLUE },
  };
}

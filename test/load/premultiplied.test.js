// WebKit premultiplies every bitmap, whatever it is asked. This page makes any browser do the same.
import { encode } from 'fast-png';
import { draw, expectColor } from '../helpers.js';
import { glb } from './files.js';
import { blobUrl } from './support.js';

const realCreate = createImageBitmap;
window.createImageBitmap = async (...args) => {
  const bitmap = await realCreate(...args);
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  return realCreate(context.canvas, { premultiplyAlpha: 'none' });
};

const [CLEAR, FAINT] = [
  [200, 100, 50, 0],
  [50, 100, 200, 2],
];

async function expectColors() {
  const png = encode({ width: 2, height: 1, data: Uint8Array.of(...CLEAR, ...FAINT) });
  const file = glb((gltf) => {
    const baseColorTexture = gltf.texture(png, { sampler: { magFilter: 9728 } });
    gltf.square({ material: { pbrMetallicRoughness: { baseColorTexture } } });
  });
  const { at } = await draw(`<effect-mesh src="${blobUrl(file)}"></effect-mesh>`);
  expectColor(at(-0.5, 0), CLEAR.slice(0, 3));
  expectColor(at(0.5, 0), FAINT.slice(0, 3));
}

describe('where bitmaps are premultiplied, an opaque material', () => {
  it('shows the colours of texels that have little or no alpha', expectColors);

  it('does so under a policy that lets no image element show a blob', () => {
    const policy = { httpEquiv: 'Content-Security-Policy', content: "img-src 'self'" };
    document.head.append(Object.assign(document.createElement('meta'), policy));
    return expectColors();
  });
});

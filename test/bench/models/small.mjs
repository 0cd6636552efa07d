// The sample robot with a picture on it, for the start-up rows.
import { gzipSync } from 'node:zlib';
import { NodeIO } from '@gltf-transform/core';
import { greyPng } from '../../../docs/samples/png.js';

const SIDE = 512;
/** What the model should weigh as sent. */
const GZIPPED_BYTES = 120_000;

/** Grey checks, with grain in the first rows: grain doesn't compress, so their number sets the weight. */
function picture(grainyRows) {
  const rows = Buffer.alloc(SIDE * (SIDE + 1));
  let seed = 1;
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const grain = y < grainyRows ? (seed = (seed * 48271) % 0x7fffffff) % 16 : 0;
      rows[y * (SIDE + 1) + 1 + x] = ((x ^ y) & 32 ? 255 : 200) - grain;
    }
  }
  return greyPng(SIDE, rows);
}

export async function withTexture(path) {
  const io = new NodeIO();
  const file = await io.read(path);
  const root = file.getRoot();
  const texture = file.createTexture().setMimeType('image/png');
  for (const material of root.listMaterials()) material.setBaseColorTexture(texture);
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    const points = primitive.getAttribute('POSITION').getArray();
    const uvs = points.filter((_, at) => at % 3 < 2).map((value) => Math.round(value * 512) / 256);
    primitive.setAttribute('TEXCOORD_0', file.createAccessor('', root.listBuffers()[0]).setType('VEC2').setArray(uvs));
  }
  for (let grainyRows = 0; ; grainyRows += 8) {
    texture.setImage(picture(grainyRows));
    const bytes = await io.writeBinary(file);
    if (grainyRows >= SIDE || gzipSync(bytes).length >= GZIPPED_BYTES) return bytes;
  }
}

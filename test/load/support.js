import { loadModel } from '../../src/loaders/load-model.ts';
import { putFixture } from '../tools/client.js';

let folders = 0;

/** Serves files from a folder of their own, and gives the URL of the first. */
export async function serveFiles(files, options) {
  const folder = `load-${Date.now()}-${folders++}`;
  const urls = await Promise.all(
    Object.entries(files).map(([name, body]) => putFixture(`${folder}/${name}`, body, options)),
  );
  return urls[0];
}

export const loadUrl = (url, onProgress) => loadModel(url, new AbortController().signal, { onProgress });

export const load = async (body, name = 'model.glb', others = {}) =>
  loadUrl(await serveFiles({ [name]: body, ...others }));

/** Quicker than the server, for tests that load hundreds of files. */
export const blobUrl = (body) => URL.createObjectURL(new Blob([body]));

/** The message of a load that must fail. */
export const failure = (loading) =>
  loading.then(
    () => Promise.reject(new Error('It loaded.')),
    (error) => error.message,
  );

export const primitivesOf = (model) => model.nodes.flatMap((node) => node.mesh?.primitives ?? []);
export const firstPrimitive = (model) => primitivesOf(model)[0];

/** The values of one attribute at each corner, in drawing order. */
export function cornersOf({ vertices, indices }, attribute = 'position') {
  const { array, size } = vertices[attribute];
  const order = indices ?? Array.from({ length: array.length / size }, (_, i) => i);
  return [...order].map((index) => [...array.subarray(index * size, (index + 1) * size)]);
}

/** Rounds away the last bits of floats, and the sign of zero. */
export const rounded = (values, digits = 4) => Array.from(values, (value) => Number(value.toFixed(digits)) + 0);

/** A picture of CSS colours, given row by row from the top. */
export async function picture(rows, { type = 'image/png', cell = 8 } = {}) {
  const canvas = new OffscreenCanvas(rows[0].length * cell, rows.length * cell);
  const context = canvas.getContext('2d');
  rows.forEach((row, y) =>
    row.forEach((color, x) => {
      context.fillStyle = color;
      context.fillRect(x * cell, y * cell, cell, cell);
    }),
  );
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 1 })).arrayBuffer());
}

/** 8 × 8 pixels of rgb(0 128 255). No browser can write AVIF. */
export const AVIF =
  'data:image/avif;base64,AAAAHGZ0eXBhdmlmAAAAAGF2aWZtaWYxbWlhZgAAAOptZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAAA5waXRtAAAAAAABAAAAImlsb2MAAAAAREAAAQABAAAAAAEOAAEAAAAAAAAAHAAAACNpaW5mAAAAAAABAAAAFWluZmUCAAAAAAEAAGF2MDEAAAAAamlwcnAAAABLaXBjbwAAABNjb2xybmNseAACAAIABoAAAAAMYXYxQ4EADAAAAAAUaXNwZQAAAAAAAAAIAAAACAAAABBwaXhpAAAAAAMICAgAAAAXaXBtYQAAAAAAAAABAAEEgYIDhAAAACRtZGF0EgAKBRgIv2BCMhEYAAooooQAALAMYfw6W6MPgA==';

export const pixelOf = (image, x = 0, y = 0) =>
  image.use((texels) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    if (texels instanceof ImageData) context.putImageData(texels, -x, -y);
    else context.drawImage(texels, -x, -y);
    return [...context.getImageData(0, 0, 1, 1).data];
  });

/** Numbers from 0 up to 1, the same on every run. */
export const seeded = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

export async function dracoEncoder() {
  const { default: script } = await import('draco3dgltf/draco_encoder_gltf_nodejs.js?raw');
  const { default: wasmUrl } = await import('draco3dgltf/draco_encoder.wasm?url');
  const url = URL.createObjectURL(
    new Blob([script, ';export default DracoEncoderModule'], { type: 'text/javascript' }),
  );
  const { default: create } = await import(/* @vite-ignore */ url);
  return create({ wasmBinary: await (await fetch(wasmUrl)).arrayBuffer() });
}

export function deferred() {
  let resolve;
  return Object.assign(new Promise((done) => (resolve = done)), { resolve });
}

/** Serves a file of which the last `held` bytes wait for `release()`. It replaces `fetch`. */
export function trickle(bytes, held) {
  const url = blobUrl('');
  const released = deferred();
  const body = new ReadableStream({
    async start(stream) {
      stream.enqueue(bytes.subarray(0, -held));
      await released;
      stream.enqueue(bytes.subarray(-held));
      stream.close();
    },
  });
  const before = fetch;
  window.fetch = async (address, options) => (address === url ? new Response(body) : before(address, options));
  return { url, release: released.resolve };
}

import wasmUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
import createDraco from 'virtual:draco';

/** `wasmUrl` is a data URL. */
export const startDraco = async () =>
  createDraco({ wasmBinary: new Uint8Array(await (await fetch(wasmUrl)).arrayBuffer()), printErr() {} });

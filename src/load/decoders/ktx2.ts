export const decodeKtx2 = (_bytes: Uint8Array, _signal: AbortSignal): Promise<ImageBitmap> =>
  Promise.reject(new Error('KTX2 is not supported yet'));

import type { VideoType } from '../../core/index.ts';

/** Makes a file of the pictures that one canvas shows in turn. */
export interface Encoder {
  /** Takes the canvas as it is now for the next frame. Resolves when there is room for another. */
  add(): Promise<void> | void;
  finish(): Promise<Blob> | Blob;
  cancel?(): Promise<void>;
}

const TYPES: VideoType[] = ['video/mp4', 'video/webm', 'image/gif'];

/** Fetches the library for a type of file. Without a type, it is the first video that this browser can encode. */
export async function createEncoder(canvas: HTMLCanvasElement, fps: number, type?: VideoType): Promise<Encoder> {
  if (type !== undefined && !TYPES.includes(type))
    throw new TypeError(`type "${type}" is not one of ${TYPES.join(', ')}.`);
  if (type === 'image/gif') return new (await import('./gif-encoder.ts')).GifEncoder(canvas, fps);
  const { createVideoEncoder, supportedTypes } = await import('./video-encoder.ts');
  const supported = await supportedTypes(canvas);
  const chosen = supported.find((each) => each.type === (type ?? each.type));
  if (chosen) return createVideoEncoder(canvas, fps, chosen);
  const others = [...supported.map((each) => each.type), 'image/gif'].join(', ');
  const why = isSecureContext ? 'This browser' : 'On a page without HTTPS, a browser';
  throw new DOMException(
    `${why} cannot encode ${type ?? 'video'} at ${canvas.width} × ${canvas.height}. It can make ${others}.`,
    'NotSupportedError',
  );
}

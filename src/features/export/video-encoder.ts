import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny';
import type { VideoType } from '../../core/index.ts';

interface Encoding {
  type: VideoType;
  codec: VideoCodec;
}

/** Only H.264 counts as MP4, since that is all that social sites and slide shows take. */
const CODECS: [VideoType, VideoCodec[]][] = [
  ['video/mp4', ['avc']],
  ['video/webm', ['vp9', 'vp8', 'av1']],
];

/** The types that WebCodecs can encode here, at a canvas's size. */
export async function supportedTypes({ width, height }: HTMLCanvasElement): Promise<Encoding[]> {
  const found = CODECS.map(async ([type, codecs]) => {
    const codec = await getFirstEncodableVideoCodec(codecs, { width, height, bitrate: QUALITY_VERY_HIGH });
    return codec ? [{ type, codec }] : [];
  });
  return (await Promise.all(found)).flat();
}

export async function createVideoEncoder(canvas: HTMLCanvasElement, fps: number, { type, codec }: Encoding) {
  // With its index first, an MP4 plays while it downloads.
  const format = type === 'video/mp4' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_VERY_HIGH });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  let frame = 0;
  return {
    add: () => source.add(frame++ / fps, 1 / fps),
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer!], { type });
    },
    cancel: () => output.cancel(),
  };
}

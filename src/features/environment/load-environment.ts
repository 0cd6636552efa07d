import {
  type Bytes,
  loadFile,
  type LoadOptions,
  MAX_TEXTURE_SIDE,
  Pacer,
  readImage,
  toLinear,
} from '../../core/index.ts';
import { PackedPicture } from './packed-picture.ts';
import { type Panorama, Resampler } from './panorama.ts';
import { MIRROR_WIDTH, prefilter } from './prefilter.ts';
import { isHdr, readHdr, type Scanlines } from './read-hdr.ts';

export interface Environment {
  /** The prefiltered levels, one under another, as shaders/environment.glsl reads them. */
  atlas: PackedPicture;
  /** The light from a direction, without its detail. Scenes share what they work out from it. */
  radiance: Panorama['sample'];
  /** The picture itself, for the background. */
  sky: PackedPicture;
  isHdr: boolean;
}

const LINEAR_LEVELS = Float32Array.from({ length: 256 }, (_, level) => toLinear(level / 255));
/** Rows that are read back from a canvas at a time. */
const STRIP = 64;

function scanlinesOf(picture: ImageBitmap): Scanlines {
  const { width, height } = picture;
  function* decode(): Scanlines['rows'] {
    const context = new OffscreenCanvas(width, STRIP).getContext('2d', { willReadFrequently: true })!;
    const row = new Float32Array(width * 3);
    for (let top = 0; top < height; top += STRIP) {
      // What is transparent gives no light.
      context.fillRect(0, 0, width, STRIP);
      context.drawImage(picture, 0, -top);
      const { data } = context.getImageData(0, 0, width, STRIP);
      for (let y = top, from = 0; y < Math.min(top + STRIP, height); y++) {
        for (let to = 0; to < row.length; from++) {
          for (let channel = 0; channel < 3; channel++) row[to++] = LINEAR_LEVELS[data[from++]];
        }
        yield [y, row];
      }
    }
  }
  return { width, height, rows: decode() };
}

/** Makes a picture of rows as they come. One that is too large for a texture has blocks of pixels averaged. */
function createSky(width: number, height: number): [PackedPicture, (y: number, row: Float32Array) => void] {
  const block = Math.ceil(Math.max(width, height) / MAX_TEXTURE_SIDE);
  const sky = new PackedPicture(Math.ceil(width / block), Math.ceil(height / block));
  if (block === 1) return [sky, (y, row) => sky.setRow(y, row)];
  const mean = new Float32Array(sky.width * 3);
  let added = 0;
  const add = (y: number, row: Float32Array) => {
    const rows = Math.min(block, height - y + (y % block));
    for (let x = 0; x < sky.width * block; x++) {
      const [to, from] = [Math.floor(x / block) * 3, (x % width) * 3];
      for (let channel = 0; channel < 3; channel++) mean[to + channel] += row[from + channel] / (block * rows);
    }
    if (++added < rows) return;
    sky.setRow(Math.floor(y / block), mean);
    mean.fill((added = 0));
  };
  return [sky, add];
}

async function stack(levels: Panorama[], pacer: Pacer): Promise<PackedPicture> {
  const rows = levels.flatMap((level) => Array.from({ length: level.height }, (_, y) => level.row(y)));
  const atlas = new PackedPicture(MIRROR_WIDTH, rows.length);
  await pacer.each(rows.length, (y) => atlas.setRow(y, rows[y]), 1);
  return atlas;
}

export function loadEnvironment(url: string, signal: AbortSignal, options: LoadOptions<Environment>) {
  const filter = async ({ width, height, rows }: Scanlines, isHdr: boolean): Promise<Environment> => {
    const pacer = new Pacer(signal);
    const mirror = new Resampler(MIRROR_WIDTH, width, 0.5);
    const [sky, addToSky] = createSky(width, height);
    for (const [y, row] of rows) {
      mirror.add(row, ((y + 0.5) * Math.PI) / height, Math.PI / height);
      addToSky(y, row);
      await pacer.pause();
    }
    const { levels, coarse } = await prefilter(mirror.finish(), pacer);
    return { atlas: await stack(levels, pacer), radiance: coarse.sample.bind(coarse), sky, isHdr };
  };
  const read = async (bytes: Bytes) => {
    if (isHdr(bytes)) return filter(readHdr(bytes), true);
    const image = await readImage(bytes, url, signal, options.credentials);
    // A copy, so that textures need not wait for their turn while it is filtered.
    const picture = await image.use((texels) => createImageBitmap(texels as ImageBitmap));
    return filter(scanlinesOf(picture), false).finally(() => picture.close());
  };
  return loadFile(url, signal, read, options);
}

import { cached, idOf, type TextureImage, toLinear, toSrgb } from '../../../core/index.ts';
import type { Files } from './archive.ts';
import type { Input, Look } from './look.ts';
import { type Original, originalOf } from './original.ts';
import { readTexels } from './texels.ts';

const JPEG_QUALITY = 0.92;

type Source = TextureImage | ImageData;

/** How a file is made from an image. Each is opaque, since a canvas forgets the colour of what is transparent. */
interface Recipe {
  path: string;
  /** For each of red, green and blue: the image's channel, and what each of its levels becomes. */
  channels: [source: number, levels: Uint8ClampedArray][];
  /** The image's own file, if that is the result already. */
  file?: Blob;
}

const isUnchanged = ([source, levels]: Recipe['channels'][0], channel: number) =>
  source === channel && levels.every((level, at) => level === at);

async function encode(texels: ImageData, { path, channels }: Recipe): Promise<Blob> {
  const { width, height, data: from } = texels;
  const result = new ImageData(width, height);
  const to = result.data.fill(255);
  channels.forEach(([source, levels], channel) => {
    for (let at = 0; at < to.length; at += 4) to[at + channel] = levels[from[at + source]];
  });
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(result, 0, 0);
  const type = path.endsWith('.jpg') ? 'image/jpeg' : 'image/png';
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}

/** The image files of a USDZ. Materials name them first, and they are made afterwards. */
export class Images {
  private readonly recipes = new Map<Source, Map<string, Recipe>>();
  private readonly originals = new Map<Source, Original | undefined>();

  /** Call it before adding the look's images. */
  async readOriginals({ color, opacity, emissive, metalness, roughness, occlusion, normal }: Look): Promise<void> {
    for (const { map } of [color, opacity, emissive, metalness, roughness, occlusion, normal]) {
      if (map && !this.originals.has(map.image)) this.originals.set(map.image, await originalOf(map.image));
    }
  }

  /** Returns the path of a file with the input's values. `factors` multiply the image's channels first. */
  add(image: Source, input: Input, type: string, factors: number[]): string {
    const isColor = type === 'color3f';
    const channels = [0, 1, 2].map((at): Recipe['channels'][0] => {
      const channel = at % input.channels.length;
      const source = input.channels[channel];
      const valueAt = (texel: number) => input.valueAt(texel * factors[source], channel);
      const levelAt = (texel: number) => (isColor ? toSrgb(valueAt(toLinear(texel))) : valueAt(texel));
      return [source, Uint8ClampedArray.from({ length: 256 }, (_, level) => 255 * levelAt(level / 255))];
    });
    const known = cached(this.recipes, image, () => new Map<string, Recipe>());
    const original = this.originals.get(image);
    const file = channels.every(isUnchanged) ? original?.file : undefined;
    // JPEG's blocks would mix a palette's cells, and show in reflections unless a grey map has them already.
    const isLossy = isColor ? !(image instanceof ImageData) : type === 'float' && original?.extension === 'jpg';
    const extension = file ? original!.extension : isLossy ? 'jpg' : 'png';
    const create = () => ({ path: `images/${idOf(image)}-${known.size}.${extension}`, channels, file });
    return cached(known, channels.join(), create).path;
  }

  /** One image at a time, to spare a phone's memory. */
  async encode(signal?: AbortSignal): Promise<Files> {
    const files: Files = {};
    for (const [image, recipes] of this.recipes) {
      signal?.throwIfAborted();
      let texels: ImageData | undefined;
      for (const recipe of recipes.values()) {
        if (!recipe.file) texels ??= image instanceof ImageData ? image : await readTexels(image);
        const file = recipe.file ?? (await encode(texels!, recipe));
        files[recipe.path] = new Uint8Array(await file.arrayBuffer());
      }
    }
    return files;
  }
}

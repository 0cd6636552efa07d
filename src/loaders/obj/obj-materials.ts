import type { Material, TextureMap } from '../../model/model.ts';
import { toLinear } from '../../math/srgb.ts';
import { toBitmap } from '../load-picture.ts';
import { parseMap, parseNumbers, type Statements } from './parse-mtl.ts';
import { plainMaterial } from '../surface.ts';
import { clamp } from '../../math/numbers.ts';

const CLAMP = 33071;

export type PictureLoader = (path: string) => Promise<ImageBitmap | undefined>;

function readPixels(picture: ImageBitmap, width: number, height: number): ImageData {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(picture, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** Blender writes normal maps under the keyword that others use for grey height maps. */
function isNormalMap(picture: ImageBitmap): boolean {
  const { data } = readPixels(picture, 8, 8);
  let blueness = 0;
  for (let i = 0; i < data.length; i += 4) blueness += data[i + 2] - (data[i] + data[i + 1]) / 2;
  return blueness / 64 > 50;
}

/** Moves a separate opacity picture, grey or with alpha of its own, into the base picture's alpha. */
function cutOut(base: ImageBitmap | undefined, mask: ImageBitmap): Promise<ImageBitmap> {
  const { width, height } = base && base.width > mask.width ? base : mask;
  const opacity = readPixels(mask, width, height).data;
  const channel = opacity.some((value, i) => i % 4 === 3 && value < 255) ? 3 : 1;
  const pixels = base
    ? readPixels(base, width, height)
    : new ImageData(new Uint8ClampedArray(opacity.length).fill(255), width);
  for (let i = 0; i < opacity.length; i += 4) pixels.data[i + 3] = opacity[i + channel];
  return toBitmap(pixels);
}

async function loadMap(text: string | undefined, loadPicture: PictureLoader) {
  const [options, path] = parseMap(text ?? '');
  const picture = path && (await loadPicture(path));
  if (!picture) return undefined;
  const [scaleU = 1, scaleV = 1] = parseNumbers(options.get('s'));
  const [offsetU = 0, offsetV = 0] = parseNumbers(options.get('o'));
  const wrap = options.get('clamp')?.toLowerCase() === 'on' ? CLAMP : undefined;
  // The file's v points up, and ours down.
  const transform = [scaleU, 0, 0, scaleV, offsetU, 1 - scaleV - offsetV];
  return { picture, transform, wrapS: wrap, wrapT: wrap } satisfies TextureMap;
}

export async function readMaterial(
  name: string,
  statements: Statements,
  loadPicture: PictureLoader,
): Promise<Material> {
  const number = (word: string): number | undefined => parseNumbers(statements.get(word))[0];
  const color = (word: string) => {
    const [red, green = red, blue = red] = parseNumbers(statements.get(word));
    const full = word === 'kd' && Math.max(red, green, blue) > 2 ? 255 : 1;
    return red === undefined
      ? undefined
      : ([red, green, blue].map((value) => toLinear(value / full)) as Material['emissive']);
  };
  /** Beside a map, many exporters write a black factor, meaning none. */
  const factor = (word: string, map?: TextureMap): Material['emissive'] | undefined =>
    map && !color(word)?.some(Boolean) ? [1, 1, 1] : color(word);

  const bumpText = statements.get('norm') ?? statements.get('map_bump') ?? statements.get('bump');
  const texts = [statements.get('map_kd'), statements.get('map_d'), statements.get('map_ke'), bumpText];
  const [base, mask, emissiveMap, bump] = await Promise.all(texts.map((text) => loadMap(text, loadPicture)));
  const baseMap =
    mask && mask.picture !== base?.picture
      ? { ...(base ?? mask), picture: await cutOut(base?.picture, mask.picture) }
      : base;

  const plain = plainMaterial(false, name);
  // `Tr` is transparency to most exporters and opacity to MeshLab. Nobody means "invisible" by it.
  const opacity = clamp(number('d') ?? (1 - (number('tr') ?? 0) || 1), 0, 1);
  const shininess = number('ns');
  const [red, green, blue] = factor('kd', base) ?? plain.baseColor;
  return {
    ...plain,
    baseColor: [red, green, blue, opacity],
    emissive: factor('ke', emissiveMap) ?? plain.emissive,
    metalness: number('pm') ?? 0,
    roughness: number('pr') ?? (shininess === undefined ? plain.roughness : (2 / (Math.abs(shininess) + 2)) ** 0.25),
    alphaMode: opacity < 1 ? 'BLEND' : mask ? 'MASK' : 'OPAQUE',
    baseMap,
    emissiveMap,
    normalMap: bump && isNormalMap(bump.picture) ? bump : undefined,
    normalScale: parseNumbers(parseMap(bumpText ?? '')[0].get('bm'))[0] ?? 1,
  };
}

import { clamp } from '../../math/numbers.ts';
import { toLinear } from '../../math/srgb.ts';
import { CLAMP_TO_EDGE, type Material, type StoredImage, type TextureMap } from '../../model/model.ts';
import type { ImageCodec } from '../source.ts';
import { plainMaterial } from '../surface.ts';
import { cutOut, isNormalMap } from './obj-images.ts';
import { parseMap, parseNumbers, type Statements } from './parse-mtl.ts';

type Color = Material['emissive'];

/** One `newmtl` block, and what it needs of its file. */
export interface Definition {
  statements: Statements;
  isFromBlender: boolean;
  codec: ImageCodec;
  loadImage: (path: string) => Promise<StoredImage | undefined>;
}

/** Blender writes its own linear values. Other exporters write the colour that their picker shows. */
function readColor({ statements, isFromBlender }: Definition, word: string): Color | undefined {
  const [red, green = red, blue = red] = parseNumbers(statements.get(word)).map((value) => Math.max(value, 0));
  if (red === undefined) return undefined;
  const full = word === 'kd' && Math.max(red, green, blue) > 2 ? 255 : 1;
  return [red, green, blue].map((value) => (isFromBlender ? value / full : toLinear(value / full))) as Color;
}

function readFactors(name: string, definition: Definition): Material {
  const { statements, isFromBlender } = definition;
  const number = (word: string): number | undefined => parseNumbers(statements.get(word)?.replace(/^-halo\s+/i, ''))[0];
  const plain = plainMaterial(false, name);
  // `Tr` is transparency to most exporters and opacity to MeshLab. Nobody means "invisible" by it.
  const opacity = clamp(number('d') ?? (1 - (number('tr') ?? 0) || 1), 0, 1);
  const shininess = Math.abs(number('ns') ?? NaN);
  // Blender writes Ns = 1000 (1 − roughness)².
  const roughness = isFromBlender ? 1 - Math.sqrt(shininess / 1000) : (2 / (shininess + 2)) ** 0.25;
  const [red, green, blue] = readColor(definition, 'kd') ?? plain.baseColor;
  return {
    ...plain,
    baseColor: [red, green, blue, opacity],
    emissive: readColor(definition, 'ke') ?? plain.emissive,
    metalness: clamp(number('pm') ?? 0, 0, 1),
    roughness: clamp(number('pr') ?? (Number.isNaN(roughness) ? plain.roughness : roughness), 0, 1),
    alphaMode: opacity < 1 ? 'BLEND' : 'OPAQUE',
  };
}

async function loadMap({ statements, loadImage }: Definition, word: string) {
  const [options, path] = parseMap(statements.get(word));
  const image = path && (await loadImage(path));
  if (!image) return undefined;
  const [scaleU = 1, scaleV = 1] = parseNumbers(options.get('s'));
  const [offsetU = 0, offsetV = 0] = parseNumbers(options.get('o'));
  const wrap = options.get('clamp')?.toLowerCase() === 'on' ? CLAMP_TO_EDGE : undefined;
  // The file's v points up, and ours down.
  const transform = [scaleU, 0, 0, scaleV, offsetU, 1 - scaleV - offsetV];
  return { image, transform, wrapS: wrap, wrapT: wrap } satisfies TextureMap;
}

/** Beside a map, many exporters write a black factor, meaning none. In Blender a map replaces the colour. */
function factorBesideMap(definition: Definition, word: string): Color {
  const color = readColor(definition, word);
  return color?.some(Boolean) && !definition.isFromBlender ? color : [1, 1, 1];
}

async function addBaseMap(material: Material, definition: Definition): Promise<void> {
  const [base, mask] = await Promise.all([loadMap(definition, 'map_kd'), loadMap(definition, 'map_d')]);
  material.baseMap =
    mask && mask.image !== base?.image
      ? { ...(base ?? mask), image: await cutOut(base?.image, mask.image, definition.codec) }
      : base;
  if (base) material.baseColor = [...factorBesideMap(definition, 'kd'), material.baseColor[3]];
  if (mask && material.alphaMode === 'OPAQUE') material.alphaMode = 'MASK';
}

async function addEmissiveMap(material: Material, definition: Definition): Promise<void> {
  material.emissiveMap = await loadMap(definition, 'map_ke');
  if (material.emissiveMap) material.emissive = factorBesideMap(definition, 'ke');
}

async function addNormalMap(material: Material, definition: Definition): Promise<void> {
  const word = ['norm', 'map_bump'].find((each) => definition.statements.has(each)) ?? 'bump';
  const map = await loadMap(definition, word);
  if (!map || !(await isNormalMap(map.image, definition.codec))) return;
  material.normalMap = map;
  material.normalScale = parseNumbers(parseMap(definition.statements.get(word))[0].get('bm'))[0] ?? 1;
}

/** The material can be drawn at once, and gets each map as it comes. */
export function readMaterial(name: string, definition: Definition) {
  const material = readFactors(name, definition);
  const maps = [addBaseMap, addEmissiveMap, addNormalMap].map((add) => add(material, definition));
  return { material, loaded: Promise.all(maps) };
}

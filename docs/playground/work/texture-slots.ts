// Which of a shader's textures a dropped image is meant for. Unity keeps that in a material, by ids that mean nothing here.
import type { Property } from '../../../src/shaderlab/lab/properties.ts';

/** Words that say nothing of what a texture is for. */
const FILLERS = new Set(['tex', 'texture', 'map', 'rgb', 'rgba', 'png', 'jpg', 'jpeg', 'webp']);
/** The first of each row stands for the rest. */
const SYNONYMS = [
  ['main', 'base', 'albedo', 'diffuse', 'color', 'colour', 'basecolor', 'col'],
  ['normal', 'normals', 'bump', 'nrm', 'nor'],
  ['occlusion', 'ao'],
  ['emission', 'emissive'],
  ['metallic', 'metal', 'metalness'],
  ['height', 'parallax', 'displacement', 'disp'],
];

function wordsIn(text: string): Set<string> {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+/gu)?.map((word) => word.toLowerCase()) ?? [];
  return new Set(
    words.flatMap((word) => (FILLERS.has(word) ? [] : (SYNONYMS.find((row) => row.includes(word))?.[0] ?? word))),
  );
}

/** The share of a name's words that the file has. Those in a label count for half. */
function likeness({ name, label }: Property, image: string): number {
  const words = wordsIn(image);
  const share = (own: Set<string>) => [...own].filter((word) => words.has(word)).length / (own.size || 1);
  return share(wordsIn(name)) + share(wordsIn(label)) / 2;
}

export interface SpareImage {
  name: string;
  /** It may be anything, such as a screenshot in a model's folder. Only its name can claim a slot. */
  isDoubtful: boolean;
}

/** Pairs file names with slots by their words, best match first, and then the last image with the last slot. */
export function matchTextures(slots: Property[], spare: SpareImage[]): Map<Property, string> {
  const images = spare.map(({ name }) => name);
  const pairs = slots
    .flatMap((slot) => images.map((image) => ({ slot, image, score: likeness(slot, image) })))
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score);
  const matched = new Map<Property, string>();
  const left = new Set(images);
  for (const { slot, image } of pairs) if (!matched.has(slot) && left.delete(image)) matched.set(slot, image);
  const free = slots.filter((slot) => !matched.has(slot));
  const rest = spare.filter(({ name, isDoubtful }) => left.has(name) && !isDoubtful);
  if (free.length === 1 && rest.length === 1) matched.set(free[0], rest[0].name);
  return matched;
}

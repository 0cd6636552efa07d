import { PLAIN_GREY } from '../surface.ts';
import type { ModelPart, PropertyGroup, Rgba } from './resources.ts';
import { toColor, toIndex, toNumber, toWords } from './values.ts';
import { type Attributes, text } from './xml.ts';

const GREY: Rgba = [PLAIN_GREY, PLAIN_GREY, PLAIN_GREY, 1];

/** A composite is a mixture of base materials, and is shown as the same mixture of their colours. */
function mix(colors: Rgba[], shares: number[]): Rgba {
  const weights = colors.map((_, at) => Math.max(shares[at] || 0, 0));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total > 0 && total < Infinity)) return colors[0] ?? GREY;
  return GREY.map((_, channel) =>
    colors.reduce((sum, color, at) => sum + (color[channel] * weights[at]) / total, 0),
  ) as Rgba;
}

/** More layers, or more materials in one mixture, are passed over. Real files have two or three. */
const MAX_LAYERS = 16;
const toIndices = (value?: string) => toWords(value).slice(0, MAX_LAYERS).map(toIndex);

/** Gives a function that takes the elements of materials, colours and textures into `part`, and ignores any other. */
export function propertyParser(part: ModelPart): (name: string, attributes: Attributes) => void {
  let group: PropertyGroup | undefined;
  let ingredients: Rgba[] = [];
  return (name, attributes) => {
    const start = (next: PropertyGroup) => void part.groups.set(toIndex(attributes.id), (group = next));
    switch (name) {
      case 'basematerials':
        return start({ kind: 'materials', entries: [] });
      case 'compositematerials': {
        const bases = part.groups.get(toIndex(attributes.matid));
        const entries = bases?.kind === 'materials' ? bases.entries : [];
        ingredients = toIndices(attributes.matindices).map((index) => entries[index]?.color ?? GREY);
        return start({ kind: 'materials', entries: [] });
      }
      case 'colorgroup':
        return start({ kind: 'colors', first: part.colors.length, count: 0 });
      case 'texture2dgroup':
        return start({ kind: 'texture', texture: toIndex(attributes.texid), uvs: [] });
      case 'multiproperties':
        return start({
          kind: 'layers',
          groups: toIndices(attributes.pids),
          methods: toWords(attributes.blendmethods),
          entries: [],
        });
      case 'texture2d': {
        const { id, path, tilestyleu: tileU, tilestylev: tileV, filter } = attributes;
        return void part.textures.set(toIndex(id), { path: text(path), tileU, tileV, filter });
      }
    }
    if (name === 'base' && group?.kind === 'materials') {
      group.entries.push({ name: text(attributes.name), color: toColor(attributes.displaycolor) ?? GREY });
    } else if (name === 'composite' && group?.kind === 'materials') {
      group.entries.push({ name: '', color: mix(ingredients, toWords(attributes.values).map(toNumber)) });
    } else if (name === 'color' && group?.kind === 'colors') {
      part.colors.push(toColor(attributes.color) ?? GREY);
      group.count++;
    } else if (name === 'tex2coord' && group?.kind === 'texture') {
      // The file's v points up, and ours down.
      group.uvs.push(toNumber(attributes.u) || 0, 1 - toNumber(attributes.v) || 0);
    } else if (name === 'multi' && group?.kind === 'layers') group.entries.push(toIndices(attributes.pindices));
  };
}

// KHR_animation_pointer on materials. Each animated field gets some of a pose's numbers, which channels write.
import { fieldsOf } from '../../model/animated-material.ts';
import type { AnimatedField, MaterialField, MaterialLayers } from '../../model/model.ts';
import { cached, groupBy } from '../../util/cached.ts';
import type { Json, MaterialJson } from './json.ts';
import { type BareMaterial, factor, rgb } from './materials.ts';
import { transformValues } from './textures.ts';

const POINTER = /^\/materials\/(\d+)\/(.+)$/;
const TRANSFORM = /^(.+)\/extensions\/KHR_texture_transform\/(offset|rotation|scale)$/;
const LAYER = /^extensions\/KHR_materials_(\w+)\//;

/** Where a property starts among its field's numbers, and how many it has, if it has not all of them. */
const SHARES = new Map(
  Object.entries({ emissiveFactor: [0, 3], emissiveStrength: [3, 1], offset: [0, 2], rotation: [2, 1], scale: [3, 2] }),
);

/** The properties whose names don't follow the rule in `fieldAt`. */
const RENAMED: [RegExp, key: string][] = [
  [/metallicFactor$/, 'metalness'],
  [/emissiveStrength$/, 'emissive'],
  [/normalTexture\/scale$/i, 'normalScale'],
  [/occlusionTexture\/strength$/, 'occlusionStrength'],
  [/ThicknessMinimum$/, 'thicknessMin'],
  [/ThicknessMaximum$/, 'thicknessMax'],
];

/** A field is named as its property is, without the layer and "Factor": `sheenColorFactor` is `sheen.color`. */
function fieldAt(path: string): MaterialField {
  const extension = LAYER.exec(path)?.[1] ?? '';
  const layer = /^(|ior|dispersion|emissive_strength)$/.test(extension) ? undefined : extension;
  const short = path
    .replace(/.*\//, '')
    .replace(/Factor$/, '')
    .replace(layer ?? '', '');
  const key = RENAMED.find(([end]) => end.test(path))?.[1] ?? short.replace(/^./, (first) => first.toLowerCase());
  return { layer: layer as keyof MaterialLayers, key: key || 'factor' };
}

/** The field that a path leads to, and its values at rest. */
function resolve(path: string, def: MaterialJson, { material, maps }: BareMaterial) {
  const toTexture = TRANSFORM.exec(path)?.[1].split('/');
  if (toTexture) {
    const info = toTexture.reduce((at: unknown, key) => (at as Record<string, unknown> | undefined)?.[key], def);
    const map = maps.find((each) => each.info === info);
    return map && { layer: map.layer, key: map.key, isTextured: true, rest: transformValues(map.info) };
  }
  const field = fieldAt(path);
  const strength = factor(def.extensions?.KHR_materials_emissive_strength?.emissiveStrength, 1);
  if (field.key === 'emissive')
    return { ...field, isTextured: !!def.emissiveTexture, rest: [...rgb(def.emissiveFactor, 0), strength] };
  const rest = [fieldsOf(material, field)?.[field.key]].flat();
  return rest.every((value) => typeof value === 'number') ? { ...field, isTextured: false, rest } : undefined;
}

export class MaterialPointers {
  /** The animated fields' values at rest, end to end. */
  readonly values: number[] = [];
  /** Which of those each pointer writes. */
  readonly targets = new Map<string, { offset: number; size: number }>();
  private readonly byMaterial: Map<number, RegExpExecArray[]>;

  constructor({ animations = [] }: Json) {
    const channels = animations.flatMap(({ channels = [] }) => channels);
    const pointers = new Set(channels.map(({ target }) => target?.extensions?.KHR_animation_pointer?.pointer ?? ''));
    const matches = [...pointers].map((pointer) => POINTER.exec(pointer)).filter((match) => !!match);
    this.byMaterial = groupBy(matches, ([, index]) => +index);
  }

  /** The layers that a material needs even if they have no strength at rest. */
  layersOf(index: number): Set<string | undefined> {
    return new Set(this.byMaterial.get(index)?.map(([, , path]) => LAYER.exec(path)?.[1]));
  }

  /** Sets the material's `animated`. */
  bind(index: number, def: MaterialJson, bare: BareMaterial): void {
    const fields = new Map<string, AnimatedField>();
    for (const [pointer, , path] of this.byMaterial.get(index) ?? []) {
      const found = resolve(path, def, bare);
      if (!found) continue;
      const { rest, ...field } = found;
      const { offset, size } = cached(fields, `${field.layer} ${field.key}`, () => {
        return { ...field, offset: this.values.push(...rest) - rest.length, size: rest.length };
      });
      const [start, own] = (size > 1 && SHARES.get(path.replace(/.*\//, ''))) || [0, size];
      this.targets.set(pointer, { offset: offset + start, size: own });
    }
    if (fields.size) bare.material.animated = [...fields.values()];
  }
}

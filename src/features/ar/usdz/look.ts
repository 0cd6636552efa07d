// What the mesh program makes of an item's material, its element's attributes and its style, as functions of a texel.
import {
  clamp,
  isPending,
  type Item,
  lerp,
  type Material,
  PartStyle,
  shadingOf,
  type TextureMap,
  toLinear,
  toSrgb,
} from '../../../core/index.ts';

/** One input of a surface. */
export interface Input {
  /** Absent if it is the same all over. */
  map?: TextureMap;
  /** Which of the look's `mappings` the map is read by. */
  uvSet: number;
  /** The map's channel for each of its own: three for a colour or a normal, and otherwise one. */
  channels: number[];
  /** Its value where the map has `texel`, which is 1 without a map. Colours come and go in linear light. */
  valueAt(texel: number, channel: number): number;
}

/** From one of a geometry's UV sets to USD's, whose v points up: s = a·u + c·v + e and t = b·u + d·v + f. */
export interface Mapping {
  source: number;
  transform: number[];
}

export interface Look extends Pick<Material, 'clearcoat' | 'ior' | 'twoSided'> {
  color: Input;
  opacity: Input;
  emissive: Input;
  metalness: Input;
  roughness: Input;
  occlusion: Input;
  normal: Input;
  /** Less opacity than this is cut away. */
  cutoff?: number;
  unlit: boolean;
  /** The distinct ways in which its maps are laid on. */
  mappings: Mapping[];
  /** Whether the geometry's own colours show. */
  paint: boolean;
}

const RGB = [0, 1, 2];
const UNSTYLED = new PartStyle();

function mappingOf({ uvSet = 0, transform = [1, 0, 0, 1, 0, 0] }: TextureMap, { isTiled, placement }: Item): Mapping {
  const [a, b, c, d, e, f] = transform;
  const { textureRepeat, textureOffset } = placement.node.values;
  const [across, up, right, above] = isTiled ? [...textureRepeat.slice(0, 2), ...textureOffset] : [1, 1, 0, 0];
  return {
    source: uvSet,
    transform: [a * across, -b * up, c * across, -d * up, e * across + right, (1 - f) * up + above],
  };
}

export function lookOf(item: Item): Look {
  const { material, style = UNSTYLED, placement, part } = item;
  const { baseColor, baseMap, surfaceMap, alphaMode, glossColor, normalScale } = material;
  const { color: tint, metalness, roughness } = placement.node.values;
  const mappings: Mapping[] = [];

  /** A map that makes no difference, as under a style's own colour, is dropped. */
  function input(map: TextureMap | undefined, channels: number[], valueAt: Input['valueAt']): Input {
    const varies = channels.some((_, channel) => valueAt(0, channel) !== valueAt(1, channel));
    if (!map || isPending(map.image) || !varies) return { uvSet: 0, channels, valueAt };
    const mapping = mappingOf(map, item);
    const known = mappings.findIndex((other) => JSON.stringify(other) === JSON.stringify(mapping));
    return { map, uvSet: known < 0 ? mappings.push(mapping) - 1 : known, channels, valueAt };
  }

  const fade = tint[3] * placement.node.opacity * style.opacity;
  const restyled = (own: number, [value, share]: number[]) => (share === 1 ? value : lerp(own, value, share));
  const ownRoughness = (texel: number) =>
    glossColor ? 1 - (1 - material.roughness) * texel : material.roughness * texel;
  return {
    color: input(baseMap, RGB, (texel, at) => {
      const own = toSrgb(baseColor[at] * texel) * tint[at];
      return toLinear(clamp(restyled(own, [style.color[at] * (style.tints ? own : 1), style.color[3]]), 0, 1));
    }),
    opacity: input(baseMap, [3], (texel) => (alphaMode === 'OPAQUE' ? 1 : baseColor[3] * texel) * fade),
    emissive: input(material.emissiveMap, RGB, (texel, at) =>
      Math.min(restyled(material.emissive[at] * texel, [style.emissive[at], style.emissive[3]]), 1),
    ),
    metalness: input(surfaceMap, [2], (texel) =>
      restyled(metalness ?? (glossColor ? 0 : material.metalness * texel), style.metalness),
    ),
    roughness: input(surfaceMap, [glossColor ? 3 : 1], (texel) =>
      restyled(roughness ?? ownRoughness(texel), style.roughness),
    ),
    normal: input(material.normalMap, RGB, (texel, at) => (at < 2 ? lerp(0.5, texel, normalScale) : texel)),
    occlusion: input(material.occlusionMap, [0], (texel) => lerp(1, texel, material.occlusionStrength)),
    // A surface is either cut out or translucent.
    cutoff: alphaMode === 'MASK' && fade === 1 ? material.alphaCutoff : undefined,
    clearcoat: material.clearcoat,
    ior: material.ior,
    twoSided: material.twoSided,
    unlit: shadingOf(item) === 'unlit',
    mappings,
    paint: !!part.geometry.vertices.color && !material.ignoresVertexColors,
  };
}

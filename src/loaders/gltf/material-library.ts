import { setField } from '../../model/animated-material.ts';
import type { Material, MaterialField, Primitive, TextureMap } from '../../model/model.ts';
import { cached, memoize } from '../../util/cached.ts';
import type { RareExtensions } from './rare-extensions.ts';
import { areFinite, at, type Flaws } from './flaws.ts';
import type { Json, PrimitiveJson, TextureInfo } from './json.ts';
import { type BareMaterial, readMaterial } from './materials.ts';
import type { ImageSource } from './plan.ts';
import { mapReader, transformOf, type UvLayout, uvSetOf } from './textures.ts';

/** A map that still lacks its image, and where it goes. */
export interface PendingMap extends MaterialField {
  material: Material;
  map: TextureMap;
  /** The file's index, for messages. */
  texture?: number;
}

const FLOAT = 5126;
const PLAIN_UVS: UvLayout = { sets: [0, 1], baked: [] };

/**
 * Quantising tools store UVs as integers, and put the way back in every map's transform. That is moved to the vertices,
 * so that they are right for a page's own image too.
 */
function dequantisation(infos: TextureInfo[]): number[] | undefined {
  const { offset: [x, y] = [0, 0], scale } = infos.map(transformOf).find(Boolean) ?? {};
  const matrix = scale && [Math.abs(scale[0]), 0, 0, Math.abs(scale[1]), x, y];
  return matrix && areFinite(matrix) && matrix[0] * matrix[3] ? matrix : undefined;
}

/** A file's materials, fitted to each primitive's UVs. */
export class MaterialLibrary {
  readonly maps: PendingMap[] = [];
  private readonly readMap: ReturnType<typeof mapReader>;
  private readonly fitted = new Map<string, Material>();

  constructor(
    private readonly json: Json,
    images: ImageSource[][],
    private readonly flaws: Flaws,
    private readonly rare?: RareExtensions,
  ) {
    this.readMap = mapReader(json, images);
  }

  private readonly bareAt = memoize((index?: number): BareMaterial => {
    const find = () => at(this.json.materials, index, 'material');
    const def = (index !== undefined && this.flaws.attempt('A material', find)) || {};
    const bare = readMaterial(def);
    this.rare?.extend(index ?? -1, def, bare);
    return bare;
  });

  private layUvs({ attributes }: PrimitiveJson, infos: TextureInfo[]): UvLayout {
    // There is room for two sets. The first two that are used get it, and sets 0 and 1 keep their places.
    const used = [...new Set(infos.map(uvSetOf))].slice(0, 2);
    const others = used.filter((set) => set > 1);
    const sets = [0, 1].map((set) => (used.includes(set) ? set : (others.shift() ?? set)));
    const baked = sets.map((set) => {
      const type = this.json.accessors?.[attributes?.[`TEXCOORD_${set}`] ?? -1]?.componentType;
      return type! < FLOAT ? dequantisation(infos.filter((info) => uvSetOf(info) === set)) : undefined;
    });
    return { sets, baked };
  }

  /** The material with maps that read UVs laid out in this way. */
  private fit(index: number | undefined, uvs: UvLayout): Material {
    const bare = this.bareAt(index);
    if (!bare.maps.length) return bare.material;
    return cached(this.fitted, index + JSON.stringify(uvs), () => {
      const material = { ...bare.material };
      for (const { info, layer, key } of bare.maps) {
        const map = this.flaws.attempt(`Texture ${info.index}`, () => this.readMap(info, uvs));
        setField(material, { layer, key }, map);
        if (map) this.maps.push({ material, layer, key, map, texture: info.index });
        // The factor beside an emissive map is white. Without the map, it would flood the whole surface.
        else if (key === 'emissiveMap') material.emissive = [0, 0, 0];
      }
      return material;
    });
  }

  materialsOf(primitive: PrimitiveJson): Omit<Primitive, 'geometry'> & { uvs: UvLayout } {
    const others = this.rare?.variantsOf(primitive) ?? [];
    let { maps } = this.bareAt(primitive.material);
    for (const [, index] of others) maps = maps.concat(this.bareAt(index).maps);
    let uvs = maps.length
      ? this.layUvs(
          primitive,
          maps.map(({ info }) => info),
        )
      : PLAIN_UVS;
    // A clip replaces a map's whole transform, so none of it may move to the vertices.
    if (this.bareAt(primitive.material).material.animated) uvs = { ...uvs, baked: [] };
    return {
      material: this.fit(primitive.material, uvs),
      variants: others.length ? new Map(others.map(([name, index]) => [name, this.fit(index, uvs)])) : undefined,
      uvs,
    };
  }
}

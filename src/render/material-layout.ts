import pbr from '../../shaders/pbr.glsl?raw';
import studio from '../../shaders/studio.glsl?raw';
import toneMap from '../../shaders/tone-map.glsl?raw';
import type { Effect } from '../effect/effect.ts';
import { isPending, type Material, type TextureMap } from '../model/model.ts';
import { cached, idOf } from '../util/cached.ts';
import { type Fields, FieldTable } from './field-table.ts';

// How a material reaches GLSL. A program has only the modules that its material and its lighting need.

/** Where a material has a map, and whether that holds sRGB colours. */
export type MapSlot = [find: (material: Material) => TextureMap | undefined, isColor?: (material: Material) => boolean];

/** A piece of the mesh program, with the material's numbers and maps that it reads. */
export interface ShaderModule {
  /** It is `#define`d in both stages. */
  name: string;
  /** The effect that is to blame if it does not compile. */
  effect?: Effect;
  /** For the fragment stage. It follows surface.glsl and the modules before it. */
  glsl?: string;
  /** For the fragment stage, ahead of surface.glsl. */
  declarations?: string;
  /** For each stage, GLSL with a `main()` of its own, which may call the ordinary one as `meshMain()`. */
  vertexMain?: string;
  fragmentMain?: string;
  fields?: Fields<Material>;
  /** A map called `x` gives GLSL `read_x`, `has_x`, and `uv_x` for where it is read. */
  maps?: Record<string, MapSlot>;
}

/** Half a step of an 8-bit channel: less alpha than this changes no pixel. */
export const INVISIBLE = 1 / 512;

const isAlwaysColor = () => true;

/** Fragments with less alpha are discarded. A transmissive material keeps its cutoff in any alpha mode. */
const cutoffOf = ({ alphaMode, alphaCutoff, transmission }: Material) =>
  (transmission && alphaCutoff) || { OPAQUE: -1, MASK: alphaCutoff, BLEND: INVISIBLE }[alphaMode];

/** What each item looks up in the data texture, so that items which differ only in these share a draw. */
export const partFields = new FieldTable<Material>({
  m_baseColor: [4, ({ baseColor }) => baseColor],
  m_emissive: [3, ({ emissive }) => emissive],
  m_metalness: [1, ({ metalness }) => metalness],
  m_roughness: [1, ({ roughness }) => roughness],
  m_glossColor: [3, ({ glossColor }) => glossColor ?? 0],
});

/** How a fragment finds a texel of `partFields`, or of what follows them. */
export const partTexel = (index: number): string => `dataTexel(int(dataTexel(int(abs(v_emissive.w))).z)+${index})`;

export const BASE: ShaderModule = {
  name: 'BASE',
  fields: {
    m_alphaCutoff: [1, cutoffOf],
    m_blends: [1, ({ alphaMode }) => alphaMode === 'BLEND'],
    m_ignoresVertexColors: [1, ({ ignoresVertexColors }) => !!ignoresVertexColors],
    m_selfLit: [1, ({ selfLit }) => selfLit ?? 0],
  },
  maps: { baseMap: [({ baseMap }) => baseMap, isAlwaysColor] },
};

/** A driver takes much longer over a program that has these, and many meshes need none. */
export const MAPS: ShaderModule = {
  name: 'MAPS',
  fields: {
    m_isGlossy: [1, ({ glossColor }) => !!glossColor],
    m_normalScale: [1, ({ normalScale }) => normalScale],
    m_occlusionStrength: [1, ({ occlusionStrength }) => occlusionStrength],
  },
  maps: {
    surfaceMap: [({ surfaceMap }) => surfaceMap, ({ glossColor }) => !!glossColor],
    normalMap: [({ normalMap }) => normalMap],
    occlusionMap: [({ occlusionMap }) => occlusionMap],
    emissiveMap: [({ emissiveMap }) => emissiveMap, isAlwaysColor],
  },
};

export const PBR: ShaderModule = { name: 'PBR', glsl: toneMap + pbr };
/** The light from all around, unless an environment takes its place. */
export const STUDIO: ShaderModule = { name: 'STUDIO', glsl: studio };

/** For a draw with no buffers, whose `vertexMain` sets the attributes, `vertexId` and `instanceId` itself. */
export const OWN_VERTICES: ShaderModule = { name: 'OWN_VERTICES' };

export const usesMaps = ({ maps = {} }: ShaderModule, material: Material): boolean =>
  Object.values(maps).some(([find]) => find(material));

/** The `u_material` uniform and the samplers of a program with these modules. */
export interface MaterialLayout {
  table: FieldTable<Material>;
  maps: [name: string, slot: MapSlot][];
  /** For both stages, and for fragments alone. */
  fieldGlsl: string;
  mapGlsl: string;
}

/** The rows of a map's UV transform. The first ends with its UV set, and the second with whether the map is there. */
export function mapFields(name: string, [find]: MapSlot): Fields<Material> {
  const row = (material: Material, at: number) => {
    const map = find(material);
    const transform = map?.transform ?? [1, 0, 0, 1, 0, 0];
    const last = at ? +(!!map && !isPending(map.image)) : (map?.uvSet ?? 0);
    return [transform[at], transform[at + 2], transform[at + 4], last];
  };
  return { [`m_${name}U`]: [4, (material) => row(material, 0)], [`m_${name}V`]: [4, (material) => row(material, 1)] };
}

const layouts = new Map<string, MaterialLayout>();

export const materialLayout = (modules: ShaderModule[]): MaterialLayout =>
  cached(layouts, modules.map(idOf).join(), () => {
    const maps = modules.flatMap((module) => Object.entries(module.maps ?? {}));
    const fields = [...modules.map((module) => module.fields), ...maps.map((map) => mapFields(...map))];
    const table = new FieldTable<Material>(Object.assign({}, ...fields));
    const mapGlsl = maps.map(
      ([name]) =>
        `uniform sampler2D u_${name};\n#define has_${name} (m_${name}V.w>0.)\n#define uv_${name} mapUv(m_${name}U,m_${name}V)\n` +
        `#define read_${name} (has_${name}?readMap(u_${name},uv_${name}):vec4(1))\n`,
    );
    const declarations = modules.map((module) => module.declarations);
    return { table, maps, fieldGlsl: table.uniform('u_material'), mapGlsl: [...mapGlsl, ...declarations].join('') };
  });

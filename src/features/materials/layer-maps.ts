// The maps of glTF's material extensions. There are twelve, and a program has room for few besides its others.
import packedGlsl from '../../../shaders/packed-maps.glsl?raw';
import {
  cached,
  CLAMP_TO_EDGE,
  idOf,
  mapFields,
  MAPS,
  type MapSlot,
  type Material,
  type Painting,
  type ShaderModule,
  type TextureMap,
} from '../../core/index.ts';

/** Sixteen cells then fit the largest texture, of 4096 pixels. */
const LARGEST_CELL = 1024;
const MIRRORED_REPEAT = 0x8370;

const isColor = () => true;

const SLOTS: [name: string, slot: MapSlot][] = Object.entries<MapSlot>({
  transmissionMap: [({ transmission }) => transmission?.map],
  thicknessMap: [({ volume }) => volume?.thicknessMap],
  clearcoatMap: [({ clearcoat }) => clearcoat?.map],
  clearcoatRoughnessMap: [({ clearcoat }) => clearcoat?.roughnessMap],
  clearcoatNormalMap: [({ clearcoat }) => clearcoat?.normalMap],
  sheenColorMap: [({ sheen }) => sheen?.colorMap, isColor],
  sheenRoughnessMap: [({ sheen }) => sheen?.roughnessMap],
  specularMap: [({ specular }) => specular?.map],
  specularColorMap: [({ specular }) => specular?.colorMap, isColor],
  iridescenceMap: [({ iridescence }) => iridescence?.map],
  filmThicknessMap: [({ iridescence }) => iridescence?.thicknessMap],
  anisotropyMap: [({ anisotropy }) => anisotropy?.map],
});

const { normalMap, ...yielding } = MAPS.maps!;
/** The usual maps that give up their samplers when effects need them. They suffer least from a sheet's smaller cells. */
const USUAL_SLOTS = Object.entries(yielding);
/** It takes the place of `MAPS` then. */
export const NORMAL_MAP_ONLY: ShaderModule = { ...MAPS, maps: { normalMap } };

const sheets = new WeakMap<object, Map<string, TextureMap>>();

/** One image with these maps in a square grid, from the top left. */
function sheetOf(inputs: TextureMap[], across: number): TextureMap {
  const alike = cached(sheets, inputs[0].image, () => new Map());
  return cached(alike, inputs.map(({ image }) => idOf(image)).join(), () => {
    const sides = inputs.flatMap(({ image }) =>
      'shader' in image ? image.size : 'width' in image ? [image.width, image.height] : [],
    );
    const cell = Math.min(2 ** Math.ceil(Math.log2(Math.max(...sides, 16))), LARGEST_CELL);
    const samplers = inputs.map((_, at) => `uniform sampler2D u_input${at};`);
    const reads = inputs.map((_, at) => `if(cell==${at})color=textureGrad(u_input${at},fract(at),step.xy,step.yx);`);
    const shader = `${samplers.join('')}
      vec4 paint(vec2 uv, int across) {
        vec2 at = vec2(uv.x, 1.0 - uv.y) * float(across);
        vec2 step = vec2(1.0 / ${cell}.0, 0);
        int cell = int(at.y) * across + int(at.x);
        vec4 color = vec4(0);
        ${reads.join('')}
        return color;
      }`;
    const image: Painting = { shader, variant: across, size: cell * across, inputs };
    return { image };
  });
}

/** Reads every map from one sheet. */
function packed(slots: typeof SLOTS, areColors: boolean[]): Omit<ShaderModule, 'name'> {
  const across = Math.ceil(Math.sqrt(slots.length));
  const wrapOf = (mode?: number) => (mode === CLAMP_TO_EDGE ? 1 : mode === MIRRORED_REPEAT ? 2 : 0);
  const fields = slots.map(([name, slot]) => ({
    ...mapFields(name, slot),
    [`m_${name}Wrap`]: [2, (material: Material) => [slot[0](material)!.wrapS, slot[0](material)!.wrapT].map(wrapOf)],
  }));
  const macros = slots.map(([name], at) => {
    const cell = `vec2(${at % across},${Math.floor(at / across)})`;
    return (
      `\n#define has_${name} true\n#define uv_${name} mapUv(m_${name}U,m_${name}V)\n` +
      `#define read_${name} readPacked(uv_${name},m_${name}Wrap,${cell},${across}.,${areColors[at]})\n`
    );
  });
  const find = (material: Material) =>
    sheetOf(
      slots.map(([, [find]]) => find(material)!),
      across,
    );
  return {
    declarations: `vec4 readPacked(vec2,vec2,vec2,float,bool);${macros.join('')}`,
    glsl: packedGlsl,
    fields: Object.assign({}, ...fields),
    maps: { layerSheet: [find] },
  };
}

const modules = new Map<string, ShaderModule>();

/** Whether the material needs more than this many `samplers` for its layers, even with all their maps in a sheet. */
export const isShortOf = (material: Material, samplers: number): boolean =>
  samplers < +SLOTS.some(([, [find]]) => find(material));

/**
 * Gives GLSL `read_`, `has_` and `uv_` for each of the twelve, and `withUsual`, for those that `NORMAL_MAP_ONLY` lacks.
 * One that the material lacks costs nothing. If it has more than there are `samplers` for, they share one.
 */
export function layerMapsOf(material: Material, samplers: number, withUsual: boolean): ShaderModule {
  const slots = withUsual ? [...SLOTS, ...USUAL_SLOTS] : SLOTS;
  const used = slots.filter(([, [find]]) => find(material));
  const isPacked = used.length > Math.max(samplers + slots.length - SLOTS.length, 1);
  const areColors = used.map(([, [, isColor]]) => !!isColor?.(material));
  return cached(modules, [used.map(([name]) => name), areColors, withUsual, isPacked].join(), () => {
    const own = isPacked ? packed(used, areColors) : { maps: Object.fromEntries(used) };
    const absent = slots
      .filter((slot) => !used.includes(slot))
      .map(([name]) => `\n#define has_${name} false\n#define uv_${name} uv_baseMap\n#define read_${name} vec4(1)\n`);
    return { name: 'LAYER_MAPS', ...own, declarations: absent.join('') + (own.declarations ?? '') };
  });
}

// The maps of glTF's material extensions. There are twelve, and a program has room for few besides its others.
import packedGlsl from '../../../shaders/packed-maps.glsl?raw';
import {
  cached,
  CLAMP_TO_EDGE,
  idOf,
  mapFields,
  type MapSlot,
  type Material,
  type Painting,
  type ShaderModule,
  type TextureMap,
} from '../../core/index.ts';

/** What 16 texture units leave beside a material's five usual maps, glass, an environment and shadows. */
const MOST_SAMPLERS = 3;
/** Twelve cells then fit the largest texture, of 4096 pixels. */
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
function packed(slots: typeof SLOTS): Omit<ShaderModule, 'name'> {
  const across = Math.ceil(Math.sqrt(slots.length));
  const wrapOf = (mode?: number) => (mode === CLAMP_TO_EDGE ? 1 : mode === MIRRORED_REPEAT ? 2 : 0);
  const fields = slots.map(([name, slot]) => ({
    ...mapFields(name, slot),
    [`m_${name}Wrap`]: [2, (material: Material) => [slot[0](material)!.wrapS, slot[0](material)!.wrapT].map(wrapOf)],
  }));
  const macros = slots.map(([name, [, isColor]], at) => {
    const cell = `vec2(${at % across},${Math.floor(at / across)})`;
    return (
      `\n#define has_${name} true\n#define uv_${name} mapUv(m_${name}U,m_${name}V)\n` +
      `#define read_${name} readPacked(uv_${name},m_${name}Wrap,${cell},${across}.,${!!isColor})\n`
    );
  });
  const find = (material: Material) =>
    sheetOf(
      slots.map(([, [find]]) => find(material)!),
      across,
    );
  return { glsl: packedGlsl + macros.join(''), fields: Object.assign({}, ...fields), maps: { layerSheet: [find] } };
}

const modules = new Map<string, ShaderModule>();

/** Gives GLSL `read_`, `has_` and `uv_` for each of the twelve. One that the material lacks costs nothing. */
export function layerMapsOf(material: Material): ShaderModule {
  const used = SLOTS.filter(([, [find]]) => find(material));
  return cached(modules, used.map(([name]) => name).join(), () => {
    const own = used.length > MOST_SAMPLERS ? packed(used) : { maps: Object.fromEntries(used) };
    const absent = SLOTS.filter((slot) => !used.includes(slot)).map(
      ([name]) => `\n#define has_${name} false\n#define uv_${name} uv_baseMap\n#define read_${name} vec4(1)\n`,
    );
    return { name: 'LAYER_MAPS', ...own, glsl: absent.join('') + (own.glsl ?? '') };
  });
}

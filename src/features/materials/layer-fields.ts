// The numbers of glTF's material extensions. They are in the data texture, so that parts which differ only in them share a draw.
import { FieldTable, glassOpacity, type Material, partFields, partTexel, type ShaderModule } from '../../core/index.ts';

/** An index of 0 stands for infinity. */
const HIGHEST_IOR = 1000;

export const iorOf = ({ ior = 1.5 }: Material): number => Math.max(ior || HIGHEST_IOR, 1);

/** Head on, by Fresnel's equations. */
const reflectanceOf = (ior = 1.5) => ((ior - 1) / (ior + 1)) ** 2;

/** `PER_PART` in material-kind.ts names what these are read from. */
export const layerFields = new FieldTable<Material>({
  m_specularColor: [3, ({ specular, ior }) => (specular?.color ?? [1, 1, 1]).map((tint) => tint * reflectanceOf(ior))],
  m_specular: [1, ({ specular }) => specular?.factor ?? 1],

  m_sheenColor: [3, ({ sheen }) => sheen?.color ?? 0],
  m_sheenRoughness: [1, ({ sheen }) => sheen?.roughness ?? 0],

  m_iridescence: [1, ({ iridescence }) => iridescence?.factor ?? 0],
  m_filmIor: [1, ({ iridescence }) => Math.max(iridescence?.ior ?? 1, 1)],
  m_filmThickness: [2, ({ iridescence: film }) => (film ? [film.thicknessMin, film.thicknessMax] : 0)],

  // This undoes the plain translucency that glass has everywhere else.
  m_alphaGain: [1, ({ transmission: glass }) => (glass?.alphaMode === 'BLEND' ? 1 / glassOpacity(glass) : 1)],
  m_transmission: [1, ({ transmission }) => transmission?.factor ?? 0],
  m_ior: [1, iorOf],
  m_dispersion: [1, ({ dispersion }) => dispersion ?? 0],
  m_thickness: [1, ({ volume }) => volume?.thickness ?? 0],
  m_absorption: [
    3,
    ({ volume }) =>
      volume?.attenuationColor.map((left) => -Math.log(Math.max(left, 1e-9)) / volume.attenuationDistance) ?? 0,
  ],

  m_clearcoat: [1, ({ clearcoat }) => clearcoat?.factor ?? 0],
  m_clearcoatRoughness: [1, ({ clearcoat }) => clearcoat?.roughness ?? 0],

  m_anisotropy: [1, ({ anisotropy }) => anisotropy?.strength ?? 0],
  m_grain: [2, ({ anisotropy: grain }) => (grain ? [Math.cos(grain.rotation), Math.sin(grain.rotation)] : 0)],
});

export const LAYER_FIELDS: ShaderModule = {
  name: 'LAYER_FIELDS',
  glsl: layerFields.glsl((index) => partTexel(partFields.texels + index)),
};

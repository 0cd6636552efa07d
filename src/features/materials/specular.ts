import glsl from '../../../shaders/specular.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

/** Head on, by Fresnel's equations. */
const reflectanceOf = (ior = 1.5) => ((ior - 1) / (ior + 1)) ** 2;

const SPECULAR: ShaderModule = {
  name: 'SPECULAR',
  glsl,
  fields: {
    m_specularColor: [
      3,
      ({ specular, ior }) => (specular?.color ?? [1, 1, 1]).map((tint) => tint * reflectanceOf(ior)),
    ],
    m_specular: [1, ({ specular }) => specular?.factor ?? 1],
  },
};

export default layerFeature(SPECULAR, ({ specular, ior }) => specular || ior !== undefined);

import glsl from '../../../shaders/anisotropy.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

const ANISOTROPY: ShaderModule = {
  name: 'ANISOTROPY',
  glsl,
  fields: {
    m_anisotropy: [1, ({ anisotropy }) => anisotropy!.strength],
    m_grain: [2, ({ anisotropy }) => [Math.cos(anisotropy!.rotation), Math.sin(anisotropy!.rotation)]],
  },
};

export default layerFeature(ANISOTROPY, ({ anisotropy }) => anisotropy);

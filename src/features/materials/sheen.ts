import glsl from '../../../shaders/sheen.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

const SHEEN: ShaderModule = {
  name: 'SHEEN',
  glsl,
  fields: {
    m_sheenColor: [3, ({ sheen }) => sheen!.color],
    m_sheenRoughness: [1, ({ sheen }) => sheen!.roughness],
  },
};

export default layerFeature(SHEEN, ({ sheen }) => sheen);

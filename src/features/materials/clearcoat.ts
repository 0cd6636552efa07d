import glsl from '../../../shaders/clearcoat.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

const CLEARCOAT: ShaderModule = {
  name: 'CLEARCOAT',
  glsl,
  fields: { m_clearcoatNormalScale: [1, ({ clearcoat }) => clearcoat!.normalScale] },
};

export default layerFeature(CLEARCOAT, ({ clearcoat }) => clearcoat);

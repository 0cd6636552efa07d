import glsl from '../../../shaders/iridescence.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

const IRIDESCENCE: ShaderModule = {
  name: 'IRIDESCENCE',
  glsl,
  fields: {
    m_iridescence: [1, ({ iridescence }) => iridescence!.factor],
    m_filmIor: [1, ({ iridescence }) => Math.max(iridescence!.ior, 1)],
    m_filmThickness: [2, ({ iridescence }) => [iridescence!.thicknessMin, iridescence!.thicknessMax]],
  },
};

export default layerFeature(IRIDESCENCE, ({ iridescence }) => iridescence);

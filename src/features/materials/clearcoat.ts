import glsl from '../../../shaders/clearcoat.glsl?raw';
import type { ShaderModule } from '../../core/index.ts';
import { layerPlugin } from './layer.ts';

const CLEARCOAT: ShaderModule = {
  name: 'CLEARCOAT',
  glsl,
  fields: { m_clearcoatNormalScale: [1, ({ clearcoat }) => clearcoat!.normalScale] },
};

export default layerPlugin(CLEARCOAT, ({ clearcoat }) => clearcoat);

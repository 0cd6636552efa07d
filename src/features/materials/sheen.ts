import glsl from '../../../shaders/sheen.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

const SHEEN: ShaderModule = { name: 'SHEEN', glsl };

export default layerFeature(SHEEN, ({ sheen }) => sheen);

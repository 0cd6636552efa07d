import glsl from '../../../shaders/sheen.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerPlugin } from './layer.ts';

const SHEEN: ShaderModule = { name: 'SHEEN', glsl };

export default layerPlugin(SHEEN, ({ sheen }) => sheen);

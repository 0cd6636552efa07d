import glsl from '../../../shaders/sheen.glsl?raw';
import type { ShaderModule } from '../../core/index.ts';
import { layerPlugin } from './layer.ts';

const SHEEN: ShaderModule = { name: 'SHEEN', glsl };

export default layerPlugin(SHEEN, ({ sheen }) => sheen);

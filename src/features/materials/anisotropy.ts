import glsl from '../../../shaders/anisotropy.glsl?raw';
import type { ShaderModule } from '../../core/index.ts';
import { layerPlugin } from './layer.ts';

const ANISOTROPY: ShaderModule = { name: 'ANISOTROPY', glsl };

export default layerPlugin(ANISOTROPY, ({ anisotropy }) => anisotropy);

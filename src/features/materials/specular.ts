import glsl from '../../../shaders/specular.glsl?raw';
import type { ShaderModule } from '../../core/index.ts';
import { layerPlugin } from './layer.ts';

const SPECULAR: ShaderModule = { name: 'SPECULAR', glsl };

export default layerPlugin(SPECULAR, ({ specular, ior }) => specular || ior !== undefined);

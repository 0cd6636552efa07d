import glsl from '../../../shaders/specular.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

const SPECULAR: ShaderModule = { name: 'SPECULAR', glsl };

export default layerFeature(SPECULAR, ({ specular, ior }) => specular || ior !== undefined);

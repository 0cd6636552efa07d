import glsl from '../../../shaders/anisotropy.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerPlugin } from './layer.ts';

const ANISOTROPY: ShaderModule = { name: 'ANISOTROPY', glsl };

export default layerPlugin(ANISOTROPY, ({ anisotropy }) => anisotropy);

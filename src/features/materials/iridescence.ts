import glsl from '../../../shaders/iridescence.glsl?raw';
import type { ShaderModule } from '../../render/material-layout.ts';
import { layerFeature } from './layer.ts';

const IRIDESCENCE: ShaderModule = { name: 'IRIDESCENCE', glsl };

export default layerFeature(IRIDESCENCE, ({ iridescence }) => iridescence);

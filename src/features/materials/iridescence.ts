import glsl from '../../../shaders/iridescence.glsl?raw';
import type { ShaderModule } from '../../core/index.ts';
import { layerPlugin } from './layer.ts';

const IRIDESCENCE: ShaderModule = { name: 'IRIDESCENCE', glsl };

export default layerPlugin(IRIDESCENCE, ({ iridescence }) => iridescence);

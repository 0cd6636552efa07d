import readLayers from '../../../shaders/read-layers.glsl?raw';
import {
  effectsIn,
  type Item,
  MAPS,
  type Material,
  PBR,
  type Plugin,
  type ProgramKey,
  samplerCount,
  type ShaderModule,
} from '../../core/index.ts';
import { LAYER_FIELDS, layerFields } from './layer-fields.ts';
import { isShortOf, layerMapsOf, NORMAL_MAP_ONLY } from './layer-maps.ts';

const READ_LAYERS: ShaderModule = { name: 'READ_LAYERS', glsl: readLayers };

/** All that WebGL 2 promises a fragment shader, and all that Metal has. */
const TEXTURE_UNITS = 16;
/** The data texture, a material's five usual maps, an environment, two for shadows, and the nearest surface's depths. */
const USUAL_SAMPLERS = 10;
/** The depths of the surface in front, the backdrop, and its blurred copy. */
const GLASS_SAMPLERS = 3;

/** How many are left for the layers' maps. Room is kept for an environment and shadows, so that their coming repacks nothing. */
const spareSamplers = (programKey: ProgramKey, { transmission }: Material) =>
  effectsIn(programKey).reduce(
    (left, effect) => left - samplerCount(effect),
    TEXTURE_UNITS - USUAL_SAMPLERS - (transmission ? GLASS_SAMPLERS : 0),
  );

/** Adds a layer to a program that `pbr` lights, after the numbers and maps that layers read. */
export function addLayer(programKey: ProgramKey, material: Material, layer: ShaderModule): void {
  const { modules } = programKey;
  if (!modules!.includes(PBR)) return;
  if (!modules!.includes(READ_LAYERS)) {
    const samplers = spareSamplers(programKey, material);
    const withUsual = modules!.includes(MAPS) && isShortOf(material, samplers);
    if (withUsual) modules![modules!.indexOf(MAPS)] = NORMAL_MAP_ONLY;
    modules!.push(LAYER_FIELDS, layerMapsOf(material, samplers, withUsual), READ_LAYERS);
  }
  modules!.push(layer);
}

/** The plugin that shades the materials that `have` a layer. */
export const layerPlugin = (layer: ShaderModule, have: (material: Material) => unknown) =>
  class implements Plugin {
    readonly layerFields = layerFields;

    extendProgram(programKey: ProgramKey, { material }: Item): void {
      if (have(material)) addLayer(programKey, material, layer);
    }
  };

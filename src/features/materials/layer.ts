import readLayers from '../../../shaders/read-layers.glsl?raw';
import { type Item, type Material, PBR, type Plugin, type ProgramKey, type ShaderModule } from '../../core/index.ts';
import { LAYER_FIELDS, layerFields } from './layer-fields.ts';
import { layerMapsOf } from './layer-maps.ts';

const READ_LAYERS: ShaderModule = { name: 'READ_LAYERS', glsl: readLayers };

/** Adds a layer to a program that `pbr` lights, after the numbers and maps that layers read. */
export function addLayer({ modules }: ProgramKey, material: Material, layer: ShaderModule): void {
  if (!modules!.includes(PBR)) return;
  const maps = layerMapsOf(material);
  if (!modules!.includes(maps)) modules!.push(LAYER_FIELDS, maps, READ_LAYERS);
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

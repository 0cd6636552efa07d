import type { Material } from '../../model/model.ts';
import { PBR, type ShaderModule } from '../../render/material-layout.ts';
import type { Recipe } from '../../render/recipes.ts';
import type { Technique } from '../../render/technique.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { LAYER_FIELDS, layerFields } from './layer-fields.ts';
import { layerMapsOf } from './layer-maps.ts';

/** Adds a layer to a program that `pbr` lights, after the numbers and maps that layers read. */
export function addLayer({ modules }: Recipe, material: Material, layer: ShaderModule): void {
  if (!modules!.includes(PBR)) return;
  const maps = layerMapsOf(material);
  if (!modules!.includes(maps)) modules!.push(LAYER_FIELDS, maps);
  modules!.push(layer);
}

/** A feature that does nothing but give each scene a technique. */
export const featureOf = (create: () => Technique) =>
  class implements Behavior {
    readonly waiting = false;

    constructor(scene: LiveScene) {
      scene.techniques.add(create());
      scene.restructure();
    }
  };

/** The feature that shades the materials that `have` a layer. */
export const layerFeature = (layer: ShaderModule, have: (material: Material) => unknown) =>
  featureOf(() => ({
    layerFields,
    shade(recipe, { material }) {
      if (have(material)) addLayer(recipe, material, layer);
    },
  }));

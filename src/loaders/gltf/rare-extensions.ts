// The extensions that few files use. This and what only it imports are fetched for those files alone.
import { createNode, type Light, type Model } from '../../model/model.ts';
import type { Blink } from './clips.ts';
import { conform, type Shaped } from './conform.ts';
import { areFinite, type Flaws } from './flaws.ts';
import type { Json, MaterialJson, PrimitiveJson } from './json.ts';
import { addLayers, positive } from './layers.ts';
import { type BareMaterial, factor, rgb } from './materials.ts';
import type { Tree } from './tree.ts';
import { addParents, applyVisibility } from './visibility.ts';

const LIGHT = { type: '', color: [0], intensity: 0, range: 0, spot: { innerConeAngle: 0, outerConeAngle: 0 } };
const ON_FILE = {
  KHR_materials_variants: { variants: [{ name: '' }] },
  KHR_lights_punctual: { lights: [LIGHT] },
  CESIUM_RTC: { center: [0] },
};
const ON_NODE = { KHR_lights_punctual: { light: 0 }, KHR_node_visibility: {} as { visible?: unknown } };
const ON_PRIMITIVE = { KHR_materials_variants: { mappings: [{ material: 0, variants: [0] }] } };

function readLight({ type, color, intensity, range, spot }: Shaped<typeof LIGHT> = {}): Light | undefined {
  if (type !== 'directional' && type !== 'point' && type !== 'spot') return undefined;
  return {
    type,
    color: rgb(color, 1),
    intensity: factor(intensity, 1),
    range: positive(range, Infinity),
    innerConeAngle: factor(spot?.innerConeAngle, 0),
    outerConeAngle: factor(spot?.outerConeAngle, Math.PI / 4),
  };
}

export class RareExtensions {
  private readonly file: Shaped<typeof ON_FILE>;
  private readonly variants: string[];

  constructor(
    private readonly json: Json,
    private readonly flaws: Flaws,
  ) {
    this.file = this.extensionsOf(json, ON_FILE);
    this.variants = this.file.KHR_materials_variants?.variants?.map(({ name = '' }) => name) ?? [];
  }

  private extensionsOf<Shape>(owner: { extensions?: object }, shape: Shape): Shaped<Shape> {
    return conform(owner.extensions, shape, 'extensions', this.flaws.warn);
  }

  addLayers(def: MaterialJson, bare: BareMaterial): void {
    addLayers(def, bare, this.flaws);
  }

  /** The index of the material that the primitive takes in each variant that changes it. */
  variantsOf(primitive: PrimitiveJson): [name: string, material: number | undefined][] {
    const { mappings = [] } = this.extensionsOf(primitive, ON_PRIMITIVE).KHR_materials_variants ?? {};
    return mappings.flatMap(({ material, variants = [] }) =>
      variants
        .filter((index) => index in this.variants)
        .map((index): [string, number | undefined] => [this.variants[index], material]),
    );
  }

  /** Adds the variants' names, lights, visibility and place on the globe. It may add nodes. */
  complete(model: Model, { sources, shown }: Tree, blinks: Blink[]): void {
    model.variants = this.variants;
    const hidden = new Set<number>();
    sources.slice(0, shown).forEach((source, place) => {
      const { KHR_lights_punctual: lit, KHR_node_visibility: visibility } = this.extensionsOf(
        this.json.nodes![source],
        ON_NODE,
      );
      if (lit) model.nodes[place].light = readLight(this.file.KHR_lights_punctual?.lights?.[lit.light!]);
      if (visibility?.visible === false) hidden.add(place);
    });
    applyVisibility(model, hidden, blinks);

    const center = this.file.CESIUM_RTC?.center;
    if (center?.length !== 3 || !areFinite(center)) return;
    // It is given with z up.
    const translation = [center[0], center[2], -center[1]];
    addParents(model, ({ parent }) => (parent < 0 ? createNode({ translation }) : undefined));
  }
}

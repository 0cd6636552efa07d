// The extensions that few files use. This and what only it imports are fetched for those files alone.
import { createNode, type Light, type Model } from '../../model/model.ts';
import { conform, type Shaped } from './conform.ts';
import { areFinite, type Flaws } from './flaws.ts';
import type { Json, MaterialJson, PrimitiveJson } from './json.ts';
import { addLayers, positive } from './layers.ts';
import { MaterialPointers } from './material-pointers.ts';
import { type BareMaterial, factor, rgb } from './materials.ts';
import type { Tree } from './tree.ts';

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

/** A node that stays hidden loses what it shows. One that a clip shows and hides is left to the pose. */
function applyVisibility({ nodes, clips }: Model, hidden: Set<number>): void {
  for (const { node, path } of clips.flatMap(({ channels }) => channels)) {
    if (path === 'visible') nodes[node].visible = +!hidden.has(node);
  }
  const gone = new Set<number>();
  const toggled = new Set<number>();
  nodes.forEach((node, index) => {
    if (node.visible !== undefined || toggled.has(node.parent)) toggled.add(index);
    // Hiding it collapses its joints' matrices, so it cannot share them with another mesh.
    if (node.skin && toggled.has(index)) node.skin = { ...node.skin };
    if (!gone.has(node.parent) && (!hidden.has(index) || node.visible !== undefined)) return;
    gone.add(index);
    node.mesh = node.light = undefined;
  });
}

/** Puts the whole model under a new first node. */
function addRoot({ nodes, clips }: Model, translation: number[]): void {
  for (const node of nodes) node.parent++;
  for (const skin of new Set(nodes.map((node) => node.skin))) if (skin) skin.joints = skin.joints.map((at) => at + 1);
  for (const channel of clips.flatMap(({ channels }) => channels)) if (channel.node >= 0) channel.node++;
  nodes.unshift(createNode({ translation }));
}

export class RareExtensions {
  readonly pointers: MaterialPointers;
  private readonly file: Shaped<typeof ON_FILE>;
  private readonly variants: string[];

  constructor(
    private readonly json: Json,
    private readonly flaws: Flaws,
  ) {
    this.pointers = new MaterialPointers(json);
    this.file = this.extensionsOf(json, ON_FILE);
    this.variants = this.file.KHR_materials_variants?.variants?.map(({ name = '' }) => name) ?? [];
  }

  private extensionsOf<Shape>(owner: { extensions?: object }, shape: Shape): Shaped<Shape> {
    return conform(owner.extensions, shape, 'extensions', this.flaws.warn);
  }

  /** Adds a material's layers and its animated fields. */
  extend(index: number, def: MaterialJson, bare: BareMaterial): void {
    addLayers(def, bare, this.flaws, this.pointers.layersOf(index));
    this.pointers.bind(index, def, bare);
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
  complete(model: Model, { sources, shown }: Tree): void {
    model.variants = this.variants;
    model.materialValues = this.pointers.values;
    const hidden = new Set<number>();
    sources.slice(0, shown).forEach((source, place) => {
      const { KHR_lights_punctual: lit, KHR_node_visibility: visibility } = this.extensionsOf(
        this.json.nodes![source],
        ON_NODE,
      );
      if (lit) model.nodes[place].light = readLight(this.file.KHR_lights_punctual?.lights?.[lit.light!]);
      if (visibility?.visible === false) hidden.add(place);
    });
    applyVisibility(model, hidden);

    const center = this.file.CESIUM_RTC?.center;
    if (center?.length !== 3 || !areFinite(center)) return;
    // It is given with z up.
    addRoot(model, [center[0], center[2], -center[1]]);
  }
}

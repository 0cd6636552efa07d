import { codeOf } from '../effect/glsl.ts';
import { vaoOf, morphTexture } from '../gl/geometry.ts';
import { vertexCountOf } from '../model/model.ts';
import type { Cull } from '../gl/commands.ts';
import type { Draw } from '../gl/gpu.ts';
import type { Uniforms } from '../gl/program.ts';
import { fileTools } from '../model/file-tools.ts';
import { materialKind } from '../model/material-kind.ts';
import type { Item } from '../scene/item.ts';
import { isPlaceholder } from '../scene/meshes.ts';
import type { SceneNode } from '../scene/node.ts';
import { cached, idOf } from '../util/cached.ts';
import { batchItems } from './batches.ts';
import type { Holdings } from './holdings.ts';
import { materialLayout } from './material-layout.ts';
import { meshFields } from './mesh-layout.ts';
import { screenDraw, textureFor, uprightTexture } from './pictures.ts';
import { screenShaders } from './program-source.ts';
import { type Job, type Recipe, recipeFor } from './recipes.ts';
import { ITEM_TEXELS, type Records } from './records.ts';
import { slotsOf } from './slots.ts';

/** What all the draws of one kind of item share in one job. */
type Template = Pick<Draw, 'program' | 'uniforms' | 'vao'>;

const geometryOf = ({ part }: Item) => (part.merged ?? part).geometry;

/** The far side of a translucent solid must be drawn before its near side. */
export const drawsBothSides = ({ material, part }: Item, { pass }: Job): boolean =>
  !!pass.blend && !pass.nearest && !pass.cull && material.twoSided && !part.geometry.convex;

function cullsFor(item: Item, job: Job): Cull[] {
  const { pass } = job;
  if (drawsBothSides(item, job)) return ['front', 'back'];
  const isOpen = item.material.twoSided || (pass.name && item.effects.some(({ effect }) => effect?.clips));
  return [pass.cull ?? (isOpen ? 'none' : 'back')];
}

/** Turns items into draws. It serves one draw list. */
export class DrawMaker {
  readonly holdings: Holdings;
  readonly records: Records;
  private readonly shade: (recipe: Recipe, item: Item, job: Job) => void;
  /** By item: a number that is equal for items that can share a draw. */
  private readonly kinds: Int32Array;
  private readonly templates = new WeakMap<Job, Map<number, Template>>();

  /** `shade` may add to the recipe of each mesh program. */
  constructor(holdings: Holdings, records: Records, shade: (recipe: Recipe, item: Item, job: Job) => void) {
    this.holdings = holdings;
    this.records = records;
    this.shade = shade;
    this.kinds = new Int32Array(records.ofItem.length);
    this.findKinds();
  }

  kindOf(item: Item): number {
    return this.kinds[item.index];
  }

  /** As few draws as give the same picture as drawing each item in turn. */
  meshes(items: Item[], job: Job, allocate?: (texels: number) => number): Draw[] {
    const { pass } = job;
    const opaque = (!pass.blend && pass.depthWrite !== false) || !!pass.nearest || pass.colorWrite === false;
    return batchItems(items, (item) => this.keyOf(item, job), opaque).flatMap((batch) =>
      this.batch(batch.items, job, allocate),
    );
  }

  /** Items with the same key in a job share it. */
  templateOf(item: Item, job: Job): Template {
    const templates = cached(this.templates, job, () => new Map());
    return cached(templates, this.keyOf(item, job), () => this.templateFor(item, job));
  }

  /** The draws for items of one kind. `allocate` finds room in the store for their tables. */
  batch(items: Item[], job: Job, allocate = (texels: number) => this.records.store.allocate(texels)): Draw[] {
    const { store, ofItem } = this.records;
    const [item] = items;
    const { merged, copies } = item.part;
    if (isPlaceholder(item.placement)) {
      // Its program compiles, and the pictures that it has so far upload, while the model is on its way.
      const recipe = this.recipeFor(item, job);
      this.holdings.programFor(recipe);
      this.addMaps({}, item, recipe);
      return [];
    }
    const geometry = geometryOf(item);
    const { program, uniforms, vao } = this.templateOf(item, job);

    const covered = merged
      ? fileTools.rangesOf(items)
      : [{ rows: items.map((each) => [each]), firstSlot: 0, lastSlot: 0 }];
    const ranges = covered.map(({ rows, firstSlot, lastSlot }): Draw => {
      const span = lastSlot - firstSlot + 1;
      const texels = Math.ceil((rows.length * span) / 4);
      const table = allocate(texels);
      store.data.fill(0, table * 4, (table + texels) * 4);
      store.touch(table, texels);
      rows.forEach((row, at) => {
        for (const { part, index } of row)
          store.data[table * 4 + at * span + (part.slot ?? 0) - firstSlot] = ofItem[index];
      });
      const offset = merged?.starts[firstSlot] ?? 0;
      const end = merged?.starts[lastSlot + 1] ?? geometry.indices?.length ?? vertexCountOf(geometry);
      const own = { ...uniforms, u_draw: Float32Array.of(table, span, firstSlot, 0) };
      const instances = (rows.length * (copies?.length ?? 16)) / 16;
      const mirrored = item.listedMirrored;
      return { program, uniforms: own, vao, offset, count: end - offset, instances, cull: 'none', mirrored };
    });
    return cullsFor(item, job).flatMap((cull) => ranges.map((draw) => ({ ...draw, cull })));
  }

  /** A draw over the whole picture, by one of an effect's functions. */
  screen(name: string, owner: SceneNode): Draw[] {
    const { store, ofEffect } = this.records;
    const record = store.allocate(ITEM_TEXELS + 1);
    store.write(record + ITEM_TEXELS, ofEffect[owner.index], 0, 0, 0);
    const program = this.holdings.programFor({ effects: [], pass: { name, effect: owner.effect! }, defines: [] });
    return [screenDraw(program, { ...picturesOf(this.holdings, [owner]), u_draw: Float32Array.of(record, 0, 0, 0) })];
  }

  /** A draw over the whole picture, by a fragment shader of its own. */
  fullScreen(fragment: string, defines?: string[]): Draw[] {
    return [screenDraw(this.holdings.programOf(screenShaders(fragment, defines)))];
  }

  private findKinds(): void {
    const numbers = new Map<string, number>();
    // Most items are like the one before them, or like that of the last placement that had their part.
    const latest = new Map<object, Item>();
    for (const item of this.records.items) {
      const { part, material, stack, listedMirrored } = item;
      const geometry = geometryOf(item);
      const other = latest.get(geometry);
      const isAlike =
        other &&
        other.listedMirrored === listedMirrored &&
        other.part.copies?.length === part.copies?.length &&
        other.part.skinned === part.skinned &&
        (other.stack === stack || slotsOf(other.stack).key === slotsOf(stack).key) &&
        (other.material === material || materialKind(other.material) === materialKind(material));
      const key = () =>
        [
          idOf(geometry),
          part.copies?.length,
          part.skinned,
          listedMirrored,
          slotsOf(stack).key,
          materialKind(material),
        ].join();
      this.kinds[item.index] = isAlike ? this.kindOf(other) : cached(numbers, key(), () => numbers.size);
      if (!isAlike) latest.set(geometry, item);
    }
  }

  /** Items of one kind may yet have a pass's owner in different slots. */
  keyOf(item: Item, { pass, owner }: Job): number {
    return this.kindOf(item) * 256 + (pass.name ? slotsOf(item.stack).nodes.indexOf(owner!) : 0);
  }

  private recipeFor(item: Item, job: Job): Recipe {
    const recipe = recipeFor(item, job);
    this.shade(recipe, item, job);
    return recipe;
  }

  private addMaps(uniforms: Uniforms, { material, texture, normalMap, placement }: Item, { modules }: Recipe): void {
    const { holdings } = this;
    for (const [name, [find, isColor]] of materialLayout(modules!).maps) {
      const map = find(material);
      if (!map) continue;
      const { picture } = map;
      const isModels = picture !== texture?.value && picture !== normalMap && !('shader' in picture);
      const owner = holdings.holdFile(isModels ? placement.layout.model : picture);
      uniforms[`u_${name}`] = textureFor(holdings.gpu, owner, map, !!isColor?.(material));
    }
  }

  private templateFor(item: Item, job: Job): Template {
    const { holdings } = this;
    const { gpu } = holdings;
    const { nodes, effects, hooks } = slotsOf(item.stack);
    const model = holdings.holdFile(item.placement.layout.model);
    const geometry = geometryOf(item);
    const recipe = this.recipeFor(item, job);
    const program = holdings.programFor(recipe);

    const uniforms = picturesOf(holdings, nodes, effects);
    uniforms.u_material = materialLayout(recipe.modules!).table.write(item.material);
    uniforms.u_mesh = meshFields.write({ item, hooks, owner: nodes.indexOf(job.owner!) });
    if (geometry.targets?.length) uniforms.u_morphs = morphTexture(gpu, model, geometry);
    this.addMaps(uniforms, item, recipe);
    const vertices = { ...geometry.vertices };
    vertices.normal ??= item.normalsFor?.(geometry);
    return { program, uniforms, vao: vaoOf(gpu, model, { ...geometry, vertices }) };
  }
}

/** The textures of these effects' own samplers. */
export function picturesOf(
  holdings: Holdings,
  nodes: SceneNode[],
  effects = nodes.map(({ effect }) => effect!),
): Uniforms {
  const uniforms: Uniforms = {};
  nodes.forEach(({ pictures = {} }, slot) => {
    const { prefix } = codeOf(effects[slot]);
    for (const [name, asset] of Object.entries(pictures)) {
      if (asset?.value) uniforms[prefix + name] ??= uprightTexture(holdings.gpu, holdings.hold(asset.value));
    }
  });
  return uniforms;
}

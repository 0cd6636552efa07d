import { cached, idOf } from '../util/cached.ts';
import type { DrawProps, GeometryProps } from '../gl/commands.ts';
import { geometryProps, vertexCount } from '../gl/geometry.ts';
import type { Program } from '../gl/programs.ts';
import { longestSide, middle } from '../math/box.ts';
import type { Part } from '../model/layout.ts';
import { TRIANGLES } from '../model/model.ts';
import { isPlaceholder } from '../scene/meshes.ts';
import { batchItems } from './batches.ts';
import type { DrawList } from './draw-list.ts';
import type { Item } from '../scene/items.ts';
import { createLook, type Look, lookKey } from './look.ts';
import { meshShaders, type Recipe } from './program-source.ts';
import { type Job, recipeFor, recipeKey, slotsOf } from './recipes.ts';
import { PLACEMENT_TEXELS } from './records.ts';
import { drawsOnce, type States, statesFor } from './state.ts';

export interface Draw extends DrawProps {
  states: States;
  /** Its first item. */
  item?: Item;
  /** How far from the camera, while draws are being sorted. */
  depth?: number;
}

const FLOAT_LIMIT = 1e9;
const WHITE = { constant: [1, 1, 1, 1] };

const isMirrored = ({ part, placement }: Item) => part.mirrored !== placement.mirrored;

/** Whether two items of one part surely draw alike. Most do, and this spares working out their keys. */
const areAlike = (a: Item, b: Item) =>
  a.shading === b.shading &&
  a.texture?.value === b.texture?.value &&
  !a.texture === !b.texture &&
  a.placement.mirrored === b.placement.mirrored &&
  a.normalMap === b.normalMap &&
  a.effects.length === b.effects.length &&
  a.effects.every(({ effect, coat }, at) => effect === b.effects[at].effect && coat === b.effects[at].coat);

/** The far side of a translucent solid must be drawn before its near side. */
const drawsBothSides = ({ part: { material, geometry } }: Item, { pass }: Job) =>
  !!pass.blend && !pass.nearest && !pass.cull && material.twoSided && !geometry.convex;

function cullsFor(item: Item, job: Job): string[] {
  const { pass } = job;
  if (drawsBothSides(item, job)) return ['front', 'back'];
  const isOpen =
    item.part.material.twoSided || item.isShell || (pass.name && item.effects.some(({ effect }) => effect!.opens));
  return [pass.cull ?? (isOpen ? 'none' : 'back')];
}

/** Turns items into regl props, and writes the records that their instances read. It serves one build of a list. */
export class DrawMaker {
  private readonly list: DrawList;
  private readonly programs = new Map<string, Program>();
  private readonly looks = new Map<string, Look>();
  private readonly geometries = new Map<string, GeometryProps>();
  private readonly copies = new Map<Float32Array, number>();

  constructor(list: DrawList) {
    this.list = list;
  }

  /** `apart` gives each item a draw of its own, so that they can be sorted. */
  make(items: Item[], job: Job, apart = false): Draw[] {
    const { pass } = job;
    const opaque = (!pass.blend && pass.depthWrite !== false) || !!pass.nearest;
    const latest = new Map<Part, { item: Item; key: string }>();
    const keyOf = (item: Item) => {
      if (apart || drawsBothSides(item, job)) return `${idOf(item)}`;
      const { part } = item;
      const known = latest.get(part);
      if (known && areAlike(known.item, item)) return known.key;
      const mesh = [idOf(part.geometry), idOf(part.copies), part.skinned, isMirrored(item)];
      const key = `${recipeKey(recipeFor(item, job))} ${slotsOf(item, job).length} ${lookKey(item)} ${mesh.join()}`;
      latest.set(part, { item, key });
      return key;
    };
    return batchItems(items, keyOf, opaque).flatMap((batch) => this.drawsFor(batch.items, job));
  }

  private writeRecords(items: Item[], job: Job, size: number, { effects }: Recipe): number {
    const { store, hoverSlots, records } = this.list;
    const first = store.allocate(size * items.length);
    let address = first;
    for (const item of items) {
      const { part, placement } = item;
      const { poseAddress, restAddress } = placement;
      const matrix = part.matrix * 3;
      const weights = poseAddress + (placement.layout.rest.weightOffsets.get(part.node) ?? 0);
      const own = placement.address + (item.isSpared ? PLACEMENT_TEXELS : 0);
      store.write(address++, own, poseAddress && poseAddress + matrix, restAddress + matrix, weights);
      for (const node of slotsOf(item, job)) {
        const effect = node.effect!;
        if (effect.hover) cached(hoverSlots, node, () => []).push({ item, float: address * 4 + 1 });
        store.write(address++, node.address, effect.partValue?.(item, node) ?? 0, effects.indexOf(effect), 0);
      }
    }
    records.push({ first, size, items });
    return first;
  }

  private copiesAddress(copies: Float32Array): number {
    const { store } = this.list;
    return cached(this.copies, copies, () => {
      const address = store.allocate((copies.length / 16) * 3);
      for (let at = 0; at < copies.length / 16; at++) store.writeMatrix(address + at * 3, copies, at * 16);
      return address;
    });
  }

  private geometryFor({ part: { geometry }, placement }: Item, { covered }: Look): GeometryProps {
    const { gpu } = this.list;
    const { model } = placement.layout;
    return cached(this.geometries, `${idOf(geometry)} ${covered}`, () => {
      const own = geometryProps(gpu, model, geometry);
      return covered ? { ...own, color: WHITE } : own;
    });
  }

  private drawsFor(items: Item[], job: Job): Draw[] {
    const { list } = this;
    const { pass, layered } = job;
    const [item] = items;
    const { geometry, material, copies, skinned } = item.part;
    const { box } = item.placement.layout;
    const recipe = recipeFor(item, job);
    const programKey = cached(this.programs, recipeKey(recipe), () => list.useProgram(recipe, meshShaders)).key;
    // Its program now compiles while the model is on its way.
    if (isPlaceholder(item.placement)) return [];

    const look = cached(this.looks, lookKey(item), () => createLook(list.gpu, item, list.hold));
    const copyCount = copies ? copies.length / 16 : 1;
    const size = 1 + slotsOf(item, job).length;
    const first = this.writeRecords(items, job, size, recipe);
    const [lowest, highest] = pass.alphaRange ?? [-Infinity, Infinity];
    const draw = Float32Array.from(
      // As common.glsl lists them.
      [
        [first, copyCount, copies ? this.copiesAddress(copies) : 0, vertexCount(geometry)],
        [Math.max(lowest, -FLOAT_LIMIT), Math.min(highest, FLOAT_LIMIT), geometry.targets?.length ?? 0, +skinned],
        [+(material.alphaMode === 'BLEND' || item.hasHoles), +layered, +(geometry.mode >= TRIANGLES), size],
        [middle(box, 0), middle(box, 1), middle(box, 2), 1 / (longestSide(box) || 1)],
      ].flat(),
    );
    return cullsFor(item, job).map((cull) => ({
      programKey,
      geometry: this.geometryFor(item, look),
      look,
      instances: items.length * copyCount,
      draw,
      item,
      depth: 0,
      states: statesFor(pass, cull, isMirrored(item), layered && drawsOnce(pass)),
    }));
  }
}

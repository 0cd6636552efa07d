import { cached, idOf } from '../cached.ts';
import type { Pass } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import type { DrawProps, GeometryProps } from '../gl/commands.ts';
import { geometryProps, vertexCount } from '../gl/geometry.ts';
import type { Program } from '../gl/programs.ts';
import { longestSide, middle } from '../model/box.ts';
import type { SceneNode } from '../scene/node.ts';
import { batchItems } from './batches.ts';
import type { DrawList } from './draw-list.ts';
import type { Item } from './items.ts';
import { createLook, type Look, lookKey } from './look.ts';
import { hooks, meshShaders, type Recipe, recordSize } from './program-source.ts';
import { drawsOnce, type States, statesFor } from './state.ts';

export interface Draw extends DrawProps {
  states: States;
  /** Its first item. */
  item?: Item;
  /** How far from the camera, while draws are being sorted. */
  depth?: number;
}

/** One pass over some items. */
export interface Job {
  pass: Pass;
  owner?: SceneNode;
  /** Whether several surfaces can lie under a pixel, where the pass wants the nearest. */
  layered: boolean;
}

const TRIANGLES = 4;
const FLOAT_LIMIT = 1e9;
const WHITE = { constant: [1, 1, 1, 1] };

const hasAnyHook = ({ effect }: SceneNode) => hooks.some((hook) => codeOf(effect!).names.has(hook));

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
    const keyOf = (item: Item) => {
      const { part, placement } = item;
      const mirrored = part.mirrored !== placement.mirrored;
      const alone = apart || this.drawsBothSides(item, job) ? idOf(item) : 0;
      return `${this.programFor(item, job).key} ${lookKey(item)} ${idOf(part.geometry)} ${idOf(part.copies)} ${part.skinned} ${mirrored} ${alone}`;
    };
    return batchItems(items, keyOf, opaque).flatMap((batch) => this.drawsFor(batch.items, job));
  }

  /** The far side of a translucent solid must be drawn before its near side. */
  private drawsBothSides({ part: { material, geometry } }: Item, { pass }: Job): boolean {
    return !!pass.blend && !pass.nearest && !pass.cull && material.twoSided && !geometry.convex;
  }

  /** The effects that have code in this pass. */
  private effectsIn({ effects }: Item, { pass, owner }: Job): SceneNode[] {
    return effects.filter((node) => hasAnyHook(node) || (pass.name && node === owner));
  }

  private programFor(item: Item, job: Job): Program {
    const { pass, owner } = job;
    const { geometry, material } = item.part;
    const nodes = this.effectsIn(item, job);
    const isUnlit = pass.name || material.unlit || (geometry.mode < TRIANGLES && !geometry.vertices.normal);
    const defines = [isUnlit ? 'UNLIT' : item.shading.toUpperCase()];
    if (geometry.targets?.length) defines.push('MORPH');
    if (pass.alphaRange || pass.nearest || material.alphaMode === 'MASK') defines.push('DISCARD');
    if (pass.nearest) defines.push('NEAREST');
    const slot = pass.name ? nodes.indexOf(owner!) : -1;

    let key = `${defines.join()} ${pass.name}${slot}`;
    for (const { effect } of nodes) key += ` ${idOf(effect)}`;
    return cached(this.programs, key, () => {
      const recipe: Recipe = { effects: nodes.map(({ effect }) => effect!), defines };
      if (pass.name) recipe.pass = { name: pass.name, slot };
      return this.list.useProgram(recipe, meshShaders);
    });
  }

  private writeRecords(items: Item[], job: Job): number {
    const { list } = this;
    const { store } = list;
    const size = recordSize(this.effectsIn(items[0], job).length);
    const first = store.allocate(size * items.length);
    items.forEach((item, at) => {
      const { part, placement } = item;
      const address = first + at * size;
      const { poseAddress, restAddress } = placement;
      const weights = poseAddress + (placement.layout.rest.weightOffsets.get(part.node) ?? 0);
      store.write(
        address,
        placement.address,
        poseAddress && poseAddress + part.matrix * 3,
        restAddress + part.matrix * 3,
        weights,
      );
      this.effectsIn(item, job).forEach((node, slot) => {
        const float = (address + 1) * 4 + slot * 2;
        const value = node.effect!.partValue?.(item, node) ?? 0;
        store.data[float] = node.address;
        store.data[float + 1] = value;
        if (node.effect!.hover) cached(list.hoverSlots, node, () => []).push({ item, float: float + 1 });
      });
    });
    list.records.push({ first, size, items });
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

  private drawsFor(items: Item[], job: Job): Draw[] {
    const { list } = this;
    const { pass, layered } = job;
    const [item] = items;
    const { part, placement } = item;
    const { geometry, material, copies } = part;
    const { box, model } = placement.layout;
    const program = this.programFor(item, job);
    if (!vertexCount(geometry)) return [];

    const look = cached(this.looks, lookKey(item), () => createLook(list.gpu, item, list.hold));
    const copyCount = copies ? copies.length / 16 : 1;
    const [lowest, highest] = pass.alphaRange ?? [-Infinity, Infinity];
    const props = {
      programKey: program.key,
      geometry: cached(this.geometries, `${idOf(geometry)} ${look.covered}`, () => {
        const own = geometryProps(list.gpu, model, geometry);
        return look.covered ? { ...own, color: WHITE } : own;
      }),
      look,
      instances: items.length * copyCount,
      // As common.glsl lists them.
      draw: Float32Array.of(
        ...[this.writeRecords(items, job), copyCount, copies ? this.copiesAddress(copies) : 0, vertexCount(geometry)],
        ...[
          Math.max(lowest, -FLOAT_LIMIT),
          Math.min(highest, FLOAT_LIMIT),
          geometry.targets?.length ?? 0,
          +part.skinned,
        ],
        ...[+(material.alphaMode === 'BLEND' || item.hasHoles), +layered, +(geometry.mode >= TRIANGLES), 0],
        ...[middle(box, 0), middle(box, 1), middle(box, 2), geometry.vertices.uv0 ? 0 : 1 / (longestSide(box) || 1)],
      ),
    };
    const culls = this.drawsBothSides(item, job)
      ? ['front', 'back']
      : [
          pass.cull ??
            (material.twoSided || (pass.name && item.effects.some(({ effect }) => effect!.opens)) ? 'none' : 'back'),
        ];
    const mirrored = part.mirrored !== placement.mirrored;
    return culls.map((cull) => ({
      ...props,
      item,
      depth: 0,
      states: statesFor(pass, cull, mirrored, layered && drawsOnce(pass)),
    }));
  }
}

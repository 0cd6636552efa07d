import { codeOf } from '../effect/glsl.ts';
import { morphTexels } from '../gl/geometry.ts';
import type { DataTexture } from '../gl/data-texture.ts';
import type { Layout } from '../model/part.ts';
import type { Material } from '../model/model.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Placement } from '../scene/placement.ts';
import type { Scene } from '../scene/scene.ts';
import { cached, idOf } from '../util/cached.ts';
import type { FieldTable } from './field-table.ts';
import { partFields } from './material-layout.ts';
import { poseLayoutOf } from './poses.ts';
import { slotsOf } from './slots.ts';

// Gives everything in a scene its address in the data texture, and writes it there as mesh.vert.glsl reads it.

/** Its matrix (3); colour; tiling; metalness, roughness, up axis and rank. */
const PLACEMENT_TEXELS = 6;
/** The addresses of all that an item is drawn from. A slot for each of its effects follows. */
export const ITEM_TEXELS = 2;
/** Its matrix (3); opacity and tinting; colour; emissive colour; metalness and roughness. */
const STYLE_TEXELS = 7;
/** The room that is left in the data texture for the tables of draws. */
const SPARE_TEXELS = 2 ** 20;
/** See `ranks`. Each costs a little depth precision. */
const MOST_RANKS = 16;

const IDENTITY_ROWS = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);

const copyTexels = (copies?: Float32Array) => ((copies?.length ?? 0) / 16) * 3;

export class Records {
  /** The point of the world that positions are measured from on the GPU. */
  readonly origin = new Float64Array(3);
  /** The items that are drawn, in rising order of their records' addresses. */
  readonly items: Item[] = [];
  // Addresses, by the index of a node, a placement or an item.
  readonly ofEffect: Int32Array;
  readonly ofItem: Int32Array;
  private readonly ofPlacement: Int32Array;
  private readonly ofPose: Int32Array;
  /** A depth bias for each placement, so that an opaque mesh wins a tie with an earlier translucent one, though that draws last. */
  private readonly ranks: Uint8Array;
  private readonly shared = new Map<Layout | Material | Float32Array, number>();
  private readonly materialUniforms = new Map<Material, Map<FieldTable<Material>, Float32Array>>();
  private readonly materialTexels: number;

  constructor(
    readonly dataTexture: DataTexture,
    { nodes, effects, placements, items }: Scene,
    maxSize: number,
    private readonly layers?: FieldTable<Material>,
  ) {
    this.materialTexels = partFields.texels + (layers?.texels ?? 0);
    this.ofEffect = new Int32Array(nodes.length);
    this.ofItem = new Int32Array(items.length);
    this.ofPlacement = new Int32Array(placements.length);
    this.ofPose = new Int32Array(placements.length);
    this.ranks = new Uint8Array(placements.length);
    dataTexture.reset();
    for (const { index, effect } of effects) this.ofEffect[index] = dataTexture.allocate(codeOf(effect!).texels || 1);

    let rank = 0;
    for (const placement of placements) {
      const { index, translucent, firstItem, endItem, node } = placement;
      if (!translucent && placements[index - 1]?.translucent) rank = Math.min(rank + 1, MOST_RANKS);
      this.ranks[index] = rank;
      const own = items.slice(firstItem, endItem);
      const excess = this.findExcess(placement, own, maxSize);
      if (excess) node.leaveOut(`this GPU has no room for its ${excess}`);
      else this.add(placement, own);
    }
  }

  writePlacement({ node, matrix, layout, index }: Placement): void {
    const { dataTexture } = this;
    const address = this.ofPlacement[index];
    if (!address) return;
    const { color, textureRepeat, textureOffset, metalness, roughness, up } = node.values;
    dataTexture.writeMatrix(address, matrix, 0, poseLayoutOf(layout).origin, this.origin);
    dataTexture.write(address + 3, color[0], color[1], color[2], color[3] * node.opacity);
    dataTexture.write(address + 4, textureRepeat[0], textureRepeat[1], textureOffset[0], textureOffset[1]);
    dataTexture.write(address + 5, metalness ?? -1, roughness ?? -1, +(up === 'z'), this.ranks[index]);
  }

  writePose({ layout, pose, index, animatedMaterials }: Placement): void {
    if (this.ofPose[index]) poseLayoutOf(layout).write(this.dataTexture, this.ofPose[index], pose);
    for (const material of animatedMaterials.keys()) {
      const address = this.shared.get(material);
      if (address) this.writeMaterial(address, material);
      this.materialUniforms.get(material)?.forEach((values, table) => table.write(material, values));
    }
  }

  /** A material's values for a uniform. Those of an animated one are kept up to date. */
  uniformOf(material: Material, table: FieldTable<Material>): Float32Array {
    const known = cached(this.materialUniforms, material, () => new Map());
    return cached(known, table, () => table.write(material));
  }

  writeStyle({ style, index, part }: Item): void {
    const { dataTexture, origin } = this;
    const record = this.ofItem[index];
    if (!record) return;
    const address = dataTexture.data[record * 4 + 3];
    const { motion, isMoved, color, emissive, metalness, roughness, opacity, tints, copies } = style!;
    // A transition comes here for thousands of items in each frame, so it skips `write()` and marks the rows once.
    const { data } = dataTexture;
    const at = address * 4;
    if (isMoved) dataTexture.writeMatrix(address, motion, 0, origin, origin);
    else data.set(IDENTITY_ROWS, at);
    data[at + 12] = opacity;
    data[at + 13] = +tints;
    for (let index = 0; index < 4; index++) {
      data[at + 16 + index] = color[index];
      data[at + 20 + index] = emissive[index];
      data[at + 24 + index] = (index < 2 ? metalness : roughness)[index & 1];
    }
    dataTexture.touch(address, STYLE_TEXELS);
    if (part.copies) this.writeCopies(address + STYLE_TEXELS, copies ?? part.copies);
  }

  /** How far the pointer lights one of an item's effects, from 0 to 1. */
  writeHover(item: Item, node: SceneNode, weight: number): void {
    this.writeSlot(item, node, 1, weight);
  }

  /** A number of an effect's own for one item, which its GLSL reads as `slotOf(…).w`. */
  writeTag(item: Item, node: SceneNode, tag: number): void {
    this.writeSlot(item, node, 3, tag);
  }

  private writeSlot(item: Item, node: SceneNode, channel: number, value: number): void {
    const slot = slotsOf(item.stack).nodes.indexOf(node);
    if (!this.ofItem[item.index] || slot < 0) return;
    const address = this.ofItem[item.index] + ITEM_TEXELS + slot;
    this.dataTexture.data[address * 4 + channel] = value;
    this.dataTexture.touch(address, 1);
  }

  /** What a placement has more of than the GPU's textures can hold, if anything. */
  private findExcess({ layout }: Placement, items: Item[], maxSize: number): string | undefined {
    let records = poseLayoutOf(layout).texels * 2 + SPARE_TEXELS;
    let copies = 0;
    let counted: Float32Array | undefined;
    for (const { part, style, effects } of items) {
      if (part.geometry.targets && morphTexels(part.geometry) > maxSize ** 2) return 'morph targets';
      records += ITEM_TEXELS + effects.length + this.materialTexels + STYLE_TEXELS;
      if (style || (part.copies !== counted && !this.shared.has(part.copies!))) copies += copyTexels(part.copies);
      counted = part.copies;
    }
    if (records + copies <= this.dataTexture.roomWithin(maxSize)) return undefined;
    return copies > records ? 'GPU instances' : 'parts and poses';
  }

  private add(placement: Placement, items: Item[]): void {
    const { dataTexture, shared } = this;
    const { layout, player, node, index } = placement;
    const poses = poseLayoutOf(layout);
    const rest = cached(shared, layout, () => {
      const address = dataTexture.allocate(poses.texels);
      poses.write(dataTexture, address, layout.rest);
      return address;
    });
    const own = (this.ofPlacement[index] = dataTexture.allocate(PLACEMENT_TEXELS));
    const pose = player ? (this.ofPose[index] = dataTexture.allocate(poses.texels)) : rest;
    // A shape has no pose, which saves its vertices the look-up.
    const isPosed = !!node.files.src || node.standsIn;
    this.writePlacement(placement);
    this.writePose(placement);

    for (const item of items) {
      const { part, material, style, stack } = item;
      const { nodes, effects } = slotsOf(stack);
      const matrix = part.matrix * 3;
      const ofMaterial = shared.get(material) ?? this.addMaterial(material);
      const styled = style ? dataTexture.allocate(STYLE_TEXELS + copyTexels(part.copies)) : 0;
      const copies = !part.copies ? 0 : style ? styled + STYLE_TEXELS : this.addCopies(part.copies);
      const record = (this.ofItem[item.index] = dataTexture.allocate(ITEM_TEXELS + nodes.length));
      dataTexture.write(record, own, isPosed ? pose + matrix : 0, ofMaterial, styled);
      const weights = pose + (poses.weightOffsets.get(part.node) ?? 0);
      dataTexture.write(record + 1, rest + matrix, weights, copies, +item.isTiled);
      for (let slot = 0; slot < nodes.length; slot++) {
        dataTexture.write(record + ITEM_TEXELS + slot, this.ofEffect[nodes[slot].index], 0, idOf(effects[slot]), 0);
      }
      if (style) this.writeStyle(item);
      if (item.listedPresence !== 'gone') this.items.push(item);
    }
  }

  private addMaterial(material: Material): number {
    const address = this.dataTexture.allocate(this.materialTexels);
    this.writeMaterial(address, material);
    this.shared.set(material, address);
    return address;
  }

  private writeMaterial(address: number, material: Material): void {
    partFields.write(material, this.dataTexture.data, address * 4);
    this.layers?.write(material, this.dataTexture.data, (address + partFields.texels) * 4);
    this.dataTexture.touch(address, this.materialTexels);
  }

  private addCopies(copies: Float32Array): number {
    return cached(this.shared, copies, () => this.writeCopies(this.dataTexture.allocate(copyTexels(copies)), copies));
  }

  private writeCopies(address: number, copies: Float32Array): number {
    for (let at = 0; at < copies.length / 16; at++) this.dataTexture.writeMatrix(address + at * 3, copies, at * 16);
    return address;
  }
}

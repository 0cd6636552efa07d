import type { Material } from '../../model/model.ts';
import { cached } from '../../util/cached.ts';
import type { Flaws } from '../flaws.ts';
import { plainMaterial } from '../surface.ts';
import { type Layer, stackColors } from './layers.ts';
import type { ModelPart, PropertyGroup, Rgba, TextureResource } from './resources.ts';
import type { Textures } from './textures.ts';

/** What triangles that are drawn together have in common. A corner has an index into `colors` or `uvs`. */
export interface Finish {
  material: Material;
  colors?: Rgba[];
  uvs?: number[];
}

type Layers = PropertyGroup & { kind: 'layers' };

/** Nobody means "invisible" by an alpha of 0: it was never filled in. */
export const isTranslucent = (color: Rgba): boolean => color[3] > 0 && color[3] < 1;

export function solidFinish(color: Rgba, name = ''): Finish {
  const blends = isTranslucent(color);
  const baseColor: Rgba = [color[0], color[1], color[2], blends ? color[3] : 1];
  return { material: { ...plainMaterial(true, name), baseColor, alphaMode: blends ? 'BLEND' : 'OPAQUE' } };
}

const sizeOf = (group: PropertyGroup) =>
  group.kind === 'colors' ? group.count : group.kind === 'texture' ? group.uvs.length / 2 : group.entries.length;

/** Turns the property groups of one model part into finishes, making each once. */
export class Finishes {
  private readonly made = new Map<unknown, Finish>();
  /** The place among the part's colours of each stack of plain colours. */
  private readonly stacked = new Map<number[], number>();

  constructor(
    private readonly part: ModelPart,
    private readonly textures: Textures,
    private readonly flaws: Flaws,
  ) {}

  /**
   * The finish of a triangle whose corners have these indices into a group. It changes them to the finish's own.
   * `isUniform` says that the whole mesh is like this triangle, so that a colour needn't be stored at each vertex.
   */
  find(id: number, corners: number[], isUniform: boolean): Finish | undefined {
    const group = this.part.groups.get(id);
    const size = group ? sizeOf(group) : 0;
    if (!group || corners.some((index) => index < 0 || index >= size)) return this.lacking(id);
    switch (group.kind) {
      case 'materials': {
        const entry = group.entries[corners[0]];
        return cached(this.made, entry, () => solidFinish(entry.color, entry.name));
      }
      case 'colors':
        for (let i = 0; i < 3; i++) corners[i] += group.first;
        return this.colored(corners, isUniform);
      case 'texture': {
        const content = this.part.textures.get(group.texture);
        if (!content) return this.lacking(group.texture);
        return cached(this.made, group, () => ({
          material: this.textures.materialFor([{ content, multiplies: false }]),
          uvs: group.uvs,
        }));
      }
      case 'layers':
        return this.layered(id, group, corners, isUniform);
    }
  }

  private lacking(id: number): undefined {
    this.flaws.note('Some colours are left out', () => `resource ${id} is missing, or lacks an entry that is used`);
  }

  private colored(corners: number[], isUniform: boolean): Finish {
    const { colors } = this.part;
    const color = colors[corners[0]];
    if (isUniform) return cached(this.made, color, () => solidFinish(color));
    const alphaMode = corners.some((index) => isTranslucent(colors[index])) ? 'BLEND' : 'OPAQUE';
    return cached(this.made, alphaMode, () => ({ material: { ...plainMaterial(true), alphaMode }, colors }));
  }

  /** An entry's layers, without those that refer to nothing. `place` is each one's place among the group's layers. */
  private layersOf({ groups, methods }: Layers, entry: number[]) {
    return groups.flatMap((id, place) => {
      const group = this.part.groups.get(id);
      const index = entry[place] ?? 0;
      let content: Rgba | TextureResource | undefined;
      if (group?.kind === 'texture') content = this.part.textures.get(group.texture);
      else if (group?.kind === 'materials') content = group.entries[index]?.color;
      else if (group?.kind === 'colors' && index < group.count) content = this.part.colors[group.first + index];
      const uvs = group?.kind === 'texture' ? group.uvs : undefined;
      return content
        ? [{ content, multiplies: methods[place - 1] === 'multiply', place, index, uvs }]
        : (this.lacking(id) ?? []);
    });
  }

  private layered(id: number, group: Layers, corners: number[], isUniform: boolean): Finish | undefined {
    const entries = corners.map((index) => group.entries[index]);
    const layers = this.layersOf(group, entries[0]);
    const top = layers.findLast(({ uvs }) => uvs);
    if (!top) {
      const stacks = entries.map((entry) => this.layersOf(group, entry) as Layer<Rgba>[]);
      if (stacks.some(({ length }) => !length)) return undefined;
      entries.forEach((entry, corner) => {
        if (!this.stacked.has(entry)) this.stacked.set(entry, this.part.colors.push(stackColors(stacks[corner])) - 1);
        corners[corner] = this.stacked.get(entry)!;
      });
      return this.colored(corners, isUniform);
    }

    // One image can stand for several textures only where they lie alike.
    const uvOf = ({ uvs, place }: typeof top, entry: number[], axis: number) => uvs![(entry[place] ?? 0) * 2 + axis];
    const kept = layers.filter(
      (layer) =>
        !layer.uvs ||
        entries.every((entry) => [0, 1].every((axis) => uvOf(layer, entry, axis) === uvOf(top, entry, axis))),
    );
    if (kept.length < layers.length)
      this.flaws.note('Lower textures are left out', () => `those of resource ${id} don't line up`);
    entries.forEach((entry, corner) => (corners[corner] = entry[top.place] ?? 0));
    const key = [id, ...kept.map(({ place, index, uvs }) => `${place}:${uvs ? '' : index}`)].join();
    return cached(this.made, key, () => ({ material: this.textures.materialFor(kept), uvs: top.uvs }));
  }
}

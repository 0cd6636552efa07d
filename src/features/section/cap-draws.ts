import {
  clamp,
  type Draw,
  type DrawMaker,
  groupBy,
  type Item,
  type Job,
  type SceneNode,
  type Scratch,
  screenDraw,
  unitOf,
  type VertexData,
} from '../../core/index.ts';
import { PER_ROUND } from './counters.ts';
import type { Body, Section } from './sections.ts';

// Draws that have no buffers: each instance finds its numbers in the data texture, where its shader expects them.

const CAP_TEXELS = 6;
const PATCH_TEXELS = 3;
/** Sizes over this many halvings are told apart by how far their caps stand out. */
const OCTAVES = 12;
const NO_PEN = [0, 0, 0, 0];

/** In the middle of a triangle. */
function sampleOf(data: VertexData | undefined, [a, b, c]: number[], channel: number, otherwise: number): number {
  if (!data || channel >= data.size) return otherwise;
  const { array, size } = data;
  return ((array[a * size + channel] + array[b * size + channel] + array[c * size + channel]) * unitOf(data)) / 3;
}

export class CapDraws {
  constructor(
    private readonly maker: DrawMaker,
    private readonly owner: SceneNode,
    private readonly scratch: Scratch,
  ) {}

  /** Two rectangles for each section, as section-cap.vert.glsl reads them. `radius` is that of the whole scene. */
  caps(sections: Section[], job: Job, radius: number): Draw[] {
    const itemOf = ({ body }: Section) => body.items[0];
    return this.instanced(sections, itemOf, job, CAP_TEXELS, (section, at) => this.writeCap(section, at, radius)).map(
      ([draw]) => ({ ...draw, count: 12 }),
    );
  }

  /** The triangles that close solids with holes, as section-patch.vert.glsl reads them. */
  patches(bodies: Body[], job: Job): Draw[] {
    const { dataTexture } = this.maker.records;
    const triangles = bodies.flatMap(({ items: [item], closure: { patch } }) =>
      patch ? Array.from({ length: patch.length / 9 }, (_, at) => ({ item, patch, from: at * 9 })) : [],
    );
    const write = ({ patch, from }: (typeof triangles)[number], address: number) => {
      for (let at = from; at < from + 9; at += 3)
        dataTexture.write(address++, patch[at], patch[at + 1], patch[at + 2], 0);
    };
    return this.instanced(triangles, ({ item }) => item, job, PATCH_TEXELS, write).map(([draw, { part }]) => ({
      ...draw,
      instances: (draw.instances * (part.copies?.length ?? 16)) / 16,
    }));
  }

  /** A draw of one triangle for each entry, for each kind of item. `u_draw.w` is where the entries' texels start. */
  private instanced<T>(
    entries: T[],
    itemOf: (entry: T) => Item,
    job: Job,
    texels: number,
    write: (entry: T, address: number) => void,
  ): [Draw, Item][] {
    const { maker, scratch } = this;
    const { dataTexture, ofItem } = maker.records;
    const kinds = groupBy(entries, (entry) => maker.keyOf(itemOf(entry), job));
    return [...kinds.values()].map((kind) => {
      const rows = Math.ceil(kind.length / 4);
      const table = scratch.allocate(rows + kind.length * texels);
      dataTexture.touch(table, rows);
      kind.forEach((entry, at) => {
        dataTexture.data[table * 4 + at] = ofItem[itemOf(entry).index];
        write(entry, table + rows + at * texels);
      });
      const item = itemOf(kind[0]);
      const { program, uniforms } = maker.templateOf(item, job);
      const own = { ...uniforms, u_draw: Float32Array.of(table, 1, 0, table + rows) };
      return [{ ...screenDraw(program, own), instances: kind.length }, item];
    });
  }

  private writeCap({ body, rect, counter }: Section, address: number, radius: number): void {
    const { dataTexture } = this.maker.records;
    const { items, closure, size, rank } = body;
    const { effects, part, stack } = items[0];
    const { uv0, uv1, color } = part.geometry.vertices;
    const { capColor, hatch } = this.owner.values;
    const at = (data: VertexData | undefined, channel: number, otherwise = 0) =>
      sampleOf(data, closure.sample, channel, otherwise);
    // The smaller stands out further, and so wins. The last two terms settle ties, in one cut and between cuts.
    const lead = clamp(Math.log2((2 * radius) / size) / OCTAVES, 0, 1) + (counter + (this.owner.index % 64)) / 2000;
    const drafter = effects.find(({ effect }) => effect?.lineStyle);
    const [ink, width] = drafter ? drafter.effect!.lineStyle!(drafter) : [NO_PEN, +(hatch || !capColor)];

    dataTexture.write(address, rect[0], rect[1], rect[2], rect[3]);
    dataTexture.write(address + 1, counter % PER_ROUND, +!!closure.patch, lead, hatch ? rank % 6 : -1);
    dataTexture.write(address + 2, at(uv0, 0), at(uv0, 1), at(uv1, 0), at(uv1, 1));
    dataTexture.write(address + 3, at(color, 0, 1), at(color, 1, 1), at(color, 2, 1), at(color, 3, 1));
    dataTexture.write(address + 4, ink[0], ink[1], ink[2], ink[3]);
    dataTexture.write(address + 5, width, +(stack.shading !== 'unlit'), 0, 0);
  }
}

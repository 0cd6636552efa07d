import type { VertexData } from '../../model/model.ts';
import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_VERTICES } from '../limits.ts';
import type { Pacer } from '../pacer.ts';
import type { Solid } from './solid.ts';
import { choosePalette, type Palette } from './stl-colors.ts';

const HEADER_BYTES = 84;
const FACET_BYTES = 50;
/** Some exporters pad a file to whole disk blocks. */
const MAX_PADDING = 4096;

function countFacets(bytes: Bytes, data: DataView, flaws: Flaws): number {
  const room = (bytes.length - HEADER_BYTES) / FACET_BYTES;
  const held = Math.floor(room);
  const stated = data.getUint32(80, true);
  const endsInPadding = held > stated && bytes.subarray(-FACET_BYTES).every((byte) => byte === bytes.at(-1));
  // The length is believed if it is a whole number of facets. Exporters that stream their output leave the count at 0.
  if (held && held === room && !endsInPadding) {
    const describe = () => `its header says ${stated} triangles and it holds ${held}`;
    if (stated && stated !== held) flaws.note('The model may be incomplete', describe);
    return held;
  }
  if (stated > held) throw new LoadError(`it is cut off after ${held} of ${stated} triangles, or is not an STL file`);
  if (held - stated > MAX_PADDING / FACET_BYTES)
    throw new LoadError('its length belies its triangle count, or it is not an STL file');
  return stated;
}

async function paint(attributes: Uint16Array, palette: Palette, pacer: Pacer): Promise<VertexData> {
  const array = new Uint16Array(attributes.length * 12);
  await pacer.each(attributes.length, (from, to) => {
    array.fill(0xffff, from * 12, to * 12);
    for (let facet = from; facet < to; facet++) {
      for (let channel = 0, at = facet * 12; channel < 3; channel++, at++)
        array[at] = array[at + 4] = array[at + 8] = palette(attributes[facet], channel);
    }
  });
  return { array, size: 4, normalized: true };
}

export async function readBinaryStl(bytes: Bytes, pacer: Pacer, flaws: Flaws): Promise<Solid[]> {
  const data = new DataView(bytes.buffer, bytes.byteOffset);
  const count = countFacets(bytes, data, flaws);
  checkLimit(count * 3, MAX_VERTICES, 'vertices');
  const positions = new Float32Array(count * 9);
  const attributes = new Uint16Array(count);
  const used = new Uint8Array(2 ** 16);
  let kept = 0;
  const noteBad = (facet: number) =>
    flaws.note('Damaged facets are left out', () => `a position of facet ${facet + 1} is not a finite number`);
  await pacer.each(count, (from, to) => {
    for (let facet = from; facet < to; facet++) {
      const start = HEADER_BYTES + facet * FACET_BYTES;
      let sum = 0;
      for (let i = 0; i < 9; i++) sum += positions[kept * 9 + i] = data.getFloat32(start + 12 + i * 4, true);
      if (Number.isFinite(sum)) used[(attributes[kept++] = data.getUint16(start + 48, true))] = 1;
      else noteBad(facet);
    }
  });
  const palette = choosePalette(String.fromCharCode(...bytes.subarray(0, 80)), used);
  const color = palette && (await paint(attributes.subarray(0, kept), palette, pacer));
  return kept ? [{ name: '', positions: positions.subarray(0, kept * 9), color }] : [];
}

import { createNode, type ModelNode, type VertexData } from '../../model/model.ts';
import { toLinear } from '../../math/srgb.ts';
import type { Bytes } from '../download.ts';
import { checkLimit, MAX_NODES, MAX_VERTICES } from '../limits.ts';
import type { ModelReader } from '../source.ts';
import { List } from '../list.ts';
import { keyword, Scanner } from '../scanner.ts';
import { areFinite, plainMaterial } from '../surface.ts';

const HEADER_BYTES = 84;
const FACET_BYTES = 50;
const MAX_PADDING = 4096;
const [SOLID, END_SOLID, VERTEX, END_LOOP] = ['solid', 'endsolid', 'vertex', 'endloop'].map(keyword);

const materials = [plainMaterial(false), plainMaterial(true)];

/** The stored normals are ignored: they say no more than the corners do, and are often wrong. */
function createSolid(name: string, array: Float32Array, color?: VertexData): ModelNode {
  const geometry = { mode: 4, vertices: { position: { array, size: 3 }, color } };
  return createNode({ name, mesh: { name, primitives: [{ geometry, material: materials[color ? 1 : 0] }] } });
}

/** Materialise's scheme, which MeshLab also writes: five bits a channel, or the top bit for the header's colour. */
function readColors(bytes: Bytes, data: DataView, count: number): VertexData | undefined {
  const mark = String.fromCharCode(...bytes.subarray(0, 77)).indexOf('COLOR=');
  if (mark < 0) return undefined;
  const level = (srgb: number) => Math.round(toLinear(srgb) * 0xffff);
  const shared = [6, 7, 8].map((offset) => level(bytes[mark + offset] / 255));
  const levels = Array.from({ length: 32 }, (_, step) => level(step / 31));
  const array = new Uint16Array(count * 12).fill(0xffff);
  for (let facet = 0; facet < count; facet++) {
    const packed = data.getUint16(HEADER_BYTES + facet * FACET_BYTES + 48, true);
    for (let channel = 0; channel < 3; channel++) {
      const at = facet * 12 + channel;
      array[at] =
        array[at + 4] =
        array[at + 8] =
          packed >> 15 ? shared[channel] : levels[(packed >> (channel * 5)) & 31];
    }
  }
  return { array, size: 4, normalized: true };
}

function readBinary(bytes: Bytes): ModelNode[] {
  const data = new DataView(bytes.buffer, bytes.byteOffset);
  const held = Math.floor((bytes.length - HEADER_BYTES) / FACET_BYTES);
  if (held < 0) throw new Error('it is cut off, or is not an STL file');
  // Exporters that stream their output leave the count at 0.
  const count = data.getUint32(80, true) || ((bytes.length - HEADER_BYTES) % FACET_BYTES ? 0 : held);
  if (held - count > MAX_PADDING / FACET_BYTES)
    throw new Error('its length belies its triangle count, or it is not an STL file');
  if (count > held) throw new Error(`it is cut off after ${held} of ${count} triangles, or is not an STL file`);
  checkLimit(count * 3, MAX_VERTICES, 'vertices');
  const positions = new Float32Array(count * 9);
  for (let i = 0, facet = HEADER_BYTES; i < positions.length; facet += FACET_BYTES) {
    for (let at = facet + 12; at < facet + 48; at += 4) {
      if (!Number.isFinite((positions[i++] = data.getFloat32(at, true))))
        throw new Error('a vertex position is not a finite number');
    }
  }
  return count ? [createSolid('', positions, readColors(bytes, data, count))] : [];
}

async function readText(bytes: Bytes, signal: AbortSignal): Promise<ModelNode[]> {
  const scanner = new Scanner(bytes);
  const solids: ModelNode[] = [];
  const positions = new List(Float32Array);
  let name = '';
  let corners = 0;
  let vertices = 0;
  let isOpen = false;

  const endSolid = () => {
    if (corners) throw scanner.fail('comes in the middle of a facet');
    if (positions.length) checkLimit(solids.push(createSolid(name, positions.toArray())), MAX_NODES, 'solids');
    positions.length = 0;
  };

  await scanner.run(() => {
    const word = scanner.keyword();
    if (word === VERTEX) {
      const x = scanner.number();
      const y = scanner.number();
      const z = scanner.number();
      if (!areFinite(x, y, z)) throw scanner.fail('does not hold three finite numbers');
      if (++corners > 3) throw scanner.fail('is a fourth corner, and STL has only triangles');
      checkLimit(++vertices, MAX_VERTICES, 'vertices');
      positions.push3(x, y, z);
    } else if (word === END_LOOP) {
      if (corners % 3) throw scanner.fail('ends a facet with fewer than three corners');
      corners = 0;
    } else if (word === SOLID || word === END_SOLID) {
      endSolid();
      name = scanner.rest();
      isOpen = word === SOLID;
    }
  }, signal);
  if (isOpen || positions.length) throw new Error('it is cut off: its last solid has no "endsolid"');
  return solids;
}

export const readStl: ModelReader = async (bytes, { signal }) => {
  // Binary files may start with "solid" too. Their triangle count ends in a zero byte, which text never holds.
  const nodes = bytes[83] === 0 ? readBinary(bytes) : await readText(bytes, signal);
  if (!nodes.length) throw new Error('it holds no triangles, or is not an STL file');
  return { nodes, clips: [], warnings: [] };
};

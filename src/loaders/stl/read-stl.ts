import { Flaws } from '../flaws.ts';
import { Pacer } from '../pacer.ts';
import type { ModelReader } from '../source.ts';
import { readBinaryStl } from './binary-stl.ts';
import { nodeOf } from './solid.ts';
import { readTextStl } from './text-stl.ts';

/** Binary files may start with "solid" too. Their count ends in a zero byte, which text holds only as a name's padding. */
const isBinary = (bytes: Uint8Array) =>
  bytes[83] === 0 && !/\souter\s+loop\s+vertex\s/i.test(String.fromCharCode(...bytes.subarray(84, 512)));

export const readStl: ModelReader = async (bytes, { signal }) => {
  const pacer = new Pacer(signal);
  const flaws = new Flaws();
  const solids = await (isBinary(bytes) ? readBinaryStl : readTextStl)(bytes, pacer, flaws);
  if (!solids.length) throw flaws.toError('it holds no triangles, or is not an STL file');
  const nodes = [];
  for (const solid of solids) nodes.push(await nodeOf(solid, pacer));
  return { nodes, clips: [], warnings: flaws.warnings };
};

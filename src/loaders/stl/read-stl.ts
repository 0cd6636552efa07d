import { Flaws } from '../flaws.ts';
import { Pacer } from '../pacer.ts';
import type { ModelReader } from '../source.ts';
import { readBinaryStl } from './binary-stl.ts';
import { nodeOf } from './solid.ts';
import { readTextStl } from './text-stl.ts';

export const readStl: ModelReader = async (bytes, { signal }) => {
  const pacer = new Pacer(signal);
  const flaws = new Flaws();
  // Binary files may start with "solid" too. Their triangle count ends in a zero byte, which text never holds.
  const solids = await (bytes[83] === 0 ? readBinaryStl : readTextStl)(bytes, pacer, flaws);
  if (!solids.length) throw flaws.toError('it holds no triangles, or is not an STL file');
  const nodes = [];
  for (const solid of solids) nodes.push(await nodeOf(solid, pacer));
  return { nodes, clips: [], warnings: flaws.warnings };
};

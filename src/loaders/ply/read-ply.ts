import { createNode, type Primitive, TRIANGLES } from '../../model/model.ts';
import { LoadError } from '../errors.ts';
import { toFailure } from '../failures.ts';
import { Flaws } from '../flaws.ts';
import { codecOf } from '../image-codec.ts';
import { Pacer } from '../pacer.ts';
import type { ModelReader } from '../source.ts';
import { plainMaterial } from '../surface.ts';
import { readHeader } from './header.ts';
import { buildShapes } from './ply-geometry.ts';
import { readTables } from './read-tables.ts';

/** For points and lines with no colours. The usual light grey would hardly show on a white page, nor black on a dark one. */
const MID_GREY = 0.2;

export const readPly: ModelReader = async (bytes, source) => {
  const pacer = new Pacer(source.signal);
  const flaws = new Flaws();
  const header = readHeader(bytes);
  const tables = await readTables(bytes, header, pacer, flaws);
  const vertexTable = tables.find(({ element }) => element.name === 'vertex');
  if (!vertexTable) throw new LoadError('it holds no vertices');
  const { geometries, origin, isTranslucent } = await buildShapes(tables, vertexTable, pacer, flaws);

  const { warnings } = flaws;
  const loadTexture = (path: string) =>
    source
      .load(path, (file) => codecOf(source).decode(file, source))
      .catch((error: unknown) => void warnings.push(`Texture left out: ${toFailure(error).message}`));
  const primitives = await Promise.all(
    Array.from(geometries, async ([texture, geometry]): Promise<Primitive> => {
      const path = geometry.vertices.uv0 && header.textures[texture];
      const image = path && (await loadTexture(path));
      // Scanners write colours beside a texture for programs that can't show one.
      if (image) geometry.vertices.color = undefined;
      const material = plainMaterial(!!(image || geometry.vertices.color));
      if (image) material.baseMap = { image };
      else if (isTranslucent) material.alphaMode = 'BLEND';
      if (geometry.mode < TRIANGLES && !geometry.vertices.color) material.baseColor = [MID_GREY, MID_GREY, MID_GREY, 1];
      return { geometry, material };
    }),
  );
  return { nodes: [createNode({ translation: origin, mesh: { name: '', primitives } })], clips: [], warnings };
};

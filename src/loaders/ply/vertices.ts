import type { VertexData, Vertices } from '../../model/model.ts';
import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { OriginFinder } from '../origin.ts';
import type { Pacer } from '../pacer.ts';
import { areFinite } from '../surface.ts';
import { ALPHA_NAMES, COLOR_SETS } from './colors.ts';
import type { Column, Table } from './table.ts';

const POSITION_SET = 'x y z';
const NORMAL_SETS = ['nx ny nz', 'normal_x normal_y normal_z'];
const UV_SETS = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];

export interface Points {
  vertices: Vertices;
  /** The point that positions are measured from. */
  origin: number[];
  /** Marks each vertex whose position is no number. Such a one is put on a sound one, so as not to widen the bounds. */
  damaged?: Uint8Array;
}

/** Fills an attribute, a row at a time. */
async function gather(size: number, count: number, pacer: Pacer, fill: (row: number, array: Float32Array) => void) {
  const array = new Float32Array(count * size);
  await pacer.each(count, (from, to) => {
    for (let row = from; row < to; row++) fill(row, array);
  });
  return { array, size };
}

const valuesOf = (columns: Column[]) => columns.map(({ values }) => values);

async function readPositions(table: Table, pacer: Pacer, flaws: Flaws) {
  const columns = table.find(POSITION_SET);
  if (!columns) throw new LoadError('its vertices have no x, y and z');
  const [x, y, z] = valuesOf(columns);
  const finder = new OriginFinder();
  const point = new Float64Array(3);
  let damaged: Uint8Array | undefined;
  let sound = -1;
  await pacer.each(table.count, (from, to) => {
    for (let row = from; row < to; row++) {
      if (areFinite((point[0] = x[row]), (point[1] = y[row]), (point[2] = z[row]))) {
        finder.include(point, 0);
        sound = row;
      } else {
        (damaged ??= new Uint8Array(table.count))[row] = 1;
        flaws.note('Damaged vertices are left out', () => `the position of vertex ${row} is not a finite number`);
      }
    }
  });
  if (sound < 0) throw flaws.toError('it holds no vertices');
  const { origin } = finder;
  const position = await gather(3, table.count, pacer, (row, array) => {
    const from = damaged?.[row] ? sound : row;
    array[row * 3] = x[from] - origin[0];
    array[row * 3 + 1] = y[from] - origin[1];
    array[row * 3 + 2] = z[from] - origin[2];
  });
  return { position, origin, damaged };
}

/** Exporters that know no normals write zeros, and faces are then shaded flat. */
async function readNormals(columns: Column[], pacer: Pacer): Promise<VertexData | undefined> {
  const [x, y, z] = valuesOf(columns);
  let hasAny = false;
  const normal = await gather(3, x.length, pacer, (row, array) => {
    const length = Math.sqrt(x[row] ** 2 + y[row] ** 2 + z[row] ** 2);
    if (length > 0 && length < Infinity) {
      hasAny = true;
      array[row * 3] = x[row] / length;
      array[row * 3 + 1] = y[row] / length;
      array[row * 3 + 2] = z[row] / length;
    } else array[row * 3 + 1] = 1;
  });
  return hasAny ? normal : undefined;
}

/** Everything about the vertices but their colours. */
export async function readVertices(table: Table, pacer: Pacer, flaws: Flaws): Promise<Points> {
  const { position, origin, damaged } = await readPositions(table, pacer, flaws);
  const normals = table.find(...NORMAL_SETS);
  const normal = normals && (await readNormals(normals, pacer));
  const uvs = table.find(...UV_SETS);
  const uv0 =
    uvs &&
    (await gather(2, table.count, pacer, (row, array) => {
      array[row * 2] = uvs[0].values[row] || 0;
      // The file's v points up, and ours down.
      array[row * 2 + 1] = 1 - uvs[1].values[row] || 0;
    }));

  const used = [table.find(POSITION_SET), normals, uvs, table.find(...COLOR_SETS), table.find(...ALPHA_NAMES)].flat();
  const vertices: Vertices = { position, normal, uv0 };
  for (const column of table.scalars) {
    if (!used.includes(column))
      vertices[`_${column.property.name}`] = { array: column.values as Float32Array, size: 1 };
  }
  return { vertices, origin, damaged };
}

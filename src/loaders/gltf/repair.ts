import type { Geometry } from '../../model/model.ts';
import { asList, cornersIn } from '../../model/topology.ts';
import { areFinite } from './flaws.ts';

function highestIn(values: ArrayLike<number>, start: number, end: number): number {
  let found = 0;
  for (let i = start; i < end; i++) if (values[i] > found) found = values[i];
  return found;
}

/** In short runs, since the engine optimises a function that is called often sooner than one long loop. */
export function highest(values: ArrayLike<number>): number {
  let found = 0;
  for (let i = 0; i < values.length; i += 4096) {
    found = Math.max(found, highestIn(values, i, Math.min(i + 4096, values.length)));
  }
  return found;
}

/** Without the points, lines or triangles that use a missing or infinite vertex. Nothing, if none is left. */
export function dropBadVertices(geometry: Geometry): Geometry | undefined {
  const { position } = geometry.vertices;
  const isSound = (vertex: number) => areFinite(position.array, vertex * 3, vertex * 3 + 3);
  const list = asList(geometry);
  const corners = cornersIn(list.mode);
  const indices = list.indices!.filter((_, at, all) => {
    const first = at - (at % corners);
    return isSound(all[first]) && isSound(all[first + (corners >> 1)]) && isSound(all[first + corners - 1]);
  });
  if (!indices.length) return undefined;
  // Bounds are measured over every vertex, so the bad ones move to where a good one is.
  const array = position.array.map((value, at, all) =>
    isSound(Math.floor(at / 3)) ? value : all[indices[0] * 3 + (at % 3)],
  );
  return {
    ...geometry,
    mode: list.mode,
    indices,
    vertices: { ...geometry.vertices, position: { ...position, array } },
  };
}

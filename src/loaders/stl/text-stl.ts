import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_CORNERS, MAX_NODES, MAX_VERTICES } from '../limits.ts';
import { List } from '../list.ts';
import { Polygon } from '../polygon.ts';
import type { Pacer } from '../pacer.ts';
import { nameOf } from '../raw-text.ts';
import { keyword, Scanner } from '../scanner.ts';
import { areFinite } from '../surface.ts';
import type { Solid } from './solid.ts';

const [SOLID, END_SOLID, END, VERTEX] = ['solid', 'endsolid', 'end', 'vertex'].map(keyword);
const BOUNDARIES = new Set('endloop end endfacet facet outer loop solid endsolid'.split(' ').map(keyword));
const LEFT_OUT = 'Damaged facets are left out';

/** A facet is a run of vertices. Exporters leave out or respell the words around it, so any one of them ends it. */
export async function readTextStl(bytes: Bytes, pacer: Pacer, flaws: Flaws): Promise<Solid[]> {
  const scanner = new Scanner(bytes);
  const positions = new List(Float64Array);
  const ranges: [name: string, start: number, end: number][] = [];
  let name = '';
  let solidStart = 0;
  let facetStart = 0;
  let isDamaged = false;
  let isOpen = false;

  function readVertex(): void {
    const x = scanner.number();
    const y = scanner.number();
    const z = scanner.number();
    if (!isDamaged && !areFinite(x, y, z)) {
      isDamaged = true;
      flaws.note(LEFT_OUT, () => scanner.describe('does not hold three finite numbers'));
    }
    positions.push3(x, y, z);
    checkLimit(positions.count, MAX_VERTICES, 'vertices');
  }

  /** The format has only triangles, but some exporters write any polygon. */
  function cutIntoTriangles(corners: number): void {
    checkLimit(corners, MAX_CORNERS, 'corners in one facet');
    const points = positions.items.slice(facetStart, positions.length);
    const order = Int32Array.from({ length: corners * 3 }, (_, i) => i / 3);
    const polygon = new Polygon();
    positions.length = facetStart;
    polygon.set(points, order, 0, corners);
    polygon.triangulate((...triangle) => {
      for (const at of triangle) positions.push3(points[at * 3], points[at * 3 + 1], points[at * 3 + 2]);
    });
  }

  function endFacet(): void {
    const corners = (positions.length - facetStart) / 3;
    if (corners < 3 && !isDamaged) flaws.note(LEFT_OUT, () => scanner.describe('ends a facet with too few corners'));
    if (corners < 3 || isDamaged) positions.length = facetStart;
    else if (corners > 3) cutIntoTriangles(corners);
    facetStart = positions.length;
    isDamaged = false;
  }

  function endSolid(): void {
    if (positions.length > solidStart)
      checkLimit(ranges.push([name, solidStart, positions.length]), MAX_NODES, 'solids');
    solidStart = positions.length;
  }

  await scanner.run(() => {
    if (!scanner.hasMore()) return scanner.skipLine();
    let word = scanner.keyword();
    if (word === VERTEX) return readVertex();
    if (positions.length > facetStart && BOUNDARIES.has(word)) endFacet();
    if (word === END && scanner.hasMore() && scanner.keyword() === SOLID) word = END_SOLID;
    if (word === SOLID || word === END_SOLID) {
      endSolid();
      // The format needs no line breaks.
      name = nameOf(scanner.restBefore(/\sfacet\s+normal\s/i));
      isOpen = word === SOLID;
    }
  }, pacer);
  if (positions.length > facetStart) throw new LoadError('it is cut off in the middle of a facet');
  if (isOpen) flaws.note('The model may be incomplete', () => 'its last solid has no "endsolid", so it may be cut off');
  endSolid();
  return ranges.map(([name, start, end]) => ({ name, positions: positions.items.subarray(start, end) }));
}

import type { Bytes } from '../download.ts';
import { checkLimit, MAX_CORNERS, MAX_NODES, MAX_VERTICES } from '../limits.ts';
import { List } from '../list.ts';
import { keyword, Scanner } from '../scanner.ts';

/** The elements of one group that can be drawn together. */
export interface Piece {
  object: string;
  group: string;
  material: string;
  /** 0 points, 1 lines, 4 faces. */
  mode: number;
  /** Position, UV and normal index of each corner, from 0; −1 where there is none. */
  corners: List<Int32Array>;
  /** First corner, number of corners and smoothing group of each element. */
  elements: List<Int32Array>;
}

/** Each list holds three numbers an item. */
export interface ObjFile {
  positions: List<Float32Array>;
  /** Empty, or one for each position up to the last that has one. −1 where it has none. */
  colors: List<Float32Array>;
  uvs: List<Float32Array>;
  normals: List<Float32Array>;
  pieces: Piece[];
}

const [V, VT, VN, F, L, P, O, G, S, USEMTL, MTLLIB] = 'v vt vn f l p o g s usemtl mtllib'.split(' ').map(keyword);

export async function parseObj(
  bytes: Bytes,
  signal: AbortSignal,
  onLibrary: (names: string) => void,
): Promise<ObjFile> {
  const scanner = new Scanner(bytes);
  const [positions, colors, uvs, normals] = [0, 1, 2, 3].map(() => new List(Float32Array));
  const pieces = new Map<string, Piece>();
  const corners = new List(Int32Array);
  const names = { object: '', group: '', material: '' };
  /** The pieces that the present names select, by kind of element. */
  let current: Piece[] = [];
  let smoothing = 0;
  let cornerCount = 0;

  const optional = () => (scanner.hasMore() ? scanner.number() : NaN);

  function readPosition(): void {
    const x = scanner.number();
    const y = scanner.number();
    const z = scanner.number();
    if (Number.isNaN(x + y + z)) throw scanner.fail('does not hold three numbers');
    positions.push3(x, y, z);
    const red = optional();
    const green = optional();
    const blue = optional();
    if (red + green + blue >= 0) {
      while (colors.length < positions.length - 3) colors.push3(-1, -1, -1);
      colors.push3(red, green, blue);
    }
    checkLimit(positions.count, MAX_VERTICES, 'vertices');
  }

  /** Indices count from 1, or back from the latest item. Those that point ahead are checked once all is read. */
  function toIndex(written: number, list: List<Float32Array>): number {
    if (written < -list.count || written > MAX_VERTICES)
      throw scanner.fail(`has index ${written}, which is out of range`);
    return written < 0 ? list.count + written : written - 1;
  }

  function choosePiece(mode: number, isFlat: boolean): Piece {
    const key = [names.object, names.group, names.material, mode, isFlat].join('\n');
    if (!pieces.has(key))
      pieces.set(key, { ...names, mode, corners: new List(Int32Array), elements: new List(Int32Array) });
    checkLimit(pieces.size, MAX_NODES, 'parts');
    return pieces.get(key)!;
  }

  function readElement(mode: number): void {
    let hasNormals = true;
    for (corners.length = 0; scanner.hasMore();) {
      const position = scanner.integer();
      if (!position)
        throw scanner.fail(position === 0 ? 'has index 0, which is out of range' : 'has something other than an index');
      const uv = toIndex(scanner.afterSlash(), uvs);
      const normal = toIndex(scanner.afterSlash(), normals);
      corners.push3(toIndex(position, positions), uv, normal);
      hasNormals &&= normal >= 0;
    }
    if (mode === 4 && corners.count < 3) {
      if (scanner.isAtEnd()) throw scanner.fail('has fewer than three corners');
      return;
    }
    if (mode === 4) checkLimit(corners.count, MAX_CORNERS, 'corners in one face');
    checkLimit((cornerCount += corners.count), MAX_VERTICES * 2, 'face corners');
    const isFlat = mode === 4 && !hasNormals && !smoothing;
    const piece = (current[isFlat ? 2 : mode] ??= choosePiece(mode, isFlat));
    piece.elements.push3(piece.corners.count, corners.count, hasNormals || mode < 4 ? 0 : smoothing);
    for (let i = 0, { items } = corners; i < corners.length; i += 3)
      piece.corners.push3(items[i], items[i + 1], hasNormals ? items[i + 2] : -1);
  }

  function rename(change: Partial<typeof names>): void {
    Object.assign(names, change);
    current = [];
  }

  await scanner.run(() => {
    const word = scanner.keyword();
    if (word === V) readPosition();
    else if (word === F) readElement(4);
    // Exporters write "nan" for the UVs and normals of degenerate faces.
    else if (word === VT) uvs.push3(optional() || 0, optional() || 0, 0);
    else if (word === VN) normals.push3(optional() || 0, optional() || 0, optional() || 0);
    else if (word === L) readElement(1);
    else if (word === P) readElement(0);
    else if (word === O) rename({ object: scanner.rest(), group: '' });
    else if (word === G) rename({ group: scanner.rest() });
    else if (word === USEMTL) rename({ material: scanner.rest() });
    else if (word === MTLLIB) onLibrary(scanner.rest());
    else if (word === S) smoothing = parseInt(scanner.rest().replace(/^on/i, '1')) || 0;
    scanner.skipLine();
  }, signal);

  // A scan may hold vertices alone.
  if (!pieces.size && positions.length) {
    const cloud = choosePiece(0, false);
    cloud.elements.push3(0, positions.count, 0);
    for (let i = 0; i < positions.count; i++) cloud.corners.push3(i, -1, -1);
  }
  return { positions, colors, uvs, normals, pieces: [...pieces.values()] };
}

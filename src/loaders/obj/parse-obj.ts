import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_CORNERS, MAX_NODES, MAX_VERTICES } from '../limits.ts';
import { List } from '../list.ts';
import type { Pacer } from '../pacer.ts';
import { keyword, Scanner } from '../scanner.ts';
import { areFinite } from '../surface.ts';
import { FACES_LEFT_OUT, type ObjFile, type Piece } from './obj-file.ts';

/** A cloud is stored in runs, so that later steps can pause between them. */
const POINTS_IN_A_RUN = 64;
const [V, VT, VN, F, L, P, O, G, S, USEMTL, MTLLIB] = 'v vt vn f l p o g s usemtl mtllib'.split(' ').map(keyword);

export async function parseObj(
  bytes: Bytes,
  pacer: Pacer,
  flaws: Flaws,
  onLibrary: (names: string) => void,
): Promise<ObjFile> {
  const scanner = new Scanner(bytes);
  const positions = new List(Float64Array);
  const [colors, uvs, normals] = [0, 1, 2].map(() => new List(Float32Array));
  const pieces = new Map<string, Piece>();
  const corners = new List(Int32Array);
  const names = { object: '', group: '', material: '' };
  /** The pieces that the present names select, by kind of element. */
  let current: Piece[] = [];
  let smoothing = 0;
  let cornerCount = 0;
  let hasElements = false;

  const optional = () => (scanner.hasMore() ? scanner.number() : NaN);

  /** Damage in a last line that has no end means that the rest of the file is missing. */
  function note(outcome: string, problem: string): void {
    if (scanner.isAtEnd()) throw new LoadError(scanner.describe(`${problem}; the file may be cut off`));
    flaws.note(outcome, () => scanner.describe(problem));
  }

  function readPosition(): void {
    const x = scanner.number();
    const y = scanner.number();
    const z = scanner.number();
    const isSound = areFinite(x, y, z);
    if (!isSound) note('Damaged vertices are left out, with their faces', 'does not hold three finite numbers');
    // It keeps its place, since later ones are known by theirs.
    positions.push3(isSound ? x : NaN, y, z);
    const red = optional();
    const green = optional();
    const blue = optional();
    if (red + green + blue >= 0) {
      while (colors.length < positions.length - 3) colors.push3(-1, -1, -1);
      colors.push3(red, green, blue);
    }
    checkLimit(positions.count, MAX_VERTICES, 'vertices');
  }

  /** Indices count from 1, or back from the latest item. Those that point ahead are checked once all is read. None is −1. */
  function toIndex(written: number, { count }: { count: number }): number {
    return written < 0 ? Math.max(count + written, -1) : Math.min(written, 2 ** 31) - 1;
  }

  function choosePiece(mode: number, isFlat: boolean): Piece {
    const key = [names.object, names.group, names.material, mode, isFlat].join('\n');
    if (!pieces.has(key))
      pieces.set(key, { ...names, mode, corners: new List(Int32Array), elements: new List(Int32Array) });
    checkLimit(pieces.size, MAX_NODES, 'parts');
    return pieces.get(key)!;
  }

  function readElement(mode: number): void {
    hasElements = true;
    let hasNormals = true;
    for (corners.length = 0; scanner.hasMore();) {
      const written = scanner.integer();
      const position = toIndex(written, positions);
      if (Number.isNaN(written)) return note(FACES_LEFT_OUT, 'has something other than an index');
      if (position < 0) return note(FACES_LEFT_OUT, `has index ${written}, which is out of range`);
      const uv = toIndex(scanner.afterSlash(), uvs);
      const normal = toIndex(scanner.afterSlash(), normals);
      corners.push3(position, uv, normal);
      hasNormals &&= normal >= 0;
    }
    if (mode === 4 && corners.count < 3) return note(FACES_LEFT_OUT, 'has fewer than three corners');
    if (corners.count <= mode && mode < 4) return;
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
  }, pacer);

  // A scan may hold vertices alone.
  if (!hasElements && positions.length) {
    const cloud = choosePiece(0, false);
    const addPoints = (from: number, to: number) => {
      const first = cloud.corners.count;
      for (let i = from; i < to; i++) if (!Number.isNaN(positions.items[i * 3])) cloud.corners.push3(i, -1, -1);
      cloud.elements.push3(first, cloud.corners.count - first, 0);
    };
    await pacer.each(positions.count, addPoints, POINTS_IN_A_RUN);
  }
  return { positions, colors, uvs, normals, pieces: [...pieces.values()] };
}

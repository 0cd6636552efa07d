import {
  type Edges,
  farCorner,
  findEdges,
  type Geometry,
  inBatches,
  nextCorner,
  NONE,
  type Steps,
  unitOf,
  type VertexData,
} from '../../core/index.ts';

// Lays edges out as the texture that edge-line.vert.glsl reads: a texel for each edge, and then its vertices.

export interface EdgeTable {
  /** A square of four floats to a texel. */
  data: Float32Array;
  side: number;
  /** The edges of the member in `slot` run from `starts[slot]` to `starts[slot + 1]`. */
  starts: Uint32Array;
  /** Where the vertices start, and how many texels each has. */
  firstVertex: number;
  stride: number;
}

/** One member's share, with vertices numbered from 0. A smooth edge counts its third down from below `NONE`. */
interface Piece {
  edges: Int32Array;
  vertices: Float32Array;
}

const strideOf = ({ vertices: { joints, weights, uv0 } }: Geometry) => (joints && weights ? 5 : uv0 ? 3 : 2);

function copy(out: Float32Array, to: number, data: VertexData | undefined, vertex: number): void {
  if (!data) return;
  const unit = data.normalized ? unitOf(data) : 1;
  for (let at = 0; at < data.size; at++) out[to + at] = data.array[vertex * data.size + at] * unit;
}

function* pieceOf(
  { surface, sides, bridges, smooth }: Edges,
  geometry: Geometry,
  slot: number,
  bends: boolean,
): Steps<Piece> {
  const { position, normal, uv0, uv1, joints, weights } = geometry.vertices;
  const floats = strideOf(geometry) * 4;
  // Vertices in one place may part where the surface bends. Elsewhere one will do for all.
  const keys = bends ? surface.vertices : surface.places;
  const numbers = new Int32Array(bends ? position.array.length / 3 : surface.points.length / 3).fill(NONE);
  const vertices = new Float32Array((Math.min(numbers.length, keys.length) + bridges.length / 3) * floats);
  const edges = new Int32Array(sides.length * 2);
  let count = 0;
  const add = (vertex: number) => {
    const to = count * floats;
    copy(vertices, to, position, vertex);
    copy(vertices, to + 4, normal, vertex);
    vertices[to + 3] = slot;
    vertices[to + 7] = vertex;
    copy(vertices, to + 8, uv0, vertex);
    copy(vertices, to + 10, uv0 && uv1, vertex);
    copy(vertices, to + 12, weights && joints, vertex);
    copy(vertices, to + 16, joints && weights, vertex);
    return count++;
  };
  const numberOf = (corner: number) => {
    if (numbers[keys[corner]] === NONE) numbers[keys[corner]] = add(surface.vertices[corner]);
    return numbers[keys[corner]];
  };

  yield* inBatches(sides.length / 2, (from, to) => {
    for (let edge = from; edge < to; edge++) {
      const [corner, far] = [sides[edge * 2], sides[edge * 2 + 1]];
      edges[edge * 4] = numberOf(corner);
      edges[edge * 4 + 1] = numberOf(nextCorner(corner));
      edges[edge * 4 + 2] = smooth[edge] ? NONE - 1 - numberOf(farCorner(corner)) : numberOf(farCorner(corner));
      edges[edge * 4 + 3] = far >= 0 ? numberOf(far) : far === NONE ? NONE : add(surface.vertices[corner]);
      const bridge = (NONE - far - 1) * 3;
      if (far < NONE) vertices.set(bridges.slice(bridge, bridge + 3), (count - 1) * floats);
    }
  });
  return { edges, vertices: vertices.subarray(0, count * floats) };
}

/** `members` are those of a merged geometry by their slots, or one geometry alone. */
export function* edgeTable(members: Geometry[], bends: boolean): Steps<EdgeTable> {
  const pieces: Piece[] = [];
  const starts = new Uint32Array(members.length + 1);
  let floats = 0;
  for (const [slot, geometry] of members.entries()) {
    const piece = yield* pieceOf(yield* findEdges(geometry, bends), geometry, slot, bends);
    pieces.push(piece);
    starts[slot + 1] = starts[slot] + piece.edges.length / 4;
    floats += piece.edges.length + piece.vertices.length;
  }

  const side = Math.ceil(Math.sqrt(floats / 4)) || 1;
  const data = new Float32Array(side * side * 4);
  const [firstVertex, stride] = [starts.at(-1)!, strideOf(members[0])];
  let vertex = 0;
  for (const [slot, { edges, vertices }] of pieces.entries()) {
    data.set(vertices, (firstVertex + vertex * stride) * 4);
    yield* inBatches(edges.length, (from, to) => {
      for (let at = from; at < to; at++) data[starts[slot] * 4 + at] = edges[at] + Math.sign(edges[at] - NONE) * vertex;
    });
    vertex += vertices.length / 4 / stride;
  }
  return { data, side, starts, firstVertex, stride };
}

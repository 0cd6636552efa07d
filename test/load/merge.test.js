import { expect } from '@open-wc/testing';
import { layOut } from '../../src/model/file-layout.ts';
import { materialKind } from '../../src/model/material-kind.ts';
import { createMaterial, createNode } from '../../src/model/model.ts';
import { runSteps } from '../../src/util/steps.ts';

/** Vertex `i` lies at x = `first + i`, so that a position says which vertex it is. */
const shape = (count, first, { mode = 4, indices } = {}) => ({
  mode,
  vertices: {
    position: { array: Float32Array.from({ length: count * 3 }, (_, i) => (i % 3 ? 0 : first + i / 3)), size: 3 },
  },
  indices: indices && Uint16Array.from(indices),
});
const node = (geometry, material = createMaterial(), settings) =>
  createNode({ mesh: { name: '', primitives: [{ geometry, material }] }, ...settings });
const partsOf = (...nodes) => runSteps(layOut({ nodes, clips: [], warnings: [] })).parts;
const corners = ({ vertices, indices }, from, to) =>
  Array.from(indices.subarray(from, to), (index) => vertices.position.array[index * 3]);
const drawn = ({ merged: { geometry, starts }, slot }) => corners(geometry, starts[slot], starts[slot + 1]);

describe('merged buffers', () => {
  it('join parts whose materials differ only in what is read for each part', () => {
    const parts = partsOf(
      node(shape(3, 0), createMaterial({ name: 'a', baseColor: [1, 0, 0, 1], roughness: 1 })),
      node(shape(3, 10), createMaterial({ alphaMode: 'BLEND' })),
      node(shape(4, 20, { indices: [3, 2, 1, 0, 1, 2] }), createMaterial({ emissive: [0, 1, 0], metalness: 1 })),
      node(shape(3, 30), undefined, { scale: [-1, 1, 1] }),
    );
    expect(parts.map(({ index, slot }) => [index, slot])).to.eql([
      [0, 0],
      [1, undefined],
      [2, 1],
      [3, undefined],
    ]);
    const { geometry } = parts[0].merged;
    expect(drawn(parts[2])).to.eql([23, 22, 21, 20, 21, 22]);
    expect([...geometry.vertices.slot.array]).to.eql([0, 0, 0, 1, 1, 1, 1]);
    expect(parts[2].geometry.vertices.position.array.buffer).to.equal(geometry.vertices.position.array.buffer);
  });

  it('tell materials apart by their pictures, not by the order of their fields', () => {
    const [one, other] = [{}, {}];
    const kind = (settings) => materialKind(createMaterial(settings));
    expect(kind({ baseMap: { image: one }, ior: 2 })).to.equal(kind({ ior: 2, baseMap: { image: one } }));
    expect(kind({ baseMap: { image: one } })).not.to.equal(kind({ baseMap: { image: other } }));
  });

  it('turn strips, fans and loops into lists, and drop a last unfinished triangle', () => {
    expect(partsOf(...[5, 6, 4, 2, 3].map((mode) => node(shape(4, 0, { mode })))).map(drawn)).to.eql([
      [0, 1, 2, 1, 3, 2],
      [0, 1, 2, 0, 2, 3],
      [0, 1, 2],
      [0, 1, 1, 2, 2, 3, 3, 0],
      [0, 1, 1, 2, 2, 3],
    ]);
  });

  it('take only the vertices that a part uses of a shared array', () => {
    const { vertices } = shape(100_000, 0);
    const lists = [
      [99_999, 5, 7],
      [7, 8, 9],
    ];
    const parts = partsOf(...lists.map((list) => node({ mode: 4, vertices, indices: Uint32Array.from(list) })));
    expect(parts.map(drawn)).to.eql(lists);
    expect(parts.map(({ geometry }) => corners(geometry))).to.eql(lists);
    expect(parts[0].merged.geometry.vertices.slot.array).to.have.length(6);
  });

  it('repeat a small shared geometry, and leave a large one to instancing', () => {
    const [small, large] = [shape(3, 0), shape(60_000, 0)];
    const parts = partsOf(node(small), node(large), node(small), node(large));
    expect(parts.map(({ slot }) => slot)).to.eql([0, undefined, 1, undefined]);
    expect(drawn(parts[2])).to.eql([0, 1, 2]);
  });

  it('start a new group after 500,000 vertices', () => {
    const parts = partsOf(...Array.from({ length: 10 }, () => node(shape(60_000, 0))));
    expect(parts.map(({ slot }) => slot)).to.eql([0, 1, 2, 3, 4, 5, 6, 7, 0, 1]);
    expect(drawn(parts[7]).at(-1)).to.equal(59_999);
  });
});

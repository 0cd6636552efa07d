import { expect } from '@open-wc/testing';
import { shapeModel } from '../../src/model/built-in.ts';
import { layoutOf } from '../../src/model/layout.ts';
import { createMaterial, createNode } from '../../src/model/model.ts';
import { matchesAny, selectNodes, selectParts } from '../../src/model/names.ts';
import { isMatched, selectedParts, splitSelectors, withoutNegation } from '../../src/model/selection.ts';
import { matchParts, partTree, selectorOf } from '../../src/model/selector.ts';
import { seeded } from '../load/support.js';

const geometry = { mode: 4, vertices: { position: { array: new Float32Array(9), size: 3 } } };

/** Each row is a node: its name, its parent, and for one with a mesh the mesh's name and its materials' names. */
function layoutFrom(rows) {
  const nodes = rows.map(([name, parent = -1, meshName, ...materials]) => {
    const primitives = (materials.length ? materials : ['']).map((material) => ({
      geometry,
      material: createMaterial({ name: material }),
    }));
    return createNode({ name, parent, mesh: meshName === undefined ? undefined : { name: meshName, primitives } });
  });
  return layoutOf({ nodes, clips: [], warnings: [] });
}

const numbersOf = (layout, list) =>
  [...selectParts(layout, list).keys()].map((part) => layout.parts.indexOf(part)).sort((a, b) => a - b);

describe('selectors', () => {
  const engine = layoutFrom([
    ['Engine'],
    ['Piston', 0, 'piston mesh', 'Steel', 'Brass'],
    ['Ring', 1, '', 'Steel'],
    ['Piston', 0, 'piston mesh', 'Steel', 'Brass'],
    ['', -1, ''],
    ['!Hot', -1, ''],
    ['Ring[2]', -1, ''],
    ['Pivot'],
  ]);

  for (const [list, expected] of [
    ['', []],
    [' , ', []],
    ['*', [0, 1, 2, 3, 4, 5, 6, 7]],
    ['Piston[1]', [0, 1, 2]],
    ['Pis*[2]', [3, 4]],
    ['piston mesh[1]', [0, 1]],
    ['Steel[3]', [3]],
    ['Piston[3], Piston[0], [1]', []],
    ['!Engine', [5, 6, 7]],
    ['! Ring, Piston, !Brass', [0, 3]],
    ['!Piston*[2], !Ring', [0, 1, 5, 6, 7]],
    ['!Hot', [6]],
    ['!!Hot', [0, 1, 2, 3, 4, 5, 7]],
    ['Ring[2]', [7]],
    ['*[5], #2', [1, 5]],
  ]) {
    it(`"${list}" picks what it says`, () => expect(numbersOf(engine, list)).to.eql(expected));
  }

  it('reports those that pick nothing in any model', () => {
    const other = layoutFrom([['Bolt', -1, '']]);
    const list = 'Bolt, !Piston, !Pistn, Piston[3], Pivot, !Hot, #8, #9';
    const unmatched = splitSelectors(list).filter((each) => ![engine, other].some((it) => matchesAny(it, each)));
    expect(unmatched.map(withoutNegation)).to.eql(['Pistn', 'Piston[3]', 'Pivot', '#9']);
  });

  it('are as readable as the names allow', () => {
    const selectors = [0, 2, 3, 5].map((at) => selectorOf(engine, engine.parts[at]));
    expect(selectors).to.eql(['piston mesh[1]', 'Ring', 'Piston[2]', '*[5]']);
    expect(selectorOf(engine, engine.parts[4], 'Brass')).to.equal('Brass[2]');
  });

  it('are found for a tree with a few looks at each twin and material, not one for each pair', () => {
    const count = 200;
    const finishes = Array.from({ length: count }, (_, at) => `Finish ${at}`);
    const layout = layoutFrom([['Body', -1, '', ...finishes], ...finishes.map(() => ['Bolt', -1, '', '', ''])]);
    let looks = 0;
    const watch = (object, key, value = object[key]) =>
      Object.defineProperty(object, key, { get: () => (looks++, value) });
    for (const piece of selectNodes(layout, 'Bolt')) watch(piece, 'node');
    for (const { material } of layout.parts.slice(0, count)) watch(material, 'name');
    const tree = partTree(layout);
    expect(tree[0].children.at(-1).selector).to.equal('Finish 199');
    expect([tree.at(-1), ...tree.at(-1).children].map(({ selector }) => selector)).to.eql([
      'Bolt[200]',
      '#599',
      '#600',
    ]);
    expect(looks).to.be.below(count * 20);
  });

  it('tell which entries of the tree a list picks whole', () => {
    expect(matchParts(engine, 'Piston, !Brass[1]')).to.eql(['Piston[2]', 'Steel[1]', 'Ring', 'Steel[3]', 'Brass[2]']);
  });

  it('pick each part and each branch of the tree alone, whatever the names', () => {
    const random = seeded(3);
    const names = ['', '', ' ', 'a', 'a ', 'a[2]', '!a', '*', '*[2]', '#1', 'a, b', 'a*', 'b'];
    const name = () => names[Math.floor(random() * names.length)];
    for (let round = 0; round < 300; round++) {
      const rows = Array.from({ length: 6 }, (_, at) => [
        name(),
        random() < 0.5 ? at - 1 : -1,
        name(),
        ...Array.from({ length: 1 + random() * 2 }, name),
      ]);
      const layout = layoutFrom(rows);
      const numbersWhere = (test) => layout.parts.flatMap((part, at) => (test(part) ? at : []));
      const isUnder = (node, top) => node === top || (node > top && isUnder(rows[node][1], top));
      for (const part of layout.parts) {
        const selector = selectorOf(layout, part);
        const expected = numbersWhere(({ node }) => node === part.node);
        expect(numbersOf(layout, selector), `${selector} in ${JSON.stringify(rows)}`).to.eql(expected);
      }
      const tops = rows.flatMap((row, node) => (row[1] < 0 ? node : []));
      partTree(layout).forEach(({ selector, children }, at) => {
        const message = `${selector} in ${JSON.stringify(rows)}`;
        expect(numbersOf(layout, selector), message).to.eql(numbersWhere(({ node }) => isUnder(node, tops[at])));
        const own = numbersWhere(({ node }) => node === tops[at]);
        if (own.length > 1) own.forEach((n, i) => expect(numbersOf(layout, children[i].selector), message).to.eql([n]));
      });
    }
  });
});

describe('a built-in shape', () => {
  it('answers a list as a file of one nameless part would', () => {
    const shape = layoutOf(shapeModel('box'));
    const selectors = ['*', '**', '*[1]', '*[2]', '#1', '#01', '#2', 'box', 'a*', '“*”'].flatMap((it) => [
      it,
      `!${it}`,
    ]);
    for (const one of selectors) {
      expect(isMatched(shape, one), one).to.equal(matchesAny(shape, one));
      for (const list of ['', ...selectors].map((other) => `${one}, ${other}`)) {
        expect([...selectedParts(shape, list)], list).to.eql([...selectParts(shape, list)]);
      }
    }
  });
});

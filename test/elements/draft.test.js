import { expect } from '@open-wc/testing';
import { expectColor, messages, mount, pictureOf } from '../helpers.js';
import { Gltf } from '../load/files.js';
import { blobUrl, failure, seeded } from '../load/support.js';

/** A solid between two rings of as many points, anticlockwise as seen from the second. With `inner`, a tube. */
function loft(outer, inner) {
  const corners = [];
  const quad = (a, b, c, d) => corners.push(a, b, c, a, c, d);
  const [low, high] = outer;
  low.forEach((_, at) => {
    const next = (at + 1) % low.length;
    quad(low[at], low[next], high[next], high[at]);
    if (!inner) return at > 0 && next > 0 && corners.push(low[0], low[next], low[at], high[0], high[at], high[next]);
    quad(inner[0][next], inner[0][at], inner[1][at], inner[1][next]);
    quad(low[next], low[at], inner[0][at], inner[0][next]);
    quad(high[at], high[next], inner[1][next], inner[1][at]);
  });
  return corners.flat();
}
const rings = (radius, from, to) =>
  [from, to].map((y) =>
    Array.from({ length: 16 }, (_, at) => [
      Math.sin((at * Math.PI) / 8) * radius,
      y,
      Math.cos((at * Math.PI) / 8) * radius,
    ]),
  );
const rod = (radius, from, to) => loft(rings(radius, from, to));
const tube = (hole, radius, from, to) => loft(rings(radius, from, to), rings(hole, from, to));
const block = ([x0, y0, z0, x1, y1, z1]) =>
  loft(
    [y0, y1].map((y) => [
      [x0, y, z0],
      [x0, y, z1],
      [x1, y, z1],
      [x1, y, z0],
    ]),
  );

/** A node is `[name, corners or children, settings]`. */
function modelOf(tree) {
  const file = new Gltf();
  const add = ([name, content, settings]) => {
    if (Array.isArray(content[0])) return file.add('nodes', { name, children: content.map(add), ...settings });
    const mesh = file.add('meshes', { primitives: [{ attributes: { POSITION: file.accessor(content, 'VEC3') } }] });
    return file.add('nodes', { name, mesh, ...settings });
  };
  file.json.scenes[0].nodes = tree.map(add);
  return blobUrl(file.glb());
}

const meshOf = async (tree, attributes = '') =>
  (await mount(`<effect-mesh src="${modelOf(tree)}" ${attributes}></effect-mesh>`)).firstElementChild;
async function draft(...model) {
  const mesh = await meshOf(...model);
  return mesh.draftSteps().finally(() => mesh.parentNode.remove());
}
const alongOf = ({ attributes }) => attributes.along?.split(' ').map(Number);
const summary = (steps) => steps.map((step) => [step.caption, ...(alongOf(step)?.map(Math.sign) ?? [])].join(' '));

/** Two discs on a flange, and a bolt whose thread overlaps its nut. The hole is in the middle. */
const bolted = (settings) => [
  ['Flange', tube(1.1, 20, 0, 3), settings],
  ['Cover', tube(1.1, 12, 3, 5), settings],
  [
    'Fixing',
    [
      ['Nut', tube(0.82, 1.8, -1.6, 0)],
      ['Bolt', [...rod(1, -3, 5), ...rod(1.7, 5, 6.3)]],
    ],
    settings,
  ],
];

describe('draftSteps()', () => {
  it('puts a nut and bolt together in place, though their threads overlap', async () => {
    const steps = await draft(bolted());
    expect(summary(steps)).to.eql([
      'Start with Flange.',
      'Fit Cover. 0 1 0',
      'Fit Bolt. 0 1 0',
      'Fit Nut from below. 0 -1 0',
    ]);
    expect(alongOf(steps[2])[1], "the bolt's tip is clear of the cover").to.be.above(8);
    expect(steps.map(({ attributes }) => Math.sign(attributes['camera-orbit'].split(' ')[1]))).to.eql([1, 1, 1, -1]);
  });

  it("follows a bolt at an angle, and gives offsets in the element's own axes", async () => {
    const turn = 0.5;
    const steps = await draft(
      bolted({ rotation: [0, 0, Math.sin(turn / 2), Math.cos(turn / 2)] }),
      'size="1" scale="3" rotation="0 70 0"',
    );
    const [x, y, z] = alongOf(steps.find(({ attributes }) => attributes.adds === 'Bolt'));
    expect(Math.atan2(-x, y)).to.be.closeTo(turn, 0.002);
    expect(z).to.equal(0);
    expect(Math.hypot(x, y)).to.be.within(8 / 40, 20 / 40);
    expect(steps.some(({ isBlocked }) => isBlocked)).to.equal(false);
  });

  it('keeps a sub-assembly whole, and fits like screws together as soon as they have something to hold', async () => {
    const screws = [-12, 12].map((x, at) => [
      `Screw ${at + 1}`,
      [...rod(0.5, 1, 4), ...rod(1, 4, 5)],
      { translation: [x, 0, 0] },
    ]);
    const steps = await draft([
      ['Screws', screws],
      [
        'Motor:1',
        [
          ['Rotor', block([-1, 5, -1, 1, 9, 1])],
          ['Can', block([-5, 4, -5, 5, 12, 5])],
        ],
      ],
      ['Shelf', block([-15, 3, -8, 15, 4, 8])],
      ['Base', block([-20, 0, -20, 20, 3, 20])],
    ]);
    expect(summary(steps)).to.eql(['Start with Base.', 'Fit Shelf. 0 1 0', 'Fit 2 × Screw. 0 1 0', 'Fit Motor. 0 1 0']);
  });

  it('says so where no direction is free', async () => {
    const steps = await draft([
      ['Plate', tube(1.1, 10, 0, 1)],
      ['Rivet', [...rod(2, -1, 0), ...rod(1, 0, 1), ...rod(2, 1, 2)]],
    ]);
    expect(steps[1].isBlocked).to.equal(true);
    expect(steps[1].caption).to.match(/^Fit Rivet.*No straight way/);
  });

  it('moves no block through another, in any pile of them', async () => {
    const random = seeded(2);
    for (let round = 0; round < 6; round++) {
      // A cube is cut up again and again, so that every block touches its neighbours.
      const boxes = [[0, 0, 0, 64, 64, 64]];
      while (boxes.length < 25) {
        const [box] = boxes.splice(Math.floor(random() * boxes.length), 1);
        const axis = Math.floor(random() * 3);
        const cut = Math.round(box[axis] + (box[axis + 3] - box[axis]) * (0.3 + random() * 0.4));
        boxes.push(...(box[axis + 3] - box[axis] < 8 ? [box] : [box.with(axis + 3, cut), box.with(axis, cut)]));
      }
      const fitted = [];
      for (const step of await draft(boxes.map((box, at) => [`${at}`, block(box)]))) {
        const moving = step.attributes.adds.split(', ').map((name) => boxes[name]);
        const along = alongOf(step) ?? [0, 0, 0];
        for (const box of moving) {
          const swept = box.map((edge, at) => edge + (at < 3 ? Math.min : Math.max)(along[at % 3], 0));
          const hit = fitted.find((other) =>
            [0, 1, 2].every((axis) => swept[axis] < other[axis + 3] && swept[axis + 3] > other[axis]),
          );
          expect(hit, `round ${round}: ${box.join()} along ${along.join()}`).to.equal(undefined);
        }
        fitted.push(...moving);
      }
      expect(fitted).to.have.members(boxes);
    }
  });

  it('gives steps that a scene shows without a warning', async () => {
    const mesh = await meshOf(
      [
        ['Base, large', block([-1, -1, -1, 1, 0, 1])],
        ['', block([-0.3, 0, -0.3, 0.3, 0.5, 0.3])],
      ],
      'color="red"',
    );
    for (const { attributes } of await mesh.draftSteps()) {
      const step = mesh.appendChild(document.createElement('effect-step'));
      for (const name of ['adds', 'along']) if (attributes[name]) step.setAttribute(name, attributes[name]);
    }
    const scene = mesh.parentNode;
    await customElements.whenDefined('effect-step');
    await scene.settled();
    const first = (await pictureOf(scene)).find();
    scene.step = 2;
    await scene.settled();
    const second = await pictureOf(scene);
    expect(second.find().top).to.be.below(first.top);
    expectColor(second.at(0, -0.5), [255, 0, 0]);
    expect(messages).to.eql([]);
  });

  it('reports progress, can be cancelled, and names what it cannot do', async () => {
    const mesh = await meshOf(bolted());
    const shares = [];
    await mesh.draftSteps({ onprogress: (done) => shares.push(done) });
    expect([shares.at(-1), shares]).to.eql([1, shares.toSorted((a, b) => a - b)]);
    expect(await failure(mesh.draftSteps({ signal: AbortSignal.abort(new Error('No.')) }))).to.equal('No.');
    expect(await failure(draft([['One', block([0, 0, 0, 1, 1, 1])]]))).to.include('one part');
    expect(await failure(document.createElement('effect-mesh').draftSteps())).to.include('loaded and shown');
  });
});

// Files as CAD programs and other exporters write them.
import { expect } from '@open-wc/testing';
import { draw, expectColor, FRONT, messages, mount, paintedUrl, pictureOf, quadrants, UNIT } from '../helpers.js';
import { dataUrl, glb } from '../load/files.js';
import { flipped, modelOf, octahedron } from './solids.js';
import { BLUE, is, LIME, pickAt, RED, WHITE } from './support.js';

const FLAT = 'projection="orthographic"';
const scaled = (faces, factor) => faces.map((face) => face.map((value) => value * factor));
const colored = (color, alpha = 1) => ({
  pbrMetallicRoughness: { baseColorFactor: [...color.map((level) => level / 255), alpha] },
  alphaMode: alpha < 1 ? 'BLEND' : 'OPAQUE',
  doubleSided: true,
});
const show = (file, faces, settings) =>
  file.show({ attributes: { POSITION: file.accessor(faces.flat(), 'VEC3') } }, settings);

describe('the cap of a hollow solid', () => {
  const outer = octahedron();
  const inner = scaled(outer, 0.5).map(flipped);
  const capOf = (src) => draw(`<section-cut src="${src}" cap-color="red" color="lime"></section-cut>`, FLAT);

  for (const [layout, src] of Object.entries({
    'a primitive': modelOf(outer, inner),
    'a primitive for each face': modelOf(outer, ...inner.map((face) => [face])),
    'a primitive, in a file that is inside out': modelOf(outer.map(flipped), inner.map(flipped)),
    'a node': dataUrl(glb((file) => [outer, inner].forEach((faces) => show(file, faces)))),
  })) {
    it(`leaves open a cavity that is ${layout}`, async () => {
      const picture = await capOf(src);
      expectColor(picture.center, LIME);
      expect(picture.find(is(RED)).count).to.be.closeTo(1.5 * UNIT ** 2, 0.06 * UNIT ** 2);
    });
  }

  it('fills a solid that lies in the cavity', async () => {
    const picture = await capOf(modelOf(outer, inner, scaled(outer, 0.2)));
    expectColor(picture.center, RED);
    expectColor(picture.at(0.35, 0), LIME);
  });
});

describe('the edges of a coarse round surface', () => {
  /** An open tube along y with a corner toward the camera. `lean` turns normals from their face's to the radial one. */
  function tube(sides, lean) {
    const [positions, normals] = [[], []];
    for (let side = 0; side < sides; side++) {
      for (const [step, y] of [0, 1, 1, 0, 1, 0].map((step, at) => [step, [-1, -1, 1, -1, 1, 1][at]])) {
        const [angle, facing] = [step, 0.5 + (step - 0.5) * lean].map((at) => ((side + at) * 2 * Math.PI) / sides);
        positions.push(Math.sin(angle), y, Math.cos(angle));
        normals.push(Math.sin(facing), 0, Math.cos(facing));
      }
    }
    const attributesIn = (file) => ({
      POSITION: file.accessor(positions, 'VEC3'),
      NORMAL: file.accessor(normals, 'VEC3'),
    });
    // Two, so that they are merged and the second's vertices are numbered on from the first's.
    const at = (z) => ({ node: { translation: [0, 0, z] } });
    return dataUrl(glb((file) => [-3, 0].forEach((z) => file.show({ attributes: attributesIn(file) }, at(z)))));
  }

  for (const [sides, lean, hasLine] of [
    [10, 1, false],
    [6, 1, false],
    [10, 0, true],
    [4, 1, true],
  ]) {
    it(`are ${hasLine ? 'drawn' : 'left out'} for ${sides} sides with ${lean ? 'round' : 'flat'} normals`, async () => {
      const picture = await draw(
        `<edge-view src="${tube(sides, lean)}" line-color="red" line-width="4"></edge-view>`,
        FLAT,
      );
      expect(is(RED)(...picture.pixel(100, 100))).to.equal(hasLine);
      const across = Array.from({ length: 60 }, (_, x) => picture.pixel(20 + x, 100));
      expect(
        across.some((pixel) => is(RED)(...pixel)),
        'its silhouette',
      ).to.equal(true);
    });
  }
});

describe('a cut through a part that has been moved', () => {
  it('goes through the middle of where it is now', async () => {
    const scene = await mount(
      `<effect-mesh src="${modelOf(scaled(octahedron(), 0.5))}" color="red" scale="1 2 1">
        <part-style parts="*" move="0 0.3 0"></part-style><section-cut parts="*" normal="y"></section-cut>
      </effect-mesh>`,
      FLAT,
    );
    const heightOf = async () => ((found) => found.bottom - found.top)((await pictureOf(scene)).find());
    expect(await heightOf()).to.be.closeTo(UNIT, 2);
    scene.querySelector('part-style').setAttribute('move', '0 -0.1 0');
    expect(await heightOf()).to.be.closeTo(UNIT, 2);
  });
});

describe('translucent layers', () => {
  /** A rectangle at height `z`, turned about x in its vertices. */
  const sheet = ([low, high], z, turn) => {
    const at = (x, y) => [x, y * Math.cos(turn) - z * Math.sin(turn), y * Math.sin(turn) + z * Math.cos(turn)];
    return [at(-1, low), at(1, low), at(1, high), at(-1, low), at(1, high), at(-1, high)];
  };
  /** A blue sheet with red strips near both ends, `gap` above it. */
  const board = (gap, turn = 0, strips = 1) =>
    dataUrl(
      glb((file) => {
        show(file, sheet([-1, 1], 0, turn), { material: colored(BLUE, 0.8) });
        for (const end of [-0.9, 0.6]) {
          for (let at = 0; at < strips; at++) {
            const range = [at, at + 1].map((edge) => end + (0.3 * edge) / strips);
            show(file, sheet(range, gap, turn), { material: colored(RED, 0.8) });
          }
        }
      }),
    );
  const RED_OVER_BLUE = [0.84 * 255, 0.04 * 255, 0.2 * 255];

  for (const [name, attributes, expected] of [
    ['above a turned sheet', `src="${board(0.001)}" rotation="-45 0 0"`, RED_OVER_BLUE],
    ['whose turn is in their vertices', `src="${board(0.001, -Math.PI / 4)}"`, RED_OVER_BLUE],
    ['in the very plane of an earlier sheet', `src="${board(0)}" rotation="-45 0 0"`, RED_OVER_BLUE],
    ['that are many', `src="${board(0.001, 0, 50)}" rotation="-45 0 0"`, RED_OVER_BLUE],
    ['seen from below', `src="${board(0.001)}" rotation="135 0 0"`, RED_OVER_BLUE.toReversed()],
  ]) {
    it(`blend in their true order, with strips ${name}`, async () => {
      const flat = await draw(`<effect-mesh ${attributes}></effect-mesh>`, FLAT);
      const deep = await draw(`<effect-mesh ${attributes}></effect-mesh>`);
      for (const y of [-0.75, 0.75].map((end) => end * Math.SQRT1_2)) {
        expectColor(flat.at(0, y), expected);
        expectColor(deep.at(0, (y * 5) / (5 + y)), expected);
      }
    });
  }

  it('put a part that is inside a shell between its two sides', async () => {
    const inShell = glb((file) => {
      show(file, octahedron(), { material: colored(BLUE, 0.5) });
      show(file, sheet([-1, 1], 0, 0), {
        material: colored(RED, 0.5),
        node: { translation: [0, 0, 0.4], scale: [0.2, 0.2, 1] },
      });
    });
    // Blue, red and blue over white, each rounded to a level.
    expectColor(
      (await draw(`<effect-mesh src="${dataUrl(inShell)}"></effect-mesh>`, FLAT)).at(0.05, 0.1),
      [95.6, 31.9, 191.3],
      3,
    );
  });
});

describe('what is no part of the thing', () => {
  const floor = [-4, -1, 4, 4, -1, 4, 4, -1, -4, -4, -1, 4, 4, -1, -4, -4, -1, -4];
  const withFloor = (settingsIn) =>
    dataUrl(
      glb((file) => {
        show(file, octahedron(), { material: colored(RED) });
        const attributes = {
          POSITION: file.accessor(floor, 'VEC3'),
          TEXCOORD_0: file.accessor(Array(12).fill(0), 'VEC2'),
        };
        file.show({ attributes }, settingsIn(file));
      }),
    );
  const baked = (file) => {
    const texture = paintedUrl(1, 1, (context) => ((context.fillStyle = '#0008'), context.fillRect(0, 0, 1, 1)));
    const pbrMetallicRoughness = { baseColorTexture: file.texture(texture) };
    return { material: { alphaMode: 'BLEND', pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} } } };
  };

  for (const [name, settingsIn, width] of [
    ['a baked shadow', baked, 2],
    ['a plane called a shadow', () => ({ material: colored(BLUE, 0.5), node: { name: 'Drop_shadow' } }), 2],
    ['an invisible mesh', () => ({ material: colored(BLUE, 0) }), 2],
    ['a glass shelf', () => ({ material: colored(BLUE, 0.5) }), 0.5],
  ]) {
    it(`${width < 2 ? 'includes no' : 'leaves size alone, for'} ${name}`, async () => {
      const picture = await draw(`<effect-mesh src="${withFloor(settingsIn)}" size="2"></effect-mesh>`, FLAT);
      const { left, right } = picture.find(is(RED));
      expect(right - left).to.be.closeTo(width * UNIT, 4);
    });
  }

  it('is not framed, and is still drawn to its far edge', async () => {
    const view = ['camera-orbit="0 10" projection="orthographic"', FRONT.replace(/camera-\S+="[^"]*"/g, '')];
    const alone = await draw(
      `<effect-mesh src="${modelOf(octahedron())}"></effect-mesh>`.replace('>', ' color="red">'),
      ...view,
    );
    const picture = await draw(`<effect-mesh src="${withFloor(baked)}"></effect-mesh>`, ...view);
    const { left, right } = picture.find(is(RED));
    expect(right - left).to.be.closeTo(alone.find(is(RED)).right - alone.find(is(RED)).left, 1);
    const farEdge = 100 + ((right - left) / 2) * (Math.cos(Math.PI / 18) - 4 * Math.sin(Math.PI / 18));
    expect(picture.pixel(2, Math.ceil(farEdge) + 2)).not.to.eql(WHITE);
  });
});

describe('a name that an exporter made up', () => {
  for (const [node, mesh, parent, shown] of [
    ['=>[0:1:1:2]', 'Bracket', 'Arm', 'Bracket'],
    ['=>[0:1:1:2]', 'SOLID', 'Screw:1', 'Screw:1'],
    ['=>[0:1:1:2]', 'SOLID', '', 'SOLID'],
    ['Object_4', 'mesh_0', 'Wheel', 'Wheel'],
    ['Shell', 'Bracket', 'Arm', 'Shell'],
  ]) {
    it(`is shown as ${shown}, for ${[node, mesh, parent].join(' in ')}`, async () => {
      const file = glb((file) => {
        file.square({ node: { name: node } });
        file.json.meshes[0].name = mesh;
        file.json.scenes[0].nodes = [file.add('nodes', { name: parent, children: [0] })];
      });
      const hit = await pickAt(await mount(`<effect-mesh src="${dataUrl(file)}"></effect-mesh>`), 100, 100);
      expect([hit.part, hit.selector]).to.eql([shown, node]);
    });
  }
});

describe('a clip that animates a material', () => {
  const animated = (materialIn, path, values, type) =>
    dataUrl(
      glb((file) => {
        file.square({ material: materialIn(file) });
        file.animate(undefined, 'pointer', [0, 1], file.accessor(values, type));
        const extensions = { KHR_animation_pointer: { pointer: `/materials/0/${path}` } };
        Object.assign(file.json.animations[0].channels[0].target, { extensions });
      }),
    );
  const play = (src, more = '') => `<effect-mesh src="${src}" animation animation-repeat="1" ${more}></effect-mesh>`;

  it('fades a part in, for each element by itself', async () => {
    const src = animated(
      () => colored(RED, 0),
      'pbrMetallicRoughness/baseColorFactor',
      [1, 0, 0, 0, 1, 0, 0, 1],
      'VEC4',
    );
    const scene = await mount(
      play(src, 'position="-1 0 0"') + play(src, 'position="1 0 0" animation-speed="0.5"'),
      'time="0"',
    );
    for (const time of [0, 0.5, 1]) {
      scene.time = time;
      const picture = await pictureOf(scene);
      expectColor(picture.at(-1, 0), [255, 255 * (1 - time), 255 * (1 - time)]);
      expectColor(picture.at(1, 0), [255, 255 * (1 - time / 2), 255 * (1 - time / 2)]);
    }
    expect(messages).to.eql([]);
  });

  it('scrolls a texture', async () => {
    const materialIn = (file) => ({ pbrMetallicRoughness: { baseColorTexture: file.texture(quadrants()) } });
    const path = 'pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset';
    const scene = await mount(play(animated(materialIn, path, [0, 0, 0.5, 0], 'VEC2')), 'time="0"');
    expectColor((await pictureOf(scene)).at(-0.5, 0.5), RED);
    scene.time = 1;
    expectColor((await pictureOf(scene)).at(-0.5, 0.5), LIME);
  });
});

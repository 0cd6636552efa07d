import { expect } from '@open-wc/testing';
import { shader } from '../elements/support.js';
import { expectColor, frames, messages, paintedUrl, pictureOf, readPicture } from '../helpers.js';
import { glb } from '../load/files.js';
import { blobUrl, picture } from '../load/support.js';
import { EVEN, mountInFurnace, shown, toSrgb } from './light-support.js';

const WHITE = [1, 1, 1];
const BLACK = [0, 0, 0];
const CLEAR = { transmission: { transmissionFactor: 1 } };
/** Glass that mirrors nothing. */
const PURE = { ...CLEAR, specular: { specularFactor: 0 } };

/** A square at (x, y, z), half a unit wide. `layers` are named without their `KHR_materials_`. */
function tile(file, translation, color, layers = {}, { pbr, node, primitive, ...rest } = {}) {
  const extensions = Object.fromEntries(Object.entries(layers).map(([name, it]) => [`KHR_materials_${name}`, it]));
  const pbrMetallicRoughness = { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor: 0, ...pbr };
  const material = { pbrMetallicRoughness, extensions, ...rest };
  file.square({ material, primitive, node: { translation, scale: [0.25, 0.25, 0.25], ...node } });
}

const model = (build, attributes = '') => `<effect-mesh src="${blobUrl(glb(build))}" ${attributes}></effect-mesh>`;
const wall = (color, more = '') =>
  `<effect-mesh shape="plane" shading="unlit" color="${color}" ${more} scale="3" position="0 0 -1"></effect-mesh>`;
const mountFlat = (content, attributes = '') => mountInFurnace(content, `projection="orthographic" ${attributes}`);
const drawFlat = async (...args) => pictureOf(await mountFlat(...args));
const levels = (light) => light.map(toSrgb);

// As on Metal, a program with more than 16 samplers does not link.
const { prototype, ACTIVE_UNIFORMS, LINK_STATUS, READ_FRAMEBUFFER_BINDING, SAMPLER_2D, SAMPLER_2D_SHADOW } =
  WebGL2RenderingContext;
const { blitFramebuffer, getProgramInfoLog, getProgramParameter } = prototype;
const samplersIn = (gl, program) =>
  Array.from({ length: gl.getProgramParameter(program, ACTIVE_UNIFORMS) }, (_, at) => gl.getActiveUniform(program, at))
    .filter(({ type }) => type === SAMPLER_2D || type === SAMPLER_2D_SHADOW)
    .map(({ name }) => name);
prototype.getProgramParameter = function (program, name) {
  const value = getProgramParameter.call(this, program, name);
  return name === LINK_STATUS ? value && samplersIn(this, program).length <= 16 : value;
};
prototype.getProgramInfoLog = function (program) {
  return getProgramParameter.call(this, program, LINK_STATUS)
    ? 'FRAGMENT shader texture image units count exceeds MAX_TEXTURE_IMAGE_UNITS(16)'
    : getProgramInfoLog.call(this, program);
};

/** Whether one of a scene's programs has all these samplers. */
const hasSamplers = ({ scene: { list } }, ...names) =>
  list.programs.some(({ handle }) => names.every((name) => samplersIn(list.gpu.gl, handle).includes(name)));

let resolves = 0;
prototype.blitFramebuffer = function (...args) {
  resolves += !this.getParameter(READ_FRAMEBUFFER_BINDING);
  return blitFramebuffer.apply(this, args);
};

/** The next picture that a scene draws on screen, and how often that resolved the canvas, which must be `atLeast` times. */
function nextDrawn({ scene }, atLeast = 0) {
  return new Promise((resolve) => {
    const watcher = {
      update: () => (resolves = 0),
      finished(drawn) {
        if (!drawn || resolves < atLeast) return;
        scene.plugins.remove(watcher);
        const count = resolves;
        resolve(createImageBitmap(scene.list.gpu.canvas).then(async (copy) => [await readPicture(copy), count]));
      },
    };
    scene.plugins.add(watcher);
  });
}

/** The same for a frame in the middle of some motion. */
async function inMotion(element) {
  const keepDrawing = { animated: true };
  element.scene.plugins.add(keepDrawing);
  element.scene.redraw();
  await nextDrawn(element);
  const drawn = await nextDrawn(element);
  element.scene.plugins.remove(keepDrawing);
  return drawn;
}

describe('glass', () => {
  it("filters what is behind it by its colour and Beer's law, whatever the element's size", async () => {
    const volume = { thicknessFactor: 8, attenuationColor: [0.8, 0.5, 0.2], attenuationDistance: 1 };
    const build = (file) => {
      tile(file, [-0.5, 0, 0], [0.8, 0.4, 0.1], PURE);
      tile(file, [0, 0, 0], WHITE, { ...PURE, volume });
      tile(file, [0.5, 0, 0], [1, 0.5, 0], PURE, { pbr: { metallicFactor: 1 } });
    };
    const seen = await drawFlat(model(build, 'scale="2"') + wall('white'));
    expectColor(seen.at(-1, 0), levels([0.8, 0.4, 0.1]));
    // The node's scale makes it 2 thick.
    expectColor(seen.at(0, 0), levels([0.64, 0.25, 0.04]));
    expectColor(seen.at(1, 0), shown([EVEN, EVEN / 2, 0]));
  });

  it('shows through other glass, in any order, and among translucent things', async () => {
    const half = [0.5, 0.5, 0.5];
    const stack = model((file) => [0.2, 0, 0.4].forEach((z) => tile(file, [z, 0, z], half, PURE)));
    const scene = await mountFlat(stack + wall('white'));
    const expectLayers = async () => {
      const seen = await pictureOf(scene);
      [1, 2, 3, 2, 1].forEach((count, at) =>
        expectColor(seen.at([-0.15, 0.05, 0.2, 0.35, 0.55][at], 0.15), levels(half.map((left) => left ** count))),
      );
      return seen;
    };
    await expectLayers();
    const pane = 'shape="plane" shading="unlit" color="blue" opacity="0.8" position="0 -0.5 1"';
    scene.insertAdjacentHTML('afterbegin', `<effect-mesh ${pane}></effect-mesh>`);
    const grey = toSrgb(0.5) * 0.2;
    expectColor((await expectLayers()).at(-0.15, -0.15), [grey, grey, grey + 204]);
    const { left, top } = scene.getBoundingClientRect();
    expect((await scene.pick(left + 115, top + 89)).position[2]).to.be.closeTo(0.4, 0.01);
  });

  it('copies the canvas once for each surface that can be under a pixel, and at most twice in motion', async () => {
    const half = [0.5, 0.5, 0.5];
    const scene = await mountFlat(wall('white'));
    for (const count of [1, 2, 3]) {
      const stack = model((file) => [0.2, 0, 0.4].slice(0, count).forEach((z) => tile(file, [z, 0, z], half, PURE)));
      scene.innerHTML = stack + wall('white');
      await scene.settled();
      const [seen, copies] = await inMotion(scene);
      expect(copies).to.equal(Math.min(count, 2));
      expectColor(seen.at(0.2, 0.15), levels(half.map((left) => left ** count)));
      expectColor(seen.at(0.05, 0.15), levels(half.map((left) => left ** Math.min(count, 2))));
    }
  });

  it('does so among translucent things too, and has every layer refract once it is at rest', async () => {
    const tint = [0.9, 0.9, 0.9];
    const node = { rotation: [0, Math.sin(Math.PI / 12), 0, Math.cos(Math.PI / 12)] };
    const slab = { ...PURE, volume: { thicknessFactor: 2 } };
    const build = (file) => {
      for (const z of [0, 1, 2, 3]) tile(file, [0, 0, z], tint, z === 1 ? slab : PURE, { node });
      const pbr = { baseColorFactor: [0, 0, 0, 0.1] };
      const veil = { pbr, alphaMode: 'BLEND' };
      for (const z of [0.5, 1.5, 2.5]) tile(file, [0, 0, z], BLACK, { unlit: {} }, veil);
    };
    const scene = await mountFlat(model(build) + wall('black') + wall('white', 'position="1.5 0 -0.9"'));
    const lit = levels(tint.map((left) => left ** 4)).map((level) => level * 0.9 ** 3);
    const [moving, copies] = await inMotion(scene);
    expect(copies).to.equal(2);
    expectColor(moving.at(0.16, 0), lit, 3);
    expectColor(moving.at(0.04, 0), lit, 3);

    const [resting, restingCopies] = await nextDrawn(scene, 3);
    expect(restingCopies).to.equal(4);
    expectColor(resting.at(0.16, 0), lit, 3);
    expectColor(resting.at(0.04, 0), BLACK);
  });

  it('shows the page through it, and keeps its texture and its cut-outs', async () => {
    const [mask, holes] = await Promise.all([picture([['black', 'red']]), picture([['#fff0', 'white']])]);
    const scene = await mountFlat(
      model((file) => {
        tile(file, [-1, 0, 0], WHITE, PURE);
        const transmission = { transmissionFactor: 1, transmissionTexture: file.texture(mask) };
        tile(file, [0, 0, 0], WHITE, { ...PURE, transmission });
        tile(file, [1, 0, 0], BLACK, PURE, { alphaMode: 'MASK', pbr: { baseColorTexture: file.texture(holes) } });
      }),
    );
    const seen = await pictureOf(scene, 'rgb(200 100 0)');
    for (const x of [-1, 0.12, 0.88]) expectColor(seen.at(x, 0), [200, 100, 0]);
    expectColor(seen.at(-0.12, 0), shown(EVEN));
    expectColor(seen.at(1.12, 0), BLACK);
  });

  it("bends by Snell's law, parts colours, and blurs when rough", async () => {
    const rotation = [0, Math.sin(Math.PI / 12), 0, Math.cos(Math.PI / 12)];
    const slab = { ...PURE, volume: { thicknessFactor: 2 } };
    const build = (file) => {
      const node = { rotation, scale: [0.4, 0.4, 0.4] };
      tile(file, [0, 0.85, 0], WHITE, slab, { node });
      tile(file, [0, 0, 0], WHITE, { ...slab, dispersion: { dispersion: 20 } }, { node });
      tile(file, [0, -0.85, 0], WHITE, PURE, { pbr: { roughnessFactor: 0.5 } });
    };
    const seen = await drawFlat(model(build) + wall('black') + wall('white', 'position="1.5 0 -0.9"'));
    const edge = (ior) => 0.8 * Math.sin(Math.PI / 6 - Math.asin(0.5 / ior));
    expectColor(seen.at(edge(1.5) - 0.025, 0.85), BLACK);
    expectColor(seen.at(edge(1.5) + 0.025, 0.85), levels(WHITE));
    expectColor(seen.at((edge(1.25) + edge(1.5)) / 2, 0), [255, 0, 0]);
    expectColor(seen.at(0, -0.85), levels([0.5, 0.5, 0.5]), 12);
    expect(seen.at(-0.1, -0.85)[0]).to.be.within(40, 180);
  });
});

describe('material layers', () => {
  it('mirror what their formulas say', async () => {
    const coat = { clearcoat: { clearcoatFactor: 1 } };
    const film = { iridescenceFactor: 1, iridescenceIor: 1.5 ** 0.5, iridescenceThicknessMaximum: 113 };
    const build = (file) => {
      tile(file, [-1, 0, 0], BLACK, { specular: { specularFactor: 0.5, specularColorFactor: [4, 2, 0] } });
      tile(file, [-0.5, 0, 0], BLACK, { ior: { ior: 2 } });
      tile(file, [0, 0, 0], BLACK, coat);
      tile(file, [0.5, 0, 0], BLACK, { iridescence: film });
      const sheen = { sheenColorFactor: [0.5, 0, 0], sheenRoughnessFactor: 1 };
      tile(file, [1, 0, 0], BLACK, { sheen });
      tile(file, [0, 1, 0], BLACK, { emissive_strength: { emissiveStrength: 2 } }, { emissiveFactor: [0.02, 0, 0] });
    };
    const seen = await drawFlat(model(build), 'exposure="10"');
    const expectShare = (x, y, share, tolerance) =>
      expectColor(seen.at(x, y), shown([share].flat().map((each) => each * EVEN * 10)), tolerance);
    expectShare(-1, 0, [0.08, 0.04, 0]);
    expectShare(-0.5, 0, 1 / 9);
    expectShare(0, 0, 0.04 + 0.96 * 0.04);
    // A quarter-wave film of this index puts out the reflection of green, as on a lens.
    expect(seen.at(0.5, 0)[1]).to.be.below(15);
    expect(seen.at(0.5, 0)[2]).to.be.above(30);
    // The Charlie lobe returns 0.15 of even light, head on.
    expectShare(1, 0, [0.075 + 0.037, 0.037, 0.037], 3);
    expectShare(0, 1, [0.04 + 0.04 / EVEN, 0.04, 0.04]);
  });

  it('stretch a highlight along the grain', async () => {
    const brushed = (anisotropyRotation) => (file) => {
      const anisotropy = { anisotropyStrength: 0.7, anisotropyRotation };
      const more = { pbr: { metallicFactor: 1, roughnessFactor: 0.2 }, node: { scale: [2, 2, 2] } };
      tile(file, [0, 0, 0], WHITE, { anisotropy }, more);
    };
    const scene = await mountInFurnace('', 'ambient="black" light-direction="0 0 1" exposure="0.3" fov="90"');
    for (const [rotation, [x, y]] of [
      [0, [1, 0]],
      [Math.PI / 4, [0.7, 0.7]],
    ]) {
      scene.innerHTML = model(brushed(rotation), 'scale="3"');
      const seen = await pictureOf(scene);
      expect(seen.at(x * 0.7, y * 0.7)[0]).to.be.above(seen.at(-y * 0.7, x * 0.7)[0] + 60);
    }
  });

  async function fullyMapped() {
    const [white, normal, tint, half] = await Promise.all(
      [[['white']], [['#8080ff']], [['yellow', 'cyan']], [['#808080']]].map((rows) => picture(rows)),
    );
    return model((file) => {
      const maps = (...names) => Object.fromEntries(names.map((name) => [`${name}Texture`, file.texture(white)]));
      const layers = {
        transmission: { transmissionFactor: 1, transmissionTexture: file.texture(half) },
        volume: { thicknessFactor: 1, ...maps('thickness') },
        clearcoat: { clearcoatFactor: 1e-4, ...maps('clearcoat', 'clearcoatRoughness', 'clearcoatNormal') },
        sheen: { sheenColorFactor: [1e-4, 0, 0], ...maps('sheenColor', 'sheenRoughness') },
        specular: { ...maps('specular'), specularColorFactor: [10, 10, 10], specularColorTexture: file.texture(tint) },
        iridescence: { iridescenceFactor: 1e-4, ...maps('iridescence', 'iridescenceThickness') },
        anisotropy: { anisotropyStrength: 1, ...maps('anisotropy') },
      };
      const pbr = maps('baseColor', 'metallicRoughness');
      const glow = { emissiveTexture: file.texture(half), emissiveFactor: [0, 0.2, 0] };
      const usual = { pbr, ...maps('occlusion'), ...glow, normalTexture: file.texture(normal) };
      tile(file, [0, 0, 0], WHITE, layers, { ...usual, node: { scale: WHITE } });
    });
  }

  /** An effect that takes a fifth of the red from its meshes, by reading this many textures. */
  function withTextures(count, content) {
    const url = paintedUrl(1, 1, (context) => {
      context.fillStyle = '#cff';
      context.fillRect(0, 0, 1, 1);
    });
    const names = Array.from({ length: count }, (_, at) => `map${at}`);
    const glsl = `${names.map((name) => `uniform sampler2D ${name};`).join('')}
      void glow(inout Surface s) { s.color *= (${names.map((name) => `texture(${name}, s.uv).rgb`).join('+')}) / ${count}.0; }`;
    return shader(glsl, names.map((name) => `${name}="${url}"`).join(' '), content);
  }

  function expectEachMapRead(seen, red = 1) {
    const [mirrored, scattered] = [0.4 * EVEN, (1 - 0.4) * (1 - 128 / 255) * EVEN];
    // The emissive map's grey is 0.216 in linear light.
    const green = mirrored + scattered + 0.2 * 0.216;
    const filtered = (light) => shown(light).map((level, at) => (at ? level : level * red));
    expectColor(seen.at(-0.5, 0), filtered([mirrored + scattered, green, scattered]), 3);
    expectColor(seen.at(0.5, 0), filtered([scattered, green, mirrored + scattered]), 3);
  }

  for (const count of [2, 5]) {
    it(`all fit in 16 texture units, with an environment, shadows and an effect that has ${count} textures`, async () => {
      const scene = await mountFlat(withTextures(count, await fullyMapped()) + wall('black'));
      expectEachMapRead(await pictureOf(scene), 0.8);
      // The programs that read shadows come long before the picture is refined.
      scene.shadows = 'self';
      while (!scene.scene.isDrawable || !hasSamplers(scene, 'u_shade', 'u_picture', 'u_environment')) await frames();
      expect(messages).to.eql([]);
    });
  }

  it('are drawn without an effect whose textures do not fit, which says so', async () => {
    const plain =
      '<effect-mesh shape="plane" shading="unlit" color="red" position="0 1.2 1" scale="0.2"></effect-mesh>';
    const scene = await mountFlat(withTextures(9, await fullyMapped()) + withTextures(9, plain) + wall('black'));
    const seen = await pictureOf(scene);
    expectEachMapRead(seen);
    expectColor(seen.at(0, 1.2), [204, 0, 0]);
    expect(messages).to.have.length(1);
    expect(messages[0]).to.include('more textures at once than this GPU can read');
  });
});

describe('a glTF file', () => {
  it('wears the variant that its element or an ancestor names', async () => {
    const build = (file) => {
      file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'plain' }, { name: 'sea' }] } };
      const material = file.add('materials', { pbrMetallicRoughness: { baseColorFactor: [0, 0, 1, 1] } });
      const extensions = { KHR_materials_variants: { mappings: [{ material, variants: [1] }] } };
      tile(file, [0, 0, 0], [1, 0, 0], {}, { primitive: { extensions } });
    };
    const scene = await mountFlat(`<effect-mesh variant="sea" shading="unlit">${model(build)}</effect-mesh>`);
    const mesh = scene.querySelector('[src]');
    expect(mesh.variantNames).to.eql(['plain', 'sea']);
    expectColor((await pictureOf(scene)).center, [0, 0, 255]);
    mesh.variant = 'see';
    expectColor((await pictureOf(scene)).center, [255, 0, 0]);
    expect(messages.join()).to.include('variant: the model has no "see". Nearest: "sea"');
  });

  it('shines its lights by the inverse square, within their cones, at any size', async () => {
    const build = (gain) => (file) => {
      const lights = [
        { type: 'point', color: [1, 0, 0], intensity: gain },
        { type: 'spot', color: [0, 1, 0], intensity: 2 * gain, spot: { innerConeAngle: 0.2, outerConeAngle: 0.3 } },
        { type: 'directional', color: [0, 0, 1], intensity: gain },
      ];
      file.json.extensions = { KHR_lights_punctual: { lights } };
      tile(file, [0, 0, 0], WHITE, { specular: { specularFactor: 0 } }, { node: { scale: [2, 2, 2] } });
      for (const light of lights.keys()) {
        const node = { translation: [0, 0, 1], extensions: { KHR_lights_punctual: { light } } };
        file.json.scenes[0].nodes.push(file.add('nodes', node));
      }
    };
    const scene = await mountFlat('', 'ambient="black"');
    // The second is as Blender exports it.
    for (const [gain, scale] of [
      [1, 1],
      [683, 0.5],
    ]) {
      scene.innerHTML = model(build(gain), `scale="${scale}"`);
      const seen = await pictureOf(scene);
      expectColor(seen.center, shown([1, 2, 1].map((lux) => lux / Math.PI)));
      expectColor(seen.at(scale, 0), shown([Math.SQRT1_2 / 2, 0, 1].map((lux) => lux / Math.PI)));
    }
  });
});

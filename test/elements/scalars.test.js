import { expect } from '@open-wc/testing';
import { draw, expectColor, messages } from '../helpers.js';
import { glb } from '../load/files.js';
import { ply, plySquare } from '../load/ply-file.js';
import { blobUrl } from '../load/support.js';

/** `temperature` runs from 0 at the left to 1 at the right, and `Lift` is 0.25 throughout. */
const square = blobUrl(ply(plySquare('float temperature, double Lift', (x) => [(x + 1) / 2, 0.25])));
const effect = (glsl, content) => `<shader-effect><script type="x-shader">${glsl}</script>${content}</shader-effect>`;
const mesh = (url) => `<effect-mesh src="${url}"></effect-mesh>`;
const HEAT = 'in float temperature; void color(inout Surface s) { s.color = vec3(temperature, 0, 0); }';

describe('a further per-vertex number', () => {
  it("reaches a fragment hook from a PLY's property, interpolated", async () => {
    const picture = await draw(effect(HEAT, mesh(square)));
    for (const x of [-0.5, 0.6]) expectColor(picture.at(x, 0), [((x + 1) / 2) * 255, 0, 0]);
  });

  it('reaches a vertex hook, while another effect reads another', async () => {
    const lift = `in highp float unused, Lift;
      float twice(in float value) { return value * 2.0; }
      void vertex(inout Surface s) { s.position.y += twice(Lift); }`;
    const picture = await draw(effect(HEAT, effect(lift, mesh(square))));
    expectColor(picture.at(0, -0.45), [127.5, 0, 0]);
    expectColor(picture.at(0, -0.55), [255, 255, 255]);
  });

  it('is 0 if the model has none of that name, with a warning that lists those that it has', async () => {
    expectColor((await draw(effect(HEAT.replaceAll('temperature', 'heat'), mesh(square)))).center, [0, 0, 0]);
    expect(messages.join()).to.match(/no number "heat".*They have temperature, lift/);
  });

  it("comes from glTF's attributes, in merged parts too, and is 0 where a part lacks it", async () => {
    const file = glb((gltf) => {
      const heats = [
        gltf.accessor(Array(4).fill(0.4), 'SCALAR'),
        gltf.accessor(Array(4).fill(0.8), 'SCALAR'),
        undefined,
      ];
      heats.forEach((_TEMPERATURE, at) => {
        const attributes = { _TEMPERATURE, _WIND: gltf.accessor(Array(8).fill(1), 'VEC2') };
        gltf.square({ attributes, node: { translation: [at - 1, 0, 0], scale: [0.4, 0.4, 1] } });
      });
    });
    const picture = await draw(effect(HEAT, mesh(blobUrl(file))));
    expect([-1, 0, 1].map((x) => Math.round(picture.at(x, 0)[0]))).to.eql([102, 204, 0]);
  });
});

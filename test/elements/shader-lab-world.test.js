import { expect } from '@open-wc/testing';
import { difference, draw, expectColor, messages, mount, paintedUrl, quadrants, UNIT } from '../helpers.js';
import { dataUrl, Gltf, SQUARE } from '../load/files.js';
import {
  backWall,
  bytes,
  flat,
  lab,
  labWith,
  pass,
  PLANE,
  shaderOf,
  surface,
  toSrgb,
  TRANSPARENT,
} from './lab-support.js';
import { BLUE, expectIdle, is, LEFT_WALL, LIME, pickAt, RED, ROBOT, WHITE } from './support.js';

const showing = (value, options) => pass(`return float4(${value}, 1);`, options);
const GREEN = pass('return float4(0, 1, 0, 1);');
const LIFTED = pass('clip(i.local.x); return float4(0, 1, 0, 1);', { vertex: 'v.vertex.y += 0.5;' });

describe("<shader-lab> shows a shader Unity's world", () => {
  it('which is left-handed, with its z our -z', async () => {
    const place = 'shape="plane" scale="2" position="0.2 0.4 -0.6"';
    const view = 'camera-position="0.2 0.4 5" camera-target="0.2 0.4 0"';
    expectColor((await draw(lab(showing('i.world'), place), view)).center, bytes(0.2, 0.4, 0.6));
    expectColor(
      (await draw(lab(showing('mul(unity_WorldToObject, float4(1, 1, 1, 1)).xyz'), place))).center,
      bytes(0.4, 0.3, 0.2),
    );
    expectColor(
      (
        await draw(
          lab(showing('-i.normal.z, -_WorldSpaceCameraPos.z / 10, -mul(UNITY_MATRIX_V, float4(i.world, 1)).z / 20')),
        )
      ).center,
      bytes(1, 0.5, 0.25),
    );
  });

  it('with v up, and tangents along u', async () => {
    const vertex = 'o.extra = float4(v.tangent.x, cross(v.normal, v.tangent.xyz).y * v.tangent.w, -v.tangent.w, 0);';
    expectColor(
      (await draw(lab(showing('i.uv, i.screen.y / i.screen.w')))).at(0.5, 0.5),
      bytes(0.75, 0.75, 0.5 + UNIT / 400),
    );
    expectColor((await draw(lab(showing('i.extra.xyz * 0.6', { vertex })))).center, bytes(0.6, 0.6, 0.6));
  });

  it("with reversed depth between Unity's default planes, in either projection", async () => {
    const text = showing('i.pos.z * 10, LinearEyeDepth(i.pos.z) / 10, _ProjectionParams.y');
    expectColor((await draw(lab(text))).center, bytes(((0.3 / 5) * 9950) / 999.7, 0.5, 0.3));
    const flatView = await draw(
      lab(showing('(1 - i.pos.z) * 100, unity_OrthoParams.w, 0')),
      'projection="orthographic"',
    );
    expectColor(flatView.center, bytes(470 / 999.7, 1, 0));
  });

  it("on the scene's clock, which needs frames only if it is read", async () => {
    expectColor(
      (await draw(lab(showing('_Time.x, _Time.y / 10, _SinTime.w')), 'time="2"')).center,
      bytes(0.1, 0.2, Math.sin(2)),
    );
    await expectIdle(await mount(lab(GREEN)));
    expect((await mount(lab(showing('_Time.yyy')))).scene.animated).to.equal(true);
  });

  it('lit by the key light and the ambient light', async () => {
    const light = 'light-direction="0 3 4" light-color="#808080" ambient="#333"';
    const matt = surface('o.Albedo = float3(1, 0.5, 0);');
    const lit = 0.2 + 0.502 * 0.8;
    expectColor((await draw(lab(matt), light)).center, bytes(lit, lit / 2, 0));
    // In linear light the formula is that of our own `lambert`.
    const own = await draw('<effect-mesh shape="sphere" scale="2" shading="lambert"></effect-mesh>');
    expect(
      difference(own, await draw(lab(surface('o.Albedo = 1;'), 'shape="sphere" scale="2" color-space="linear"'))),
    ).to.equal(0);
  });

  it('with the environment for a cube map', async () => {
    const sky = paintedUrl(64, 32, (context) =>
      ['#c00', '#00c'].forEach((color, at) =>
        Object.assign(context, { fillStyle: color }).fillRect(0, at * 16, 64, 16),
      ),
    );
    const text = shaderOf(
      showing('texCUBE(_Cube, float3(0.1, i.local.y * 4, 0)).rgb', { head: 'samplerCUBE _Cube;' }),
      '_Cube ("", Cube) = "" {}',
    );
    for (const picture of [
      await draw(labWith(text), `environment="${sky}"`),
      await draw(labWith(text, `${PLANE} _Cube="${sky}"`)),
    ]) {
      expectColor(picture.at(0, 0.6), [204, 0, 0], 4);
      expectColor(picture.at(0, -0.6), [0, 0, 204], 4);
    }
  });

  it("and URP's library, in linear light", async () => {
    const text = shaderOf(
      `Tags { "RenderPipeline" = "UniversalPipeline" } Pass { Tags { "LightMode" = "UniversalForward" } HLSLPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
      TEXTURE2D(_BaseMap); SAMPLER(sampler_BaseMap);
      float4 vert(float4 position : POSITION) : SV_POSITION { return TransformObjectToHClip(position.xyz); }
      half4 frag() : SV_Target { return SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, float2(0.25, 0.75)) / 2; }
      ENDHLSL }`,
      '_BaseMap ("", 2D) = "white" {}',
    );
    expectColor((await draw(labWith(text, `${PLANE} texture="${quadrants()}"`))).center, bytes(toSrgb(0.5), 0, 0));
  });
});

describe('<shader-lab> on models', () => {
  /** The same outline as the model has with no shader, once through Unity's matrices. */
  async function expectSameOutline(attributes, scene = '') {
    // The vertex is moved too little to see, but enough that the program's own result is used.
    const nudged = pass('return float4(0, 1, 0, 1);', {
      vertex: 'v.vertex.xyz += normalize(mul((float3x3)unity_WorldToObject, float3(0, 0, 1))) * 1e-3;',
    });
    const plain = await draw(
      `<height-gradient ${attributes} up-color="lime" down-color="lime"></height-gradient>`,
      scene,
    );
    expect(plain.find(is(LIME)).count).to.be.above(1000);
    expect(difference(plain, await draw(lab(nudged, attributes), scene), 130)).to.be.below(10);
    expect(messages).to.deep.equal([]);
  }

  it('follows a skin', () => expectSameOutline(`${ROBOT} animation="Run"`, 'time="0.2"'));

  it('follows morph targets and GPU instances', async () => {
    const file = new Gltf();
    const primitive = {
      attributes: { POSITION: file.accessor(SQUARE.positions, 'VEC3') },
      indices: file.accessor(new Uint16Array(SQUARE.indices), 'SCALAR'),
      targets: [
        {
          POSITION: file.accessor(
            SQUARE.positions.map((value) => -value),
            'VEC3',
          ),
        },
      ],
    };
    const attributes = { TRANSLATION: file.accessor([-0.6, 0, 0, 0.6, 0.3, 0], 'VEC3') };
    const mesh = file.add('meshes', { primitives: [primitive], weights: [0.6] });
    file.json.scenes[0].nodes.push(
      file.add('nodes', { mesh, extensions: { EXT_mesh_gpu_instancing: { attributes } } }),
    );
    const src = `src="${dataUrl(file.glb())}"`;
    await expectSameOutline(src);
    const picture = await draw(lab(showing('i.local.x + 0.5, unity_ObjectToWorld._m13, -i.normal.z'), src));
    expectColor(picture.at(0.8, 0.3), bytes(0.7, 0.3, 1));
  });

  it('gives an STL flat normals and projected UVs', async () => {
    const facet = (...corners) =>
      `facet normal 0 0 0 outer loop ${corners.map((it) => `vertex ${it}`).join('\n')}\nendloop endfacet`;
    const stl = `solid a\n${facet('-1 -1 0', '1 -1 0', '1 1 0')}\n${facet('-1 -1 0', '1 1 0', '-1 1 -2')}\nendsolid`;
    const picture = await draw(lab(showing('-i.normal.z, i.uv'), `src="${dataUrl(stl, 'model/stl')}"`));
    expectColor(picture.at(0.5, -0.5), bytes(1, 0.75, 0.25));
  });

  it('moves vertices alike far from the origin, and in either projection', async () => {
    for (const projection of ['perspective', 'orthographic']) {
      const view = `camera-position="3000 0 5" camera-target="3000 0 0" projection="${projection}"`;
      const found = (await draw(lab(LIFTED, 'shape="plane" position="3000 0 0"'), view)).find(is(LIME));
      expect(found.top).to.be.closeTo(100 - UNIT, 1.5);
      expect(found.right).to.be.closeTo(100 + UNIT / 2, 1.5);
    }
  });

  it('draws nothing of a triangle whose corners are put at 0', async () => {
    const dropped = GREEN.replace('o.uv =', 'o.pos = 0; o.uv =');
    expect((await draw(lab(dropped, 'shape="sphere" position="0.3 0.2 0"'))).find().count).to.equal(0);
  });

  it('honours parts, and of two that are nested, the inner draws', async () => {
    const picture = await draw(lab(flat('1,0,0,1'), '', lab(GREEN, `${ROBOT} parts="Head"`)));
    const [head, rest] = [picture.find(is(LIME)), picture.find(is(RED))];
    expect(head.count).to.be.within(300, rest.count);
    expect(head.bottom).to.be.below(100);
  });

  it('is picked where the shader has put it, and not where it clips', async () => {
    const scene = await mount(lab(LIFTED, 'shape="plane"'));
    const at = (x, y) => pickAt(scene, 100 + x * UNIT, 100 - y * UNIT);
    expect((await at(0.25, 0.8)).position[1]).to.be.closeTo(0.8, 0.03);
    expect(await at(-0.25, 0.8)).to.equal(null);
    expect(await at(0.25, -0.3)).to.equal(null);
  });

  it('casts and receives the shadow of what the shader draws', async () => {
    const view = 'shading="pbr" shadows="self" light-direction="0 -1 1"';
    const wall = lab(surface('o.Albedo = 0.8;'), 'shape="plane" scale="3" position="0 0 -0.5"');
    const picture = await draw(wall + lab(LIFTED, 'shape="plane" position="0 -0.9 0"'), view);
    const [shaded, lit] = [0.25, -0.3].map((x) => picture.at(x, 0.3)[0]);
    expect(shaded).to.be.below(lit - 60);
  });
});

describe('<shader-lab> with other effects', () => {
  /** The picture with the shader inside the effect, and then with it around. */
  const nestings = (tag, attributes, passes, mesh, before = '') => [
    () => draw(`${before}<${tag} ${attributes}>${lab(passes, mesh)}</${tag}>`),
    () => draw(before + lab(passes, '', `<${tag} ${attributes} ${mesh}></${tag}>`)),
  ];

  it('is x-rayed and outlined where it draws', async () => {
    for (const drawn of nestings(
      'xray-view',
      'occlusion-color="red"',
      LIFTED,
      'shape="plane" position="-0.25 0 0"',
      LEFT_WALL,
    )) {
      const picture = await drawn();
      [BLUE, RED, LIME].forEach((color, at) => expectColor(picture.at([-0.5, -0.1, 0.15][at], 0.8), color));
    }
    for (const drawn of nestings('outline-view', 'outline-color="red" outline-width="9"', LIFTED, 'shape="plane"')) {
      const picture = await drawn();
      [WHITE, RED, LIME].forEach((color, at) => expectColor(picture.at([-0.3, -0.06, 0.2][at], 0.8), color));
    }
    expect(messages).to.deep.equal([]);
  });

  it('is cut, faded and styled', async () => {
    for (const drawn of nestings('section-cut', 'normal="0 0 1" offset="0" cap-color="red"', GREEN, 'shape="sphere"')) {
      expectColor((await drawn()).center, RED);
    }
    expectColor((await draw(backWall('blue') + lab(GREEN, `${PLANE} opacity="0.4"`))).center, bytes(0, 0.4, 0.6));
    const styled = await draw(lab(GREEN, ROBOT, '<part-style parts="Head" color="red" move="0.6 0 0"></part-style>'));
    expect(styled.find((r, g) => r > 140 && g < 10).left).to.be.above(100);
    expect(messages).to.deep.equal([]);
  });

  it('blooms by its Emission, or if it is unlit, by all its colour', async () => {
    const glowOf = async (passes) =>
      (await draw(`${backWall('black')}<bloom-view radius="30">${lab(passes, 'shape="plane"')}</bloom-view>`)).at(
        0.56,
        0,
      );
    expect((await glowOf(GREEN))[1]).to.be.above(40);
    const [red, green] = await glowOf(surface('o.Albedo = float3(0, 1, 0); o.Emission = float3(1, 0, 0);'));
    expect(red).to.be.above(40);
    expect(green).to.equal(0);
  });
});

describe('<shader-lab> beside the built-in elements', () => {
  const BALL = 'shape="sphere" scale="2"';
  const expectSame = async (own, text, scene) =>
    expect(difference(await draw(own, scene), await draw(text, scene))).to.equal(0);

  it('draws <xray-view>', () =>
    expectSame(
      `${LEFT_WALL}<xray-view ${BALL} color="lime" occlusion-color="red"></xray-view>`,
      LEFT_WALL + lab(flat('1,0,0,1', 'ZTest Greater ZWrite Off') + GREEN, BALL),
    ));

  it('draws <depth-fade-mesh>', () =>
    expectSame(
      `<depth-fade-mesh ${BALL} mode="distance" darken fade-slope="1" fade-offset="-4"></depth-fade-mesh>`,
      lab(
        TRANSPARENT +
          pass('return 1 - saturate(distance(i.world, _WorldSpaceCameraPos) - 4);', {
            state: 'Blend SrcAlpha OneMinusSrcAlpha',
          }),
        BALL,
      ),
    ));

  it('draws <height-gradient>', () =>
    expectSame(
      `<height-gradient ${BALL} space="object" radius="0.25"></height-gradient>`,
      lab(showing('lerp(float3(0, 1, 0), float3(1, 0, 0), saturate(i.local.y * 2 + 0.5))'), BALL),
    ));

  it('draws <rim-hover>', () =>
    expectSame(
      `<rim-hover ${BALL} color="black" rim-color="red" rim-power="2" active></rim-hover>`,
      lab(
        showing('pow(1 - saturate(dot(normalize(i.normal), normalize(_WorldSpaceCameraPos - i.world))), 2), 0, 0'),
        BALL,
      ),
    ));

  it('draws <lava-scroll>', async () => {
    const soft = paintedUrl(64, 64, (context) => {
      for (let at = 0; at < 64 * 64; at++) {
        const wave = (step) => 128 + 60 * Math.sin((step * Math.PI) / 32);
        Object.assign(context, { fillStyle: `rgb(${wave(at % 64)} ${wave(at >> 6)} 0)` }).fillRect(
          at % 64,
          at >> 6,
          1,
          1,
        );
      }
    });
    const text = showing('tex2D(_MainTex, i.uv + float2(2, 3) * _Time.x).rgb', { head: 'sampler2D _MainTex;' });
    await expectSame(
      `<lava-scroll ${PLANE} texture="${soft}" speed-x="2" speed-y="3"></lava-scroll>`,
      lab(text, `${PLANE} texture="${soft}"`),
      'time="3"',
    );
  });
});

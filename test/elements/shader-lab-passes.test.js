import { expect } from '@open-wc/testing';
import { draw, expectColor, messages, mount, readPicture, UNIT } from '../helpers.js';
import { backWall, bytes, flat, lab, labWith, pass, PLANE, shaderOf, TRANSPARENT } from './lab-support.js';
import { BLUE, LEFT_WALL, LIME, pickAt, RED, WHITE } from './support.js';

const [SOURCE, ALPHA, UNDER] = [[0.8, 0.4, 0.2], 0.25, [0.2, 0.4, 0.6]];
const BLENDS = {
  Off: (s) => s,
  'SrcAlpha OneMinusSrcAlpha': (s, d) => s * ALPHA + d * (1 - ALPHA),
  'One OneMinusSrcAlpha': (s, d) => s + d * (1 - ALPHA),
  'One One': (s, d) => s + d,
  'SrcAlpha One, Zero Zero': (s, d) => s * ALPHA + d,
  'OneMinusDstColor One': (s, d) => s * (1 - d) + d,
  'DstColor Zero': (s, d) => s * d,
  'DstColor SrcColor': (s, d) => 2 * s * d,
  'One One BlendOp RevSub': (s, d) => Math.max(d - s, 0),
  'One One BlendOp Min': Math.min,
  'Off ColorMask RB': (s, d, at) => (at === 1 ? d : s),
};

describe('<shader-lab> passes', () => {
  it('blend by the formula, and leave what was opaque opaque', async () => {
    const scene = await mount('');
    for (const [blend, formula] of Object.entries(BLENDS)) {
      scene.innerHTML = backWall('#369') + lab(flat([...SOURCE, ALPHA], `Blend ${blend}`));
      const expected = SOURCE.map((source, at) =>
        Math.min(formula(source, UNDER[at], ...(formula.length > 2 ? [at] : [])), 1),
      );
      expectColor((await readPicture(await scene.toBlob(), 'magenta')).center, bytes(...expected));
    }
    expect(messages).to.deep.equal([]);
  });

  it('blend with the bare page as with a wall of its colour', async () => {
    document.body.style.background = '#369';
    const scene = await mount('');
    for (const blend of ['Off', 'SrcAlpha OneMinusSrcAlpha', 'DstColor Zero', 'One One BlendOp RevSub']) {
      scene.innerHTML = lab(flat([...SOURCE, ALPHA], `Blend ${blend}`));
      const expected = SOURCE.map((source, at) => BLENDS[blend](source, UNDER[at]));
      expectColor((await readPicture(await scene.toBlob(), '#369')).center, bytes(...expected));
    }
    scene.innerHTML = lab(flat([...SOURCE, 0], 'Blend One One'));
    expectColor((await readPicture(await scene.toBlob(), 'black')).center, bytes(...SOURCE));
  });

  it('run in order, each with its own depth test, and can be shown alone', async () => {
    const passes =
      flat('1,0,0,1', 'Name "Hidden" ZTest Greater ZWrite Off') +
      flat('0,1,0,1') +
      flat('0,0,0,1', 'Tags { "LightMode" = "ForwardAdd" }');
    const both = await draw(LEFT_WALL + lab(passes));
    expectColor(both.at(-0.5, 0), RED);
    expectColor(both.at(0.5, 0), LIME);
    expectColor((await draw(LEFT_WALL + lab(passes, `${PLANE} show-pass="hidden"`))).at(0.5, 0), WHITE);
    expectColor((await draw(LEFT_WALL + lab(passes, `${PLANE} show-pass="2"`))).at(-0.5, 0), BLUE);
    expect(messages).to.deep.equal([]);
  });

  it('draw after what is solid from the Transparent queue up, and else in element order', async () => {
    const glass = (tags) =>
      lab(tags + flat('1,0,0,0.5', 'Blend SrcAlpha OneMinusSrcAlpha ZWrite Off')) + backWall('blue');
    expectColor((await draw(glass(TRANSPARENT))).center, bytes(0.5, 0, 0.5));
    expectColor((await draw(glass(''))).center, BLUE);
  });

  it('take an Offset', async () => {
    const decal = (state) => lab(flat('1,0,0,1', state)) + `<effect-mesh ${PLANE} color="blue"></effect-mesh>`;
    expectColor((await draw(decal(''))).center, BLUE);
    expectColor((await draw(decal('Offset -1, -1'))).center, RED);
  });

  it('carry the stencil over from one element to the next, for the pointer too', async () => {
    const mask = lab(
      flat('0,0,0,0', 'ColorMask 0 ZWrite Off Stencil { Ref 6 WriteMask 2 Pass Replace }'),
      'shape="plane"',
    );
    const scene = await mount(
      mask + lab(flat('1,0,0,1', 'Stencil { Ref 2 Comp Equal }'), `id="seen" ${PLANE} position="0.9 0 -0.1"`),
    );
    const picture = await readPicture(await scene.toBlob());
    expectColor(picture.at(0.3, 0), RED);
    expectColor(picture.at(0.8, 0), WHITE);
    expectColor(picture.at(-0.3, 0), WHITE);
    expect((await pickAt(scene, 100 + 0.3 * UNIT, 100)).element.id).to.equal('seen');
    expect(await pickAt(scene, 100 + 0.8 * UNIT, 100)).to.equal(null);
    expect(await pickAt(scene, 100 - 0.3 * UNIT, 100)).to.equal(null);
  });

  it('grab what has been drawn, the right way up', async () => {
    const head = 'sampler2D _Behind;';
    const invert = pass('return 1 - tex2Dproj(_Behind, i.extra);', {
      head,
      vertex: 'o.extra = ComputeGrabScreenPos(UnityObjectToClipPos(v.vertex));',
    });
    const top = '<effect-mesh shape="plane" color="red" scale="2" position="0 1 -1"></effect-mesh>';
    const picture = await draw(lab(`${TRANSPARENT} GrabPass { "_Behind" } ${invert}`) + top);
    expectColor(picture.at(0, 0.5), [0, 255, 255]);
    expectColor(picture.at(0, -0.5), [0, 0, 0]);
  });

  it('read the depth and the normals of what is solid, wherever it is written', async () => {
    const head = 'sampler2D _CameraDepthTexture, _CameraDepthNormalsTexture;';
    const body = `float depth; float3 normal;
      DecodeDepthNormal(tex2Dproj(_CameraDepthNormalsTexture, i.screen), depth, normal);
      float gap = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, i.screen)) - i.screen.w;
      return float4(gap / 2, normal.x, depth * _ProjectionParams.z / 10, 1);`;
    const wall = '<effect-mesh shape="plane" position="0 0 -1" rotation="0 30 0"></effect-mesh>';
    const picture = await draw(lab(TRANSPARENT + pass(body, { head })) + wall);
    expectColor(picture.center, bytes(0.5, 0.5, 0.6), 3);
    expect(picture.at(0.9, 0)[0], 'the far plane').to.equal(255);
  });

  it('with screen, work on what has been drawn, one after another', async () => {
    const imagePass = (body) => `Pass { CGPROGRAM
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityCG.cginc"
      sampler2D _MainTex; float4 _MainTex_TexelSize; float _Shift;
      float4 frag(v2f_img i) : SV_Target { ${body} }
      ENDCG }`;
    const passes =
      imagePass('return tex2D(_MainTex, i.uv - float2(0, _Shift * _MainTex_TexelSize.y));') +
      imagePass('return tex2D(_MainTex, i.uv).gbra;');
    const text = shaderOf(
      `Cull Off ZWrite Off ZTest Always ${passes}`,
      '_MainTex ("", 2D) = "white" {} _Shift ("", Float) = 0',
    );
    const picture = await draw(
      `<effect-mesh shape="plane" color="red"></effect-mesh>${labWith(text, `screen shift="${UNIT / 2}"`)}`,
    );
    expectColor(picture.at(0, 0.8), BLUE);
    expectColor(picture.at(0, -0.3), WHITE);
    expect(messages).to.deep.equal([]);
  });

  it("with screen, run URP's full-screen triangle the right way up", async () => {
    const passes = `Pass { ZTest Always Cull Off HLSLPROGRAM
      #pragma vertex Vert
      #pragma fragment frag
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
      #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
      half4 frag(Varyings i) : SV_Target {
        return half4(SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, i.texcoord).bg, step(0.5, i.texcoord.y), 1);
      }
      ENDHLSL }`;
    const picture = await draw(
      `<effect-mesh shape="plane" color="lime" position="0 0.6 0"></effect-mesh>${lab(passes, 'screen')}`,
    );
    expectColor(picture.at(0, 0.6), [0, 255, 255]);
    expectColor(picture.at(0, -0.6), [255, 255, 0]);
  });

  it('see their own scene, wherever that lies in the canvas that scenes share', async () => {
    const head = 'sampler2D _GrabTexture, _CameraDepthTexture;';
    const body = `float2 uv = i.pos.xy / _ScreenParams.xy;
      return float4(tex2D(_GrabTexture, uv).r, uv.x, LinearEyeDepth(tex2D(_CameraDepthTexture, uv).r) / 10, 1);`;
    const contentOf = (color) => backWall(color) + lab(`${TRANSPARENT} GrabPass {} ${pass(body, { head })}`);
    const scenes = [await mount(contentOf('#300')), await mount(contentOf('#c00'))];
    for (const scene of scenes) scene.lightColor = 'gray';
    await Promise.all(scenes.map((scene) => scene.settled()));
    for (const [at, scene] of scenes.entries()) {
      const canvas = scene.shadowRoot.querySelector('canvas');
      const shown = await readPicture(await new Promise((resolve) => canvas.toBlob(resolve)));
      expectColor(shown.center, bytes([0.2, 0.8][at], 0.5, 0.6));
    }
  });

  it('write the depth that they return', async () => {
    // The left half is put behind the wall.
    const text = pass(
      'depth = UnityObjectToClipPos(float4(0, 0, i.local.x < 0 ? 0.6 : 0.4, 1)).z / (i.local.x < 0 ? 6.2 : 5.8); return float4(1, 0, 0, 1);',
    );
    const picture = await draw(
      backWall('blue') + lab(text.replace('frag(v2f i)', 'frag(v2f i, out float depth : SV_Depth)')),
    );
    expectColor(picture.at(-0.5, 0), BLUE);
    expectColor(picture.at(0.5, 0), RED);
  });

  it('test the stencil of each face by itself, and find none that an x-ray has left', async () => {
    const state = 'Cull Off Stencil { Ref 0 CompFront Equal CompBack NotEqual }';
    const xray =
      '<xray-view occlusion-color="#0008"><effect-mesh shape="torus" scale="3" position="0 0 -3"></effect-mesh></xray-view>';
    const planes = lab(
      flat('1,0,0,1', state),
      '',
      '<effect-mesh shape="plane" position="-0.6 0 0"></effect-mesh><effect-mesh shape="plane" position="0.6 0 0" rotation="0 180 0"></effect-mesh>',
    );
    const picture = await draw(backWall('blue') + xray + planes);
    expectColor(picture.at(-0.6, 0), RED);
    expect(picture.at(0.6, 0)[0]).to.equal(0);
  });

  it('with AlphaToMask, keep what is opaque', async () => {
    const picture = await draw(
      backWall('blue') + lab(pass('return float4(1, 0, 0, i.local.x > 0);', { state: 'AlphaToMask On' })),
    );
    expectColor(picture.at(-0.5, 0), BLUE);
    expectColor(picture.at(0.5, 0), RED);
  });

  it('with no program, combine textures and light as the fixed-function pipeline did', async () => {
    const passes = `Pass { Material { Diffuse (1, 0.5, 0, 1) Emission (0, 0, 0.1, 0) } Lighting On
      SetTexture [_MainTex] { constantColor (0.5, 1, 1, 1) combine constant * primary double } }`;
    const picture = await draw(lab(passes), 'light-direction="0 0 1" light-color="white" ambient="black"');
    expectColor(picture.center, bytes(0.5, 0.5, 0.2));
    expectColor((await draw(lab(flat('1,0,0,0.4', 'AlphaTest Greater 0.5')))).center, WHITE);
  });

  it('come from the first SubShader that can run, with a warning about those before it', async () => {
    const text = `Shader "A" { SubShader { ${pass('return 0;', { head: '#pragma hull patch' })} } SubShader { ${flat('0,0,1,1')} } }`;
    expectColor((await draw(labWith(text))).center, BLUE);
    expect(messages).to.have.length(1);
    expect(messages[0]).to.match(/at line 6: .*draws instead/);
  });
});

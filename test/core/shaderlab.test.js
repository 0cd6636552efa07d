import { expect } from '@open-wc/testing';
import { ShaderError } from '../../src/shaderlab/error.ts';
import { compile, withFallback } from '../../src/shaderlab/lab/compile.ts';
import { includesOf, parseShaderLab } from '../../src/shaderlab/lab/parse.ts';
import { keywordOf } from '../../src/shaderlab/lab/properties.ts';
import { loadLibrary } from '../../src/shaderlab/library/files.ts';
import { seeded } from '../load/support.js';

const parse = (text) => parseShaderLab({ text, file: 'a.shader', line: 1 })[0];
before(() => Promise.all([loadLibrary('scriptable'), loadLibrary('readyMade')]));

const compiled = (subShader, options) => compile(parse(`Shader "A" { SubShader { ${subShader} } }`), options);
const stateOf = (commands, options) => compiled(`Pass { ${commands} }`, options).passes[0].state;

function errorOf(action) {
  try {
    action();
  } catch (error) {
    expect(error, error.stack).to.be.instanceOf(ShaderError);
    return `${error.line}: ${error.message}`;
  }
  return undefined;
}

const SAMPLE = `Shader "Sample/All" {
  Properties {
    [Header(A heading)] [Space(10)] [HDR] _Color ("Colour", Color) = (1, .5, 0)
    [Enum(Low, 1, High, -2.5)] _Level ("Level", Float) = 1
    [MaterialToggle] PixelSnap ("Snap", Int) = 0
    _Power ("Power", Range(-1, 1e1)) = 2.5f
    _MainTex ("Texture", 2D) = "White" { TexGen SphereMap }
  }
  Category {
    Tags { "Queue" = "Transparent-1" }
    Blend SrcAlpha One
    SubShader {
      LOD 100
      Fog { Mode Off }
      GrabPass { "_Behind" }
      Pass {
        Name "BODY"
        Cull [_Level]
        Offset -1, -2
        Stencil { Ref 3 Comp GEqual PassBack IncrWrap }
        Material { Diffuse [_Color] }
        Lighting On
        SetTexture [_MainTex] { constantColor (1, 1, 1, 1) combine texture * primary double, one - constant alpha }
      }
    }
  }
  Fallback "Diffuse"
  CustomEditor "Mine"
}`;

describe('ShaderLab', () => {
  it('has properties with their types, defaults and drawers', () => {
    const [color, level, snap, power, texture] = parse(SAMPLE).properties;
    expect(color).to.deep.include({ name: '_Color', label: 'Colour', type: 'color', value: [1, 0.5, 0, 1] });
    expect(color.drawers.get('header')).to.deep.equal(['A heading']);
    expect(level.options.flat()).to.deep.equal(['Low', 1, 'High', -2.5]);
    expect([0, 1].map((value) => keywordOf(snap, value))).to.deep.equal([undefined, 'PIXELSNAP_ON']);
    expect(power).to.deep.include({ range: [-1, 10], value: [2.5] });
    expect(texture).to.deep.include({ type: '2D', value: 'white' });
  });

  it('gives a pass the state and the tags of the blocks around it', () => {
    const { queue, passes } = compile(parse(SAMPLE));
    expect(queue).to.equal(2999);
    expect(passes[0]).to.deep.include({ name: 'BODY', grabs: ['_Behind'] });
    const { cull, offset, blend, stencil } = passes[0].state;
    expect([cull, offset, blend.destination]).to.deep.equal(['Front', [-1, -2], 'One']);
    expect([stencil.ref, stencil.front.pass, stencil.back.pass]).to.deep.equal([3, 'Keep', 'IncrementWrap']);
    expect(stencil.back.comparison).to.equal('GreaterEqual');
  });

  it("reads state from properties by Unity's numbers", () => {
    const numbers = { _Source: 5, _Destination: 10, _Test: 8, _Write: 0, _Mask: 10, _Operation: 5 };
    const options = { numberOf: (name) => numbers[name] };
    const state = stateOf('Blend [_Source] [_Destination] ZTest [_Test] ZWrite [_Write] ColorMask [_Mask]', options);
    expect(state).to.deep.include({ depthTest: 'Always', depthWrite: false, colorMask: [true, false, true] });
    expect(state.blend).to.deep.equal({ source: 'SrcAlpha', destination: 'OneMinusSrcAlpha', operation: 'Add' });
    expect(errorOf(() => stateOf('BlendOp [_Operation]', options))).to.match(/^1: 5 is not supported/);
    expect(stateOf('Blend 1 One One ColorMask 0 1').blend, 'another render target').to.equal(undefined);
  });

  it('runs the passes of a forward renderer', () => {
    const modes = ['ShadowCaster', 'Vertex', 'ForwardBase', 'ForwardAdd', 'Always', 'Meta', 'Custom'];
    const { passes, warnings } = compiled(
      modes.map((it) => `Pass { Name "${it}" Tags { "LightMode" = "${it}" } }`).join('\n'),
    );
    expect(passes.map(({ name }) => name)).to.deep.equal(['ForwardBase', 'Always']);
    expect(warnings.map(({ line }) => line)).to.deep.equal([7]);
    expect(compiled('Pass { Tags { "LightMode" = "CustomLit" } }').passes).to.have.length(1);
  });

  it('has all its passes in linear light if it is for URP', () => {
    const program = `HLSLPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
      float4 vert() : SV_POSITION { return 0; }
      float4 frag() : SV_Target { return 0; }
      ENDHLSL`;
    const spacesOf = (...given) => compiled(...given).passes.map(({ program }) => program.colorSpace);
    expect(spacesOf(`Pass {} Pass { ${program} }`)).to.deep.equal(['linear', 'linear']);
    expect(spacesOf('Tags { "RenderPipeline" = "UniversalPipeline" } Pass {}')).to.deep.equal(['linear']);
    expect(spacesOf(`Pass { ${program} }`, { colorSpace: 'gamma' })).to.deep.equal(['gamma']);
  });

  it("falls back on Unity's own shaders when it has no SubShader", () => {
    for (const name of [
      'Diffuse',
      'Standard',
      'Legacy Shaders/Transparent/Cutout/Bumped Specular',
      'Unlit/Texture',
      'Reflective/Bumped Unlit',
      'Reflective/Diffuse',
      'Universal Render Pipeline/Lit',
    ]) {
      expect(compile(withFallback(parse(`Shader "A" { Fallback "${name}" }`))).passes).to.have.length(1);
    }
    expect(compile(withFallback(parse('Shader "A" { Fallback Off }'))).warnings[0].message).to.match(/no SubShader/);
    expect(compiled('UsePass "Universal Render Pipeline/Unlit/Unlit"').passes).to.have.length(1);
  });

  it('ends a program at its keyword, but not in a comment, and keeps its line', () => {
    const shader = parse(
      'Shader "A" {\r\nCGINCLUDE // ENDCG\r\n/* ENDCG */ int a;\rENDCG SubShader {\nPass {\nCGPROGRAM }} ENDCG } } }',
    );
    const [pass] = shader.subShaders[0].passes;
    expect(includesOf(pass)[0]).to.include({ line: 2, text: ' // ENDCG\n/* ENDCG */ int a;\n' });
    expect(pass.program).to.include({ line: 6, text: ' }} ' });
  });

  it('refuses what is wrong or too much, at its line', () => {
    const refusals = {
      'void color() {}': /^1: .*starts with Shader/,
      'Shader "A" {\nSubShader {\nPass {': /^3: .*never closed/,
      'Shader "A" { SubShader { Pass {\nCGPROGRAM } } }': /^2: CGPROGRAM has no ENDCG/,
      'Shader "A" { SubShader { Pass {\nBlendOp Overlay } } }': /^2: .*"Overlay"/,
      'Shader "A" { SubShader { Pass {\nGLSLPROGRAM ENDGLSL } } }': /^2: GLSLPROGRAM/,
      'Shader "A" { SubShader {\nUsePass "B/C" } }': /^2: .*"B"/,
      [`Shader "A" { ${'Category {'.repeat(50_000)}`]: /may have 256/,
      [' '.repeat(1_000_001)]: /1,000,000 characters/,
    };
    for (const [text, pattern] of Object.entries(refusals))
      expect(errorOf(() => compile(parse(text)))).to.match(pattern);
    const circular = parse('Shader "A" { SubShader { UsePass "A/FORWARD" } }');
    expect(errorOf(() => compile(circular, { findShader: () => circular }))).to.be.a('string');
  });

  it('means the same in any letter case, and with any space or comment between its words', () => {
    const random = seeded(1);
    const oneOf = (options) => options[Math.floor(random() * options.length)];
    const statesOf = (text) => compile(parse(text)).passes.map(({ state }) => state);
    for (let round = 0; round < 20; round++) {
      const text = SAMPLE.replace(/"[^"]*"|\s+|\w+/g, (token) => {
        if (/^\s/.test(token)) return oneOf([' ', '\r\n', '\t', '\u00a0', ' /* } */ ', ' // "\n']);
        return /^[a-z]/i.test(token) ? oneOf([token, token.toUpperCase(), token.toLowerCase()]) : token;
      });
      expect(statesOf(`\ufeff${text}`)).to.deep.equal(statesOf(SAMPLE));
    }
  });

  it('compiles a damaged file, or refuses it at one of its lines', () => {
    const random = seeded(2);
    const tokens = SAMPLE.match(/"[^"]*"|\n|[\w.]+|\S/g);
    const junk = [...tokens, 'constructor', '__proto__', 'CGPROGRAM', 'ENDCG', '/*', '"', '1e999', 'UsePass'];
    let refused = 0;
    for (let round = 0; round < 600; round++) {
      const damaged = [...tokens];
      for (let edits = 1 + random() * 2; edits >= 1; edits--) {
        const inserted = random() < 0.6 ? [junk[Math.floor(random() * junk.length)]] : [];
        damaged.splice(random() * damaged.length, Math.floor(random() * 3), ...inserted);
      }
      const text = damaged.join(' ');
      const error = errorOf(() => compile(withFallback(parse(text))));
      if (error) expect(parseInt(error), `${error}\n${text}`).to.be.within(1, text.split('\n').length);
      refused += +!!error;
    }
    expect(refused).to.be.within(300, 599);
  });
});

// What a Unity shader costs beside the same effect in GLSL: in each frame, and from new text to its picture.
import { frameCosts, inStates, wrap } from './states.mjs';

const GLSL = 'shader-effect';
const LAB = 'shader-lab';
/** Each takes four lines. */
const SIZES = { small: 1, '200-line': 47 };

let texts = 0;

/** An unlit pattern of this many layers. No two texts are alike, so that nothing is found in a cache. */
function shaderOf(tag, layers) {
  const [vec3, fract] = tag === LAB ? ['float3', 'frac'] : ['vec3', 'fract'];
  const indices = Array.from({ length: layers }, (_, at) => at + 1);
  const functions = indices.map(
    (at) => `${vec3} layer${at}(${vec3} n) {
      ${vec3} wave = sin(n.yzx * ${at}.5 + ${++texts}.0);
      return ${fract}(wave * 0.5 + 0.5) / ${layers}.0;
    }`,
  );
  const sum = indices.map((at) => `layer${at}(n)`).join(' + ');
  if (tag === GLSL)
    return `${functions.join('\n')}\nvoid color(inout Surface s) { vec3 n = s.normal; s.color = ${sum}; }`;
  return `Shader "Layers" { SubShader { Pass { CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include "UnityCG.cginc"
    ${functions.join('\n')}
    struct v2f { float4 position : SV_POSITION; float3 normal : TEXCOORD0; };
    v2f vert(appdata_base v) { v2f o = { UnityObjectToClipPos(v.vertex), UnityObjectToWorldNormal(v.normal) }; return o; }
    float4 frag(v2f i) : SV_Target { float3 n = normalize(i.normal); return float4(${sum}, 1); }
    ENDCG } } }`;
}

export async function shaderLab(bench) {
  const model = bench.lab.given ?? '/models/engine.glb';
  for (const [size, layers] of Object.entries(SIZES)) {
    const sample = async (tab, tag) => {
      const around = wrap(`<script type="x-shader">${shaderOf(tag, layers)}</script>`, `${tag} shading="unlit"`);
      const markup = await tab.ask('watch', 'enter', { around }, 'markup');
      const costs = await frameCosts(bench, tab);
      // The first edit also fetches the editor.
      await tab.ask('watch', 'edit', tag, shaderOf(tag, layers));
      const edit = await tab.ask('watch', 'edit', tag, shaderOf(tag, layers));
      return { markup: markup.time, edit: edit.time, ...costs };
    };
    const cases = { [LAB]: ['ours', LAB], [GLSL]: ['ours', GLSL] };
    const { main, gpu, markup, edit } = await inStates(bench, { model }, cases, sample);
    bench.line(`a ${size} shader: main thread per frame`, 'ms', main);
    bench.line('… GPU time', 'ms', gpu);
    bench.line('… from markup, until settled', 'ms', markup);
    bench.line('… through the editor, until settled', 'ms', edit);
  }
}

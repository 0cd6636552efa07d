// The commonest of the shaders that come with Unity, for `Fallback` and `UsePass`. Their names say what they do.

const LEGACY =
  /^(legacy shaders\/|mobile\/)?(reflective\/|transparent\/(cutout\/)?)?(bumped )?(diffuse|specular|vertexlit|unlit)$/;
const OTHERS = /^(standard|unlit\/(color|texture|transparent)|universal render pipeline\/(lit|simple lit|unlit))$/;

function bodyOf(name: string): string {
  const when = (word: string, text: string, otherwise = '') => (RegExp(word).test(name) ? text : otherwise);
  const [map, color] = ['Map', 'Color'].map((it, at) => when('^universal', `_Base${it}`, at ? '_Color' : '_MainTex'));
  const smoothness = when('^universal', '_Smoothness', '_Glossiness');
  const physical = '^standard|pipeline/lit';
  const isFaded = /transparent(?!\/cutout)/.test(name);
  return `Properties {
      ${color}("Color", Color) = (1, 1, 1, 1) ${map}("Texture", 2D) = "white" {}
      ${when('bumped', '_BumpMap("Normal map", 2D) = "bump" {}')}
      ${when('specular', '_SpecColor("Specular", Color) = (.5, .5, .5, 1) _Shininess("Shininess", Range(.03, 1)) = .08')}
      ${when(physical, `${smoothness}("Smoothness", Range(0, 1)) = .5 _Metallic("Metallic", Range(0, 1)) = 0`)}
      ${when('reflective', '_ReflectColor("Reflection", Color) = (1, 1, 1, .5) _Cube("Cube map", Cube) = "" {}')}
      ${when('cutout', '_Cutoff("Alpha cutoff", Range(0, 1)) = .5')} }
    SubShader {
      Tags { ${isFaded ? '"Queue" = "Transparent"' : ''} ${when('^universal', '"RenderPipeline" = "UniversalPipeline"')} }
      CGPROGRAM
      #pragma surface surf ${when(physical, 'Standard', when('specular', 'BlinnPhong', 'Lambert'))} ${isFaded ? 'alpha:fade' : when('cutout', 'alphatest:_Cutoff')}
      sampler2D ${map}, _BumpMap; samplerCUBE _Cube; float4 ${color}, _ReflectColor; float _Shininess, ${smoothness}, _Metallic;
      struct Input { float2 uv${map}; ${when('reflective', 'float3 worldRefl; INTERNAL_DATA')} };
      void surf(Input i, inout SurfaceOutput${when(physical, 'Standard')} o) {
        float4 texel = ${when('unlit/color', '1', `tex2D(${map}, i.uv${map})`)};
        o.${when('unlit', 'Emission', 'Albedo')} = texel.rgb * ${color}.rgb;
        o.Alpha = texel.a * ${color}.a;
        ${when('bumped', `o.Normal = UnpackNormal(tex2D(_BumpMap, i.uv${map}));`)}
        ${when('specular', 'o.Gloss = texel.a; o.Specular = _Shininess;')}
        ${when(physical, `o.Smoothness = ${smoothness}; o.Metallic = _Metallic;`)}
        ${when('reflective', `o.Emission = texCUBE(_Cube, ${when('bumped', 'WorldReflectionVector(i, o.Normal)', 'i.worldRefl')}).rgb * texel.a * _ReflectColor.rgb;`)}
      }
      ENDCG }`;
}

/** The text of one of Unity's own shaders. It has one pass. */
export function builtInShader(name: string): string | undefined {
  const lower = name.toLowerCase();
  return LEGACY.test(lower) || OTHERS.test(lower) ? `Shader "${name}" { ${bodyOf(lower)} }` : undefined;
}

// The commonest of the shaders that come with Unity, for `Fallback` and `UsePass`.

const TEXTURE = '_MainTex("Texture", 2D) = "white" {}';
const COLOR = '_Color("Color", Color) = (1, 1, 1, 1)';

function surface(name: string): string {
  const [isBumped, isSpecular, isStandard] = [/bumped/, /specular/, /standard/].map((word) => word.test(name));
  const alpha = /cutout/.test(name) ? 'alphatest:_Cutoff' : /transparent/.test(name) ? 'alpha:fade' : '';
  return `Properties { ${COLOR} ${TEXTURE}
      ${isBumped ? '_BumpMap("Normal map", 2D) = "bump" {}' : ''}
      ${isSpecular ? '_SpecColor("Specular", Color) = (0.5, 0.5, 0.5, 1) _Shininess("Shininess", Range(0.03, 1)) = 0.08' : ''}
      ${isStandard ? '_Glossiness("Smoothness", Range(0, 1)) = 0.5 _Metallic("Metallic", Range(0, 1)) = 0' : ''}
      ${/cutout/.test(name) ? '_Cutoff("Alpha cutoff", Range(0, 1)) = 0.5' : ''} }
    SubShader { Tags { "Queue" = "${alpha === 'alpha:fade' ? 'Transparent' : 'Geometry'}" } CGPROGRAM
      #pragma surface surf ${isStandard ? 'Standard' : isSpecular ? 'BlinnPhong' : 'Lambert'} ${alpha}
      sampler2D _MainTex, _BumpMap; float4 _Color; float _Shininess, _Glossiness, _Metallic;
      struct Input { float2 uv_MainTex; };
      void surf(Input i, inout SurfaceOutput${isStandard ? 'Standard' : ''} o) {
        float4 texel = tex2D(_MainTex, i.uv_MainTex);
        o.Albedo = texel.rgb * _Color.rgb;
        o.Alpha = texel.a * _Color.a;
        ${isBumped ? 'o.Normal = UnpackNormal(tex2D(_BumpMap, i.uv_MainTex));' : ''}
        ${isSpecular ? 'o.Gloss = texel.a; o.Specular = _Shininess;' : ''}
        ${isStandard ? 'o.Smoothness = _Glossiness; o.Metallic = _Metallic;' : ''}
      }
    ENDCG }`;
}

function bodyOf(name: string): string | undefined {
  if (name === 'unlit/color') return `Properties { ${COLOR} } SubShader { Pass { Color [_Color] } }`;
  if (name === 'unlit/texture') {
    return `Properties { ${TEXTURE} } SubShader { Pass { SetTexture [_MainTex] { combine texture } } }`;
  }
  const isLit =
    /^(standard|(legacy shaders\/|mobile\/)?(transparent\/(cutout\/)?)?(bumped )?(diffuse|specular|vertexlit))$/;
  return isLit.test(name) ? surface(name) : undefined;
}

/** The text of one of Unity's own shaders. */
export function builtInShader(name: string): string | undefined {
  const body = bodyOf(name.toLowerCase());
  return body && `Shader "${name}" { ${body} }`;
}

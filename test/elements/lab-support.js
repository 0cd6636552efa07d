// Small ShaderLab shaders for the tests of <shader-lab>.

/** A pass whose fragment function has this body. `i` has the object's and the world's positions, the UVs and more. */
export const pass = (body, { state = '', head = '', vertex = '' } = {}) => `Pass { ${state}
  CGPROGRAM
  #pragma vertex vert
  #pragma fragment frag
  #include "UnityCG.cginc"
  ${head}
  struct v2f {
    float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 local : TEXCOORD1; float3 world : TEXCOORD2;
    float3 normal : TEXCOORD3; float4 screen : TEXCOORD4; float4 extra : TEXCOORD5;
  };
  v2f vert(appdata_full v) {
    v2f o;
    o.extra = 0;
    ${vertex}
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord;
    o.local = v.vertex;
    o.world = mul(unity_ObjectToWorld, v.vertex);
    o.normal = UnityObjectToWorldNormal(v.normal);
    o.screen = ComputeScreenPos(o.pos);
    return o;
  }
  float4 frag(v2f i) : SV_Target { ${body} }
  ENDCG
}`;

export const shaderOf = (passes, properties = '', name = 'Test') =>
  `Shader "${name}" { Properties { ${properties} } SubShader { ${passes} } }`;

/** A pass of one colour, with no program. */
export const flat = (color, state = '') => `Pass { ${state} Color (${color}) }`;

export const TRANSPARENT = 'Tags { "Queue" = "Transparent" }';
export const PLANE = 'shape="plane" scale="2"';

export const labWith = (text, attributes = PLANE, content = '') =>
  `<shader-lab ${attributes}><script type="x-shader">${text}</script>${content}</shader-lab>`;

export const lab = (passes, attributes, content) => labWith(shaderOf(passes), attributes, content);

export const backWall = (color) =>
  `<effect-mesh shape="plane" color="${color}" scale="4" position="0 0 -1"></effect-mesh>`;

export const bytes = (...channels) => channels.map((value) => value * 255);
export const toSrgb = (value) => 1.055 * value ** (1 / 2.4) - 0.055;
export const toLinear = (value) => ((value + 0.055) / 1.055) ** 2.4;

export const surface = (body, { options = 'Lambert', input = 'float2 uv_MainTex;', head = '' } = {}) => `
  CGPROGRAM
  #pragma surface surf ${options}
  ${head}
  struct Input { ${input} };
  void surf(Input i, inout SurfaceOutput o) { ${body} }
  ENDCG`;

// Light in a few flat steps, inside an outline of even width.
Shader "Examples/Toon" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Color ("Colour", Color) = (1, 1, 1, 1)
    _Shade ("Shade", Color) = (0.62, 0.42, 0.55, 1)
    [IntRange] _Steps ("Steps", Range(1, 6)) = 2
    _OutlineColor ("Outline", Color) = (0.15, 0.1, 0.25, 1)
    _OutlineWidth ("Outline width", Range(0, 6)) = 2
  }
  SubShader {
    CGPROGRAM
    #pragma surface surf Stepped noambient
    sampler2D _MainTex;
    fixed4 _Color, _Shade;
    half _Steps;
    struct Input { float2 uv_MainTex; };

    half4 LightingStepped(SurfaceOutput s, half3 lightDir, half atten) {
      half light = round(saturate(dot(s.Normal, lightDir)) * _Steps) / _Steps;
      return half4(s.Albedo * lerp(_Shade.rgb, _LightColor0.rgb, light), 1);
    }

    void surf(Input i, inout SurfaceOutput o) {
      o.Albedo = tex2D(_MainTex, i.uv_MainTex) * _Color;
    }
    ENDCG

    // The back faces, pushed out across the picture.
    Pass {
      Name "Outline"
      Cull Front
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "UnityCG.cginc"
      fixed4 _OutlineColor;
      half _OutlineWidth;

      float4 vert(appdata_base v) : SV_POSITION {
        float4 position = UnityObjectToClipPos(v.vertex);
        float3 normal = mul((float3x3)UNITY_MATRIX_V, UnityObjectToWorldNormal(v.normal));
        position.xy += TransformViewToProjection(normal.xy) * position.w * _OutlineWidth / 500;
        return position;
      }

      fixed4 frag() : SV_Target { return _OutlineColor; }
      ENDCG
    }
  }
}

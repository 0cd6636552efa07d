import type { ShaderLanguage } from '../../core/index.ts';

const words = (text: string) => RegExp(text.replaceAll(' ', '|'));

export const SHADER_LAB: ShaderLanguage = {
  name: 'ShaderLab',
  keywords: words(
    'Shader Properties SubShader Category Pass GrabPass UsePass Tags Name LOD Fall[bB]ack CustomEditor Cull ZTest ZWrite ' +
      'Blend BlendOp ColorMask Offset Stencil AlphaToMask Material Lighting SetTexture (?:CG|HLSL)(?:PROGRAM|INCLUDE) ' +
      'END(?:CG|HLSL) if else for while do switch case default break continue return discard struct static const uniform ' +
      'inline in out inout true false',
  ),
  types: words(
    '(?:float|half|fixed|real|int|uint|bool)(?:[1-4](?:x[1-4])?)? void sampler\\w* SamplerState Texture(?:2D|3D|Cube)\\w* ' +
      'Color Vector Float Int Range Cube',
  ),
};

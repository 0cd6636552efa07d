import blit from './blit.hlsl?raw';
import cg from './cg.hlsl?raw';
import lighting from './lighting.hlsl?raw';
import platform from './platform.hlsl?raw';
import postprocessing from './postprocessing.hlsl?raw';
import sprites from './sprites.hlsl?raw';
import srp from './srp.hlsl?raw';
import standard from './standard.hlsl?raw';
import support from './support.hlsl?raw';
import ui from './ui.hlsl?raw';
import urpLighting from './urp-lighting.hlsl?raw';
import urpPasses from './urp-passes.hlsl?raw';
import urp from './urp.hlsl?raw';
import variables from './variables.hlsl?raw';

export const FILES = {
  platform,
  variables,
  support,
  cg,
  lighting,
  standard,
  sprites,
  ui,
  srp,
  urp,
  urpLighting,
  urpPasses,
  blit,
  postprocessing,
};

export type FileName = keyof typeof FILES;

/** Unity's many files, by the one here that has their contents. The first match wins. */
const PATHS: [RegExp, FileName][] = [
  [/^(HLSLSupport|UnityCG|UnityShader(Variables|Utilities)|UnityInstancing|Tessellation|UnityMetaPass)\.cginc$/i, 'cg'],
  [/^UnityStandard(Core|CoreForward|Input|Shadow|Meta)\.cginc$/i, 'standard'],
  [
    /^(Lighting|AutoLight|Unity(LightingCommon|PBSLighting|GlobalIllumination|ImageBasedLighting|ShadowLibrary|Standard(BRDF|Utils|Config)))\.cginc$/i,
    'lighting',
  ],
  [/^UnitySprites\.cginc$/i, 'sprites'],
  [/^UnityUI\.cginc$/i, 'ui'],
  [/postprocessing\/.*\/(StdLib|Colors)\.hlsl$/i, 'postprocessing'],
  [/render-pipelines\..*\/(Blit|Utils\/Fullscreen|PostProcessing\/Common)\.hlsl$/i, 'blit'],
  [/render-pipelines\.core\/ShaderLibrary\//i, 'srp'],
  [/\.(universal|lightweight)\/Shaders\/((Simple)?Lit|Unlit)Input\.hlsl$/i, 'urpPasses'],
  [
    /\.(universal|lightweight)\/Shaders\/((Simple)?Lit|Unlit)?(Forward|ShadowCaster|DepthOnly|DepthNormals)Pass\.hlsl$/i,
    'urpPasses',
  ],
  [/\.(universal|lightweight)\/ShaderLibrary\/|\.shadergraph\/ShaderGraphLibrary\//i, 'urpLighting'],
];

export function libraryFileFor(path: string): FileName | undefined {
  return PATHS.find(([pattern]) => pattern.test(path))?.[1];
}

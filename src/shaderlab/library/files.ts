import { MissingInclude, type Position } from '../error.ts';
import brdf from './brdf.hlsl?raw';
import cg from './cg.hlsl?raw';
import lighting from './lighting.hlsl?raw';
import platform from './platform.hlsl?raw';
import support from './support.hlsl?raw';
import variables from './variables.hlsl?raw';

const EVERYDAY = { platform, variables, support, cg, lighting, brdf };

/** The rest of the library, which most shaders never need. */
const PARTS = { scriptable: () => import('./scriptable.ts'), readyMade: () => import('./ready-made.ts') };

export type LibraryPart = keyof typeof PARTS;
export type FileName =
  keyof typeof EVERYDAY | { [Part in LibraryPart]: keyof Awaited<ReturnType<(typeof PARTS)[Part]>> }[LibraryPart];

/** The files that are here so far. */
export const FILES: Partial<Record<FileName, string>> = EVERYDAY;

export async function loadLibrary(part: LibraryPart): Promise<void> {
  Object.assign(FILES, await PARTS[part]());
}

/** An include whose part of the library is yet to come. The caller may `loadLibrary(part)` and compile again. */
export class MissingLibrary extends MissingInclude {
  part: LibraryPart;

  constructor(path: string, file: FileName, at: Position) {
    super(path, at);
    this.message = `The script that has Unity's "${path}" could not be fetched`;
    this.part = /^(srp|urp|urpLighting)$/.test(file) ? 'scriptable' : 'readyMade';
  }
}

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

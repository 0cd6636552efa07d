// What the playground takes a file for, by its extension.
import { formatByName, identify, MODEL_FORMATS, refusalOf } from '../../../src/loaders/formats.ts';
import { fileName } from '../../../src/loaders/dropped.ts';

export { fileName };

/** Where a folder has several exports of one thing, these carry the most. */
const RICHEST = ['glb', 'gltf', '3mf', 'obj'];
const MODELS = [...RICHEST, ...MODEL_FORMATS.flatMap(({ advice, extensions = [] }) => (advice ? [] : extensions))];

export const typeOf = (path: string): string => path.split('.').at(-1)!.toLowerCase();

/** Lower for the file that is likelier to be meant. */
export const modelRank = (path: string): number => MODELS.indexOf(typeOf(path));
export const isModel = (path: string): boolean => modelRank(path) >= 0;
/** A model that must be exported in another format first. */
export const isForeignModel = (path: string): boolean =>
  !isModel(path) && MODEL_FORMATS.includes(formatByName(`.${typeOf(path)}`)!);
export const isStep = (path: string): boolean => formatByName(`.${typeOf(path)}`)?.name === 'STEP';
export const isShader = (path: string): boolean => /\.shader$/i.test(path);
export const isShaderInclude = (path: string): boolean => /\.(cginc|hlsl|hlsli|hlslinc|cg|inc|h)$/i.test(path);
export const isEnvironment = (path: string): boolean => /\.hdr$/i.test(path);
export const isImage = (path: string): boolean => /\.(png|jpe?g|jfif|webp|avif|gif|svg|bmp)$/i.test(path);
/** What a glTF file may keep its buffers in. */
export const isBuffer = (path: string): boolean => /\.(bin|glbin|glbuf|dat|data)$/i.test(path);
export const isPage = (path: string): boolean => /\.html?$/i.test(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** What a model may name. */
export const isModelResource = (path: string): boolean =>
  ![isEnvironment, isShader, isShaderInclude].some((is) => is(path));

export const isUsable = (path: string): boolean =>
  [isModel, isStep, isShader, isShaderInclude, isImage, isBuffer].some((is) => is(path)) ||
  /\.(hdr|ktx2|mtl|glsl|frag)$/i.test(path);

/** As much of a file as `identify()` looks at. */
const HEAD_BYTES = 4096;

/** Why a file cannot be used, and the way out. */
export async function explainRefusal([path, file]: [string, Blob]): Promise<string> {
  const name = `“${fileName(path)}”`;
  if (isPage(path)) return `${name} is a page with no <effect-scene> in it.`;
  if (/\.shader(sub)?graph$/i.test(path))
    return `${name} is a Shader Graph. Save its generated shader as a .shader file.`;
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const format = formatByName(`.${typeOf(path)}`) ?? identify(head);
  if (format?.advice) return `Could not open ${name}: ${refusalOf(format).message}.`;
  if (format?.extensions) return `${name} seems to be ${format.name}. Rename it to end in .${format.extensions[0]}.`;
  return `${name} is not a GLB file, or any other model, image or shader that can be opened here.`;
}

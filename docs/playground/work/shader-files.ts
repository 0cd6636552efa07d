// Dropped ShaderLab files: which is the one to show, and which others it needs.
import { decodeShader } from '../../../src/shaderlab/lab/decode.ts';
import { COMPARISONS } from '../../../src/shaderlab/lab/enums.ts';
import { parseShaderLab, type Shader } from '../../../src/shaderlab/lab/parse.ts';
import { fileName, isShader, isShaderInclude } from './file-kinds.ts';
import type { Drop } from './files.ts';

export interface ShaderFile {
  name: string;
  text: string;
  drop: Drop;
}

const texts = new WeakMap<Blob, string>();

/** Newest first. */
export async function readShaderFiles(drops: readonly Drop[]): Promise<ShaderFile[]> {
  const files: ShaderFile[] = [];
  for (const drop of drops.toReversed()) {
    for (const [path, blob] of drop.entries.filter(([path]) => isShader(path) || isShaderInclude(path))) {
      if (!texts.has(blob))
        texts.set(blob, decodeShader(new Uint8Array(await blob.arrayBuffer())).replace(/\r\n?/g, '\n'));
      files.push({ name: fileName(path), text: texts.get(blob)!, drop });
    }
  }
  return files;
}

// These only choose the files to write into the page, where one too many does no harm. The element reads them properly.
const matches = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, name]) => name.toLowerCase());
const includesIn = (text: string) => matches(text, /#\s*include\w*\s*["<](?:[^"<>\n]*[/\\])?([^"<>\n/\\]+)[">]/g);
const shadersUsedIn = (text: string) => [
  ...matches(text, /\bUsePass\s*"([^"\n]*)\/[^"\n/]*"/gi),
  ...matches(text, /\bFallback\s*"([^"\n]*)"/gi),
];
export const shaderNameIn = (text: string): string | undefined => matches(text, /^\s*Shader\s*"([^"\n]*)"/gim)[0];

/** The files that a shader includes or borrows passes from, directly or not. The first of each name counts. */
export function dependenciesOf<File extends { name: string; text: string }>(text: string, files: File[]): File[] {
  const found = new Set<File>();
  const pending = [text];
  for (const next of pending) {
    const wanted = [
      ...includesIn(next).map((name) => files.find((file) => fileName(file.name).toLowerCase() === name)),
      ...shadersUsedIn(next).map((name) =>
        files.find((file) => isShader(file.name) && shaderNameIn(file.text) === name),
      ),
    ];
    for (const file of wanted) {
      if (!file || found.has(file) || file.text === text) continue;
      found.add(file);
      pending.push(file.text);
    }
  }
  return [...found];
}

/** Nothing, if it has a mistake, which its element reports. */
export function parseShader(text: string): Shader | undefined {
  try {
    return parseShaderLab({ text, file: '', line: 1 })[0];
  } catch {
    return undefined;
  }
}

/** Unity's template for an image effect switches culling and depth off, and reads the screen as `_MainTex`. */
export function isImageEffect(shader?: Shader): boolean {
  const pass = shader?.subShaders[0]?.passes[0];
  const settings = { ...shader?.commands.settings, ...pass?.parent?.commands.settings, ...pass?.commands.settings };
  const ignoresDepth = COMPARISONS[settings.ztest?.[0] as number] === 'Always' && settings.zwrite?.[0] === 0;
  return (
    ignoresDepth &&
    settings.cull?.[0] === 0 &&
    !settings.blend &&
    !!shader?.properties.some(({ name }) => name === '_MainTex')
  );
}

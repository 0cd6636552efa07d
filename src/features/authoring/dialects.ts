// Tutorials are written in HLSL or in older GLSL, and the compiler says only that it doesn't know a word.
import { withoutComments } from './script-text.ts';

type Words = [pattern: RegExp, replacement: string][];

/** What other tools supply as uniforms. */
const SUPPLIED: Words = [
  [/^(_Time|iTime|[uU]_?[tT]ime)$/, 'time'],
  [/^(iResolution|[uU]_?[rR]esolution|_ScreenParams)$/, 'resolution'],
  [/^(cameraPosition|viewPos|_WorldSpaceCameraPos)$/, 'eye'],
  [/^(lightDir|lightDirection|_WorldSpaceLightPos0)$/, 'lightDirection'],
  [/^(lightColor|_LightColor0)$/, 'lightColor'],
  [/^(eye|forward)$/, '$1'],
];

const WORDS: Words = [
  [/^(texture2D|tex2D|SAMPLE_TEXTURE2D)$/, 'texture()'],
  [/^(texture2DLod|tex2Dlod)$/, 'textureLod()'],
  [/^(?:float|half|fixed)([234])$/, 'vec$1'],
  [/^(?:float|half|fixed)([234])x\1$/, 'mat$1'],
  [/^(half|fixed)$/, 'float'],
  [/^lerp$/, 'mix()'],
  [/^saturate$/, 'sat()'],
  [/^frac$/, 'fract()'],
  [/^fmod$/, 'mod()'],
  [/^atan2$/, 'atan(y, x)'],
  [/^dd([xy])$/, 'dFd$1()'],
  [/^mul$/, 'a * b'],
  [/^clip$/, 'if (x < 0.0) discard;'],
  [/^gl_FragColor$/, 's.color and s.alpha'],
  [/^(fragColor|Albedo)$/, 's.color'],
  [/^Emission$/, 's.emissive'],
  [/^fragCoord$/, 'pixel()'],
  ...SUPPLIED,
  [/^(M_|UNITY_)?PI$/, '3.14159265'],
  [/^(worldPos|vWorldPosition|positionWS)$/, 's.position'],
  [/^(worldNormal|vNormal|normalWS)$/, 's.normal'],
  [/^viewDir$/, 's.view'],
  [/^(vUv|uv_MainTex)$/, 's.uv'],
];

function translate(word: string, words: Words): string | undefined {
  const found = words.find(([pattern]) => pattern.test(word));
  return found && word.replace(...found);
}

/** The scene's own value that an author may expect to find in a uniform of this name. */
export const suppliedFor = (name: string): string | undefined => translate(name, SUPPLIED);

/** A compiler notices a missing semicolon only at the next token, which is often lines further on. */
function missingSemicolon(message: string, glsl: string): string | undefined {
  const [, start, line, token] = /^(.*does not compile at line )(\d+): '(.+)' ?: syntax error/.exec(message) ?? [];
  const lines = withoutComments(glsl).split('\n', +line);
  if (!token || !lines.pop()?.trimStart().startsWith(token) || !/^[\w}]/.test(token)) return undefined;
  const previous = lines.findLastIndex((text) => /^\s*[^#\s]/.test(text));
  return /([\w)\].]|\+\+|--)\s*$/.test(lines[previous] ?? '') ? `${start}${previous + 1}: ";" is missing` : undefined;
}

/** A compiler's complaint about this GLSL, with its likely cause. */
export function withAdvice(message: string, glsl = ''): string {
  const semicolon = missingSemicolon(message, glsl);
  if (semicolon) return semicolon;
  if (/does not compile.*float.*'const int'|does not compile.*'const int'.*float/.test(message)) {
    return `${message}. A float needs its point, as in 2.0.`;
  }
  if (message.endsWith('global variable initializers must be constant expressions')) {
    return `${message}. Work it out inside a function, or use #define.`;
  }
  const [, word = ''] = /does not compile[^:]*: '(\w+)'/.exec(message) ?? [];
  const ours = translate(word, WORDS);
  return ours ? `${message}. Use ${ours} instead.` : message;
}

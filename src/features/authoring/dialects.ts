// Tutorials are written in HLSL or in older GLSL, and the compiler says only that it doesn't know a word.

const WORDS: [pattern: RegExp, replacement: string][] = [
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
  [/^(_Time|iTime|[uU]_?[tT]ime)$/, 'time'],
  [/^(iResolution|[uU]_?[rR]esolution|_ScreenParams)$/, 'resolution'],
  [/^(worldPos|vWorldPosition|positionWS)$/, 's.position'],
  [/^(worldNormal|vNormal|normalWS)$/, 's.normal'],
  [/^viewDir$/, 's.view'],
  [/^(vUv|uv_MainTex)$/, 's.uv'],
  [/^(varying|attribute)$/, 'the fields of Surface, such as s.uv, s.normal and s.local'],
];

/** A compiler's complaint, with this language's word for the one that it stumbled on. */
export function withAdvice(message: string): string {
  if (/does not compile.*float.*'const int'|does not compile.*'const int'.*float/.test(message)) {
    return `${message}. A float needs its point, as in 2.0.`;
  }
  const [, word = ''] = /does not compile[^:]*: '(\w+)'/.exec(message) ?? [];
  const found = WORDS.find(([pattern]) => pattern.test(word));
  return found ? `${message}. Use ${word.replace(...found)} instead.` : message;
}

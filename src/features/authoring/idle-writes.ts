import type { EffectCode } from '../../core/index.ts';
import { bodyOf } from './bodies.ts';
import { lineAt } from './uniform-types.ts';

/** The fields of `Surface` that count only in some hooks: what to set instead, and those in which a change is lost. */
const FIELDS: [fields: string[], advice: string, lostIn: string[]][] = [
  [['position'], 'it in the vertex hook', ['uv', 'color', 'glow', 'alpha']],
  [['local', 'bounds'], 's.position in the vertex hook', ['vertex', 'uv', 'color', 'glow', 'alpha']],
  [['uv'], 'it in the uv hook', ['vertex', 'color', 'glow', 'alpha']],
  [['color'], 'it in the color hook', ['vertex', 'uv']],
  [['base'], 's.color', ['vertex', 'uv', 'color', 'glow', 'alpha']],
  [['normal'], 'it in the color hook', ['glow', 'alpha']],
  [['metalness', 'roughness', 'emissive'], 'it in the color hook', ['vertex', 'glow', 'alpha']],
  [['alpha'], 'it in the alpha hook', ['vertex', 'uv']],
];

/** Warnings of a hook that sets a field too early or too late for the scene to see, unless the shader reads it back. */
export function idleWrites(code: EffectCode): string[] {
  const { source, prefix } = code;
  return FIELDS.flatMap(([fields, advice, lostIn]) =>
    lostIn.flatMap((hook) => {
      const [, surface] = RegExp(`\\b${prefix}${hook}\\s*\\(\\s*inout\\s+Surface\\s+(\\w+)`).exec(source) ?? [];
      if (!surface) return [];
      const [start, body] = bodyOf(code, hook);
      return fields.flatMap((field) => {
        const writes = RegExp(`\\b${surface}\\.${field}(\\.\\w+)?\\s*[-+*/]?=(?!=)[^;]*`, 'g');
        const at = body.search(writes);
        if (at < 0) return [];
        // The vertex hook's surface reaches no other hook, but a function that it is passed to may read it.
        const isAlone = hook === 'vertex' && !RegExp(`[(,]\\s*${surface}\\s*[,)]`).test(body);
        const rest = body.replace(writes, '') + (isAlone ? '' : source.replace(body, ''));
        if (RegExp(`\\.${field}\\b`).test(rest)) return [];
        const line = lineAt(code, start + at);
        return `Setting s.${field} in the ${hook} hook, at line ${line}, changes nothing. Set ${advice}.`;
      });
    }),
  );
}

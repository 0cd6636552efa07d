import type { ShaderLanguage } from '../../../core/index.ts';

/** A stretch of a shader that has a colour of its own. `kind` is its class in source.css. */
export interface Token {
  from: number;
  to: number;
  kind: string;
}

export const GLSL: ShaderLanguage = {
  name: 'GLSL',
  keywords:
    /uniform|const|in|out|inout|struct|if|else|for|while|do|switch|case|default|break|continue|return|discard|true|false|precision|(?:low|medium|high)p/,
  types: /void|bool|u?int|float|[biu]?vec[2-4]|mat[2-4](?:x[2-4])?|sampler2D|Surface/,
};

const wholeWords = ({ source }: RegExp) => RegExp(`\\b(?:${source})\\b`);

export function tokensOf(text: string, { keywords, types }: ShaderLanguage): Token[] {
  const patterns = Object.entries({
    comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
    string: /"[^"\n]*"/,
    directive: /#[ \t]*\w+/,
    keyword: wholeWords(keywords),
    type: wholeWords(types),
    call: /\b[a-zA-Z_]\w*(?=\()/,
    number: /(?:\b\d[\da-fA-FxX]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[uUfF]?/,
  });
  const any = RegExp(patterns.map(([, { source }]) => `(${source})`).join('|'), 'g');
  return Array.from(text.matchAll(any), (match) => ({
    from: match.index,
    to: match.index + match[0].length,
    kind: patterns[match.slice(1).findIndex(Boolean)][0],
  }));
}

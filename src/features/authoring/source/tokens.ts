/** A stretch of GLSL that has a colour of its own. `kind` is its class in source.css. */
export interface Token {
  from: number;
  to: number;
  kind: string;
}

const PATTERNS = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  directive: /#[ \t]*\w+/,
  keyword:
    /\b(?:uniform|const|in|out|inout|struct|if|else|for|while|do|switch|case|default|break|continue|return|discard|true|false|precision|(?:low|medium|high)p)\b/,
  type: /\b(?:void|bool|u?int|float|[biu]?vec[2-4]|mat[2-4](?:x[2-4])?|sampler2D|Surface)\b/,
  call: /\b[a-zA-Z_]\w*(?=\()/,
  number: /(?:\b\d[\da-fA-FxX]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[uUfF]?/,
};
const KINDS = Object.keys(PATTERNS);
const ANY = RegExp(
  Object.values(PATTERNS)
    .map(({ source }) => `(${source})`)
    .join('|'),
  'g',
);

export const tokensOf = (glsl: string): Token[] =>
  Array.from(glsl.matchAll(ANY), (match) => ({
    from: match.index,
    to: match.index + match[0].length,
    kind: KINDS[match.slice(1).findIndex(Boolean)],
  }));

// Teaches micromark that a scene is one block of HTML. Markdown would end it at a blank line, and MDX would read its
// braces as JavaScript.
import type { Code, Construct, Effects, Extension, State, TokenizeContext, TokenType } from 'micromark-util-types';

const OPEN = '<effect-scene';
const CLOSE = '</effect-scene>';

/** micromark's codes for the three kinds of line ending are −5 to −3. */
const isLineEnding = (code: Code) => code !== null && code < -2;
/** Its other negative codes are the parts of a tab. */
const charOf = (code: number) => (code < 0 ? ' ' : String.fromCharCode(code));

/** The tokens are those of Markdown's own HTML blocks, so the tree gets an ordinary `html` node. */
function tokenize(this: TokenizeContext, effects: Effects, ok: State, nok: State): State {
  const data: TokenType = 'htmlFlowData';
  let matched = 0;
  let tail = '';

  const name: State = (code) => {
    if (code === null) return nok(code);
    if (matched === OPEN.length) return /[\s>]/.test(charOf(code)) ? inLine(code) : nok(code);
    if (charOf(code) !== OPEN[matched++]) return nok(code);
    effects.consume(code);
    return name;
  };
  const inLine: State = (code) => {
    if (code === null || isLineEnding(code)) {
      effects.exit(data);
      return lineEnd(code);
    }
    if (tail !== CLOSE) tail = (tail + charOf(code)).slice(-CLOSE.length);
    effects.consume(code);
    return inLine;
  };
  const lineEnd: State = (code) => {
    if (tail === CLOSE) {
      effects.exit('htmlFlow');
      return ok(code);
    }
    if (code === null) return nok(code);
    effects.enter('lineEnding');
    effects.consume(code);
    effects.exit('lineEnding');
    return lineStart;
  };
  const lineStart: State = (code) => {
    // A lazy line is outside the list item or the quote that the scene began in.
    if (this.parser.lazy[this.now().line]) return nok(code);
    if (code === null || isLineEnding(code)) return lineEnd(code);
    effects.enter(data);
    return inLine(code);
  };
  return (code) => {
    effects.enter('htmlFlow');
    effects.enter(data);
    return name(code);
  };
}

const scene: Construct = { name: 'effectScene', tokenize, concrete: true };

export const sceneSyntax: Extension = { flow: { ['<'.charCodeAt(0)]: scene } };

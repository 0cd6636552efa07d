// After a `discard`, GLSL ES leaves the derivatives and mipmapped reads of neighbouring fragments undefined, and on Metal
// they are wrong. So a fragment is only marked, as in Direct3D, and discarded once the whole shader has run.

const DISCARD = /\bdiscard\b/g;
/** The start of a loop's condition, unless the loop counts in fixed steps. */
const OPEN_LOOP = /\bwhile\s*\(|\bfor\s*\([^;]*;(?![^;]*[<>][^;]*;[^;{]*(\+\+|--|[+-]=\s*[\d.]))/g;

/** An author's loop may count on a `discard` to end it. Counted loops run on, so that what they read stays defined. */
export const endLoopsOnDiscard = (source: string): string =>
  source.replace(OPEN_LOOP, '$&p_isDiscarded?false:').replace(/\?false:(?=\s*;)/g, '$&true');

/**
 * Joins a fragment shader. It has a real `discard` only if it `marks` fragments itself or has one to defer, since GPUs
 * skip hidden fragments best in a shader that has none.
 */
export function withDiscardLast(body: string, main: string, marks = false): string {
  const source = `${body}\n#define main runFragment\n${main}\n#undef main\n`;
  const deferred = source.replace(DISCARD, 'p_isDiscarded=true');
  return `${deferred}void main(){runFragment();${marks || deferred !== source ? 'if(p_isDiscarded)discard;' : ''}}`;
}

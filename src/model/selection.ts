// Selector lists, for code that must also work where no model's reader has been fetched. A built-in shape is one part
// with no name, so all that can be said of it is whether a selector means "any part".
import { unquote } from '../util/quotes.ts';
import type { Layout, Part, Piece } from './part.ts';

/** Curly quotes around several selectors are dropped. Those around one are left on, since they may be part of a name. */
export const splitSelectors = (list: string): string[] =>
  list
    .replace(/(?<=^|, ?)[“-„″«»][^“-„″«»]*[“-„″«»](?= ?,|$)/g, (run) => (/^.!|(?<!\\),/.test(run) ? unquote(run) : run))
    .split(/(?<!\\),/)
    .map((name) => name.replaceAll('\\,', ',').trim())
    .filter(Boolean);

export const withoutNegation = (selector: string): string => selector.replace(/^!\s*/, '');

/** Whether a selector, with or without its `!`, names anything. */
export const isMatched = (layout: Layout, selector: string): boolean =>
  layout.isMatched?.(selector) ?? /^(\*+(\[0*1\])?|#0*1)$/.test(unquote(withoutNegation(selector)));

/** The parts that a list picks, each with the piece that it was picked by. */
export function selectedParts(layout: Layout, list: string): Map<Part, Piece> {
  if (layout.selectParts) return layout.selectParts(list);
  const selectors = splitSelectors(list);
  const [unwanted, wanted] = [true, false].map((negated) => selectors.filter((each) => (each[0] === '!') === negated));
  const matches = (selector: string) => isMatched(layout, selector);
  const isPicked = (wanted.length ? wanted.some(matches) : unwanted.length) && !unwanted.some(matches);
  return new Map(isPicked ? layout.parts.map((part) => [part, { name: '', node: part.node }]) : []);
}

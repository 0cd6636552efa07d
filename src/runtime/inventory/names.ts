import type { Piece } from './pieces.ts';

// What a row is called, from the names of its pieces. CAD programs number each use of a part, each in its own way.

/** As in `bolt:2` and `bolt <2>`, which can mean nothing else. */
const OCCURRENCE = /(?<=\S)(:\d+|\s?<\d+>)$/;
/** As in `Bolt 2`, `bolt-2`, `Bolt.002` and `Bolt (2)`. It may be a size, so it goes only where like parts differ in it. */
const COUNTER = /(?<=[^\s._#-])([\s._#-]{1,3}\d+|\s?\(\d+\)|(?<=[a-z]{3})\d+)$/i;
/** A row whose pieces have no name in common lists this many. */
const MOST_LISTED = 3;

const plainName = ({ name }: Piece) => name.replace(OCCURRENCE, '');

/** A name without its counter. */
export const stemOf = (piece: Piece): string => plainName(piece).replace(COUNTER, '');

const shared = <T>(values: T[]): T | undefined => (values.every((it) => it === values[0]) ? values[0] : undefined);

/** The pieces' own names, for when no one name tells them from another row's. */
export function listOfNames(pieces: Piece[]): string {
  const names = [...new Set(pieces.map(plainName))];
  return names.slice(0, MOST_LISTED).join(', ') + (names.length > MOST_LISTED ? ', …' : '');
}

export function nameOfRow(pieces: Piece[]): string {
  const [first] = pieces;
  if (first.label) return first.label;
  const product = shared(pieces.map((piece) => piece.product));
  const isNumbered = ({ name }: Piece) =>
    name.startsWith(product!) && /^[\s._:#<(-]+\d+[>)]?$/.test(name.slice(product!.length));
  if (product && pieces.every(isNumbered)) return product;
  // `Bolt` and `Bolt.001`, or `M3x8` and `M3x8_1`, where only the later one has a counter.
  const original = plainName(first);
  if (pieces.every((piece) => plainName(piece) === original || stemOf(piece) === original)) return original;
  return shared(pieces.map(stemOf)) ?? product ?? listOfNames(pieces);
}

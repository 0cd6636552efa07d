// HTML ends a value in curly quotes at its first space, and takes the other words for attributes, in lower case.
import type { Model } from '../../model/model.ts';

const OPENS_QUOTE = /^[‘-„«»](?!.*[‘-„′″«»]$)/;
const CLOSES_QUOTE = /[‘-„′″«»]$/;

export interface CutValue {
  attribute: Attr;
  /** With its quotes. Absent if its end is lost, as HTML drops a word that a tag has twice. */
  whole?: string;
}

export function findCutValues({ attributes }: Element): CutValue[] {
  const all = [...attributes];
  return all.flatMap((attribute, at) => {
    if (!OPENS_QUOTE.test(attribute.value) || attribute.value.includes(' ')) return [];
    const later = all.slice(at + 1);
    const last = later.findIndex(({ name, value }) => value || CLOSES_QUOTE.test(name));
    const words = later.slice(0, last + 1).map(({ name }) => name);
    return { attribute, whole: later[last]?.value === '' ? [attribute.value, ...words].join(' ') : undefined };
  });
}

const namesOf = ({ nodes, clips, variants = [] }: Model): string[] => [
  ...nodes.flatMap(({ name, mesh }) => [
    name,
    mesh?.name ?? '',
    ...(mesh?.primitives ?? []).map(({ material }) => material.name),
  ]),
  ...clips.map(({ name }) => name),
  ...variants,
];

/** Gives the names in a list their capitals back, from the models that bear them. */
export function restoreCase(list: string, models: Model[]): string {
  const names = [...new Set(models.flatMap(namesOf))];
  return list.replace(/[^\s,*![\]‘-„″«»][^,*[\]“-„″«»]*/g, (piece) => {
    const wanted = piece.toLowerCase();
    if (names.includes(piece)) return piece;
    const name =
      names.find((other) => other.toLowerCase() === wanted) ??
      names.find((other) => other.toLowerCase().includes(wanted));
    const start = name?.toLowerCase().indexOf(wanted) ?? 0;
    return name?.slice(start, start + piece.length) ?? piece;
  });
}

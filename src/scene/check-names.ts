import { layoutOf } from '../model/layout.ts';
import { nearestNames, partNames, unmatchedNames } from '../model/names.ts';
import type { Reporter, SceneNode } from './node.ts';

/** Finding the nearest of thousands of names takes a while, and nobody reads more warnings than this. */
const MOST_WARNINGS = 10;

export function warnOfMissing(host: Reporter, attribute: string, wanted: string, names: string[], hint = ''): void {
  const offer = names.length ? `Nearest: "${nearestNames(wanted, names).join('", "')}"` : 'It has no names';
  host.warn(`${attribute}: the model has no "${wanted}". ${offer}.${hint}`);
}

/** Warns of each name in a list that none of these nodes' models has. */
export function checkNames(host: Reporter, attribute: string, list: string, within: SceneNode[]): void {
  if (within.some(({ files, awaitsMesh }) => awaitsMesh || (files.src && !files.src.value))) return;
  const layouts = [
    ...new Set(within.flatMap(({ layout, files: { src } }) => layout ?? (src ? layoutOf(src.value!) : []))),
  ];
  for (const name of layouts.length ? unmatchedNames(layouts, list).slice(0, MOST_WARNINGS) : []) {
    warnOfMissing(host, attribute, name, layouts.flatMap(partNames));
  }
}

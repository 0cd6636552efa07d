import { layoutOf } from '../model/layout.ts';
import { nameTools } from '../model/name-tools.ts';
import type { Reporter, SceneNode } from './node.ts';

/** Finding the nearest of thousands of names takes a while, and nobody reads more warnings than this. */
const MOST_WARNINGS = 10;

export function warnOfMissing(host: Reporter, attribute: string, wanted: string, names: string[], hint = ''): void {
  const offer = names.length ? `Nearest: "${nameTools.nearestNames(wanted, names).join('", "')}"` : 'It has no names';
  host.warn(`${attribute}: the model has no "${wanted}". ${offer}.${hint}`);
}

/** None while any is still to come. */
const layoutsIn = (nodes: SceneNode[]) =>
  nodes.some(({ files, expectsMesh }) => expectsMesh || (files.src && !files.src.value))
    ? []
    : [...new Set(nodes.flatMap(({ layout, files: { src } }) => layout ?? (src ? layoutOf(src.value!) : [])))];

export function checkVariant(host: Reporter, variant: string, within: SceneNode[]): void {
  const layouts = layoutsIn(within);
  const names = layouts.flatMap(({ model }) => model.variants ?? []);
  if (layouts.length && !names.includes(variant)) warnOfMissing(host, 'variant', variant, names);
}

/** Warns of each name in a list that none of these nodes' models has. */
export function checkNames(host: Reporter, attribute: string, list: string, within: SceneNode[]): void {
  const layouts = layoutsIn(within);
  for (const name of layouts.length ? nameTools.unmatchedNames(layouts, list).slice(0, MOST_WARNINGS) : []) {
    warnOfMissing(host, attribute, name, layouts.flatMap(nameTools.partNames));
  }
}

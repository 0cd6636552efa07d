import type { Layout } from '../model/part.ts';
import { isMatched, splitSelectors, withoutNegation } from '../model/selection.ts';
import { cached } from '../util/cached.ts';
import { nearestNames } from '../util/nearest-names.ts';
import type { Reporter, SceneNode } from './node.ts';

/** Nobody reads more warnings than this about one list. */
const MOST_WARNINGS = 10;
/** What is typed into a live editor must not pile up. */
const SUGGESTIONS_KEPT = 1024;

export function warnOfMissing(host: Reporter, attribute: string, wanted: string, names: string[], hint = ''): void {
  const offer = names.length ? `Nearest: "${nearestNames(wanted, names).join('", "')}"` : 'It has no names';
  host.warn(`${attribute}: the model has no "${wanted}". ${offer}.${hint}`);
}

/** None while any model is still loading. */
const layoutsIn = (nodes: SceneNode[]) =>
  nodes.some(({ files, expectsMesh }) => expectsMesh || (files.src && !files.src.value))
    ? []
    : [...new Set(nodes.flatMap((node) => node.layout ?? node.fileLayout ?? []))];

export function checkVariant(host: Reporter, variant: string, within: SceneNode[]): void {
  const layouts = layoutsIn(within);
  const names = layouts.flatMap(({ model }) => model.variants ?? []);
  if (layouts.length && !names.includes(variant)) warnOfMissing(host, 'variant', variant, names);
}

const suggestions = new WeakMap<Layout, Map<string, string[]>>();

/** Cached, since lists are checked again at every change of structure, and a model may have thousands of names. */
function suggest(layout: Layout, wanted: string): string[] {
  const known = cached(suggestions, layout, () => new Map());
  if (known.size > SUGGESTIONS_KEPT) known.clear();
  return cached(known, wanted, () => nearestNames(wanted, layout.partNames ?? []));
}

/** Warns of each selector in a list that matches nothing in these nodes' models. */
export function checkSelectors(host: Reporter, attribute: string, list: string, within: SceneNode[]): void {
  const layouts = layoutsIn(within);
  const isMissing = (selector: string) => layouts.length && !layouts.some((layout) => isMatched(layout, selector));
  for (const name of splitSelectors(list).filter(isMissing).slice(0, MOST_WARNINGS).map(withoutNegation)) {
    warnOfMissing(host, attribute, name, [...new Set(layouts.flatMap((layout) => suggest(layout, name)))]);
  }
}

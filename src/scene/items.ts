import { cached } from '../util/cached.ts';
import { wallModel } from '../model/built-in.ts';
import type { Layout, Part } from '../model/layout.ts';
import { matchesPattern, partNames, pickParts, type Piece, splitNames } from '../model/names.ts';
import { hasAlpha } from '../model/picture-alpha.ts';
import type { Asset } from './asset.ts';
import { type Warner, warnOfMissing } from './meshes.ts';
import type { SceneNode } from './node.ts';
import type { Placement } from './placement.ts';

/** One part of one element's mesh: the unit that passes draw and that the pointer hits. */
export interface Item {
  placement: Placement;
  part: Part;
  /** The nodes whose effects cover it, innermost first. */
  effects: SceneNode[];
  /** Its ancestors that have passes of their own, outermost first, whether they cover it or not. */
  groups: SceneNode[];
  shading: string;
  translucent: boolean;
  /** Whether a cut leaves its inside in view, with no cap. */
  isShell?: boolean;
  /** The `texture` that goes on it, and whether that has see-through areas. */
  texture?: Asset<ImageBitmap>;
  hasHoles: boolean;
  normalMap?: ImageBitmap;
  /** Whether its own element coats other parts only. That element's pictures and tiling then leave it alone. */
  isSpared: boolean;
}

interface Context {
  effects: SceneNode[];
  groups: SceneNode[];
  shading: string;
  /** Every `hide-parts` in force, as one list. */
  hideParts: string;
}

const picks = new WeakMap<Layout, Map<string, Map<Part, Piece>>>();
/** Lists that are typed into a live editor must not pile up. */
const LISTS_KEPT = 64;

/** The parts that a list of names picks. */
export function partsNamed(layout: Layout, list: string): Map<Part, Piece> {
  const lists = cached(picks, layout, () => new Map());
  if (lists.size > LISTS_KEPT) lists.clear();
  return cached(lists, list, () => {
    const patterns = splitNames(list);
    return pickParts(layout, (name) => patterns.some((pattern) => matchesPattern(pattern, name)));
  });
}

/** What an item is called: by the name that `node`'s effect picked it by, or else by its nearest. */
export function pieceOf({ placement: { layout }, part }: Item, node?: SceneNode): Piece | undefined {
  return partsNamed(layout, node?.values.parts || '*').get(part);
}

const namesByLayout = new WeakMap<Layout, string[]>();

/** Warns of each name in a node's list that none of these nodes' models has. */
export function checkNames(node: Warner, attribute: string, list: string, within: SceneNode[]): void {
  if (within.some(({ files, awaitsMesh }) => awaitsMesh || (files.src && !files.src.value))) return;
  const layouts = new Set(within.flatMap(({ placements }) => placements.map(({ layout }) => layout)));
  const names = [...layouts].flatMap((layout) => cached(namesByLayout, layout, () => partNames(layout)));
  for (const pattern of layouts.size ? splitNames(list) : []) {
    if (!names.some((name) => matchesPattern(pattern, name))) warnOfMissing(node, attribute, pattern, names);
  }
}

function itemsOf(placement: Placement, { effects, groups, shading, hideParts }: Context, items: Item[]): void {
  const { layout, node } = placement;
  const hidden = hideParts ? partsNamed(layout, hideParts) : undefined;
  const narrowed = effects.some(({ values }) => values.parts);
  for (const part of layout.parts) {
    if (hidden?.has(part)) continue;
    // A placeholder stands for any part, so that the programs compiled for it are the likely ones.
    const covers = ({ values: { parts } }: SceneNode) =>
      !parts || node.files.src?.state === 'loading' || partsNamed(layout, parts).has(part);
    const covering = narrowed ? effects.filter(covers) : effects;
    // The texture of an effect that coats goes on exactly what the effect covers.
    const coater = covering.find(({ effect, files }) => effect!.coat && files.texture);
    const texture = (coater ?? (node.effect?.coat ? undefined : node))?.files.texture;
    const isSpared = !!node.effect?.coat && !covering.includes(node);
    items.push({
      placement,
      part,
      texture,
      normalMap: isSpared ? undefined : node.files.normalMap?.value,
      isSpared,
      hasHoles: !!texture?.value && hasAlpha(texture.value),
      effects: covering,
      groups,
      shading,
      translucent: placement.translucent || part.material.alphaMode === 'BLEND',
    });
  }
}

/** Flattens the tree into items, in element order. `works` says whether a node's effect can be drawn. */
export function collectItems(nodes: SceneNode[], shading: string, works: (node: SceneNode) => boolean): Item[] {
  const items: Item[] = [];
  const root: Context = { effects: [], groups: [], shading, hideParts: '' };
  const contexts: Context[] = [];

  for (const node of nodes) {
    const { effect, values, parent } = node;
    const outer = parent ? contexts[parent.index] : root;
    const context = (contexts[node.index] = { ...outer, shading: values.shading ?? outer.shading });
    if (values.hideParts) context.hideParts += `${values.hideParts} ,`;
    if (effect && works(node)) {
      context.effects = [node, ...outer.effects];
      if (effect.passes) context.groups = [...outer.groups, node];
    }
    node.firstItem = items.length;
    for (const placement of node.placements) {
      const isWall = node.effect?.standInWall && placement.layout.model === wallModel();
      itemsOf(placement, isWall ? { ...outer, shading: context.shading } : context, items);
    }
    if (values.parts) checkNames(node, 'parts', values.parts, nodes.slice(node.index, node.end));
    if (values.hideParts) checkNames(node, 'hide-parts', values.hideParts, nodes.slice(node.index, node.end));
  }
  for (const node of nodes) node.endItem = nodes[node.end]?.firstItem ?? items.length;
  return items;
}

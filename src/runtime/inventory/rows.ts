import { largestScale } from '../../math/box.ts';
import { selectedParts } from '../../model/selection.ts';
import type { LiveScene } from '../live-scene.ts';
import type { Item } from '../../scene/item.ts';
import type { SceneNode } from '../../scene/node.ts';
import type { Placement } from '../../scene/placement.ts';
import { groupBy, idOf } from '../../util/cached.ts';
import { Latest } from '../../util/latest.ts';
import { groupAlike, isInStep, isPaint, lookOf } from './likeness.ts';
import { listOfNames, nameOfRow } from './names.ts';
import { type Piece, piecesOf } from './pieces.ts';

/** One line of a parts list. It serves until the scene's items are listed again. */
export interface Row {
  /** From 1. It is the same in every step. */
  number: number;
  name: string;
  pieces: Piece[];
  /** The one in its picture, whichever of them a step has. */
  sample: Piece;
  /** Stays the same for as long as its picture would. */
  key: string;
}

/** What to list. */
export interface Listing {
  /** Nothing for the whole scene. */
  scope?: SceneNode;
  parts?: string | null;
  together?: string | null;
}

export const quantityOf = ({ pieces }: Row): number => pieces.reduce((sum, { count }) => sum + count, 0);

export const itemsOf = ({ pieces }: Row): Item[] => pieces.flatMap(({ items }) => items);

/** Not a model that is still on its way, nor a stand-in, nor a tool that one step shows. */
function isListed({ node, layout: { model } }: Placement, scope?: SceneNode): boolean {
  if (scope && (node.index < scope.index || node.index >= scope.end)) return false;
  if (model.isPlaceholder || model.isInvisible || node.standsIn || node.files.src?.state === 'loading') return false;
  return !isInStep(node.host.element) || (!!scope && isInStep(scope.host.element));
}

function keyOf({ placement, node, items }: Piece): string {
  const { files } = placement.node;
  return [idOf(placement.layout), node, idOf(files.texture?.value), items.map(lookOf)].join();
}

/** In the order in which each part first appears in its file. */
function listRows(listed: Map<Placement, Item[]>, together?: string | null): Row[] {
  const pieces = [...listed].flatMap(([placement, items]) => piecesOf(placement, items, together));
  const rows = groupAlike(pieces).map((alike, at) => ({
    number: at + 1,
    name: nameOfRow(alike),
    pieces: alike,
    sample: alike[0],
    key: keyOf(alike[0]),
  }));
  // Two sizes of gear would both be called `Gear`.
  for (const namesakes of groupBy(rows, ({ name }) => name).values()) {
    if (namesakes.length > 1) for (const row of namesakes) row.name = row.pieces[0].label ?? listOfNames(row.pieces);
  }
  return rows;
}

/** All that rows depend on, besides the files. */
function signatureOf({ effects }: LiveScene, listed: Map<Placement, Item[]>, together?: string | null): string {
  const meshes = [...listed].map(([{ node, layout, matrix }, items]) => {
    const { color, variant } = node.values;
    const look = [color, variant, idOf(node.files.texture?.value), largestScale(matrix).toPrecision(6)];
    return [idOf(layout), node.host.element.title, look, items.map(({ part }) => part.index)];
  });
  const styles = effects
    .filter((node) => node.effect!.cascades && (node.values.label || isPaint(node)))
    .map((node) => [idOf(node), idOf(node.scope), node.values.parts, node.values.label, node.values.color]);
  return JSON.stringify([meshes, styles, together]);
}

/** Keeps a list's rows. Most new draw lists, such as a step's, have the same parts, which need not be compared again. */
export class Inventory {
  private readonly signature = new Latest();
  private rows: Row[] = [];
  private items: Item[] = [];

  rowsOf(scene: LiveScene, { scope, parts, together }: Listing): Row[] {
    const listed = new Map<Placement, Item[]>();
    for (const placement of scene.placements.filter((each) => isListed(each, scope))) {
      const picked = parts ? selectedParts(placement.layout, parts) : undefined;
      const own = scene.items.slice(placement.firstItem, placement.endItem);
      listed.set(
        placement,
        own.filter(({ part }) => !part.isBackdrop && picked?.has(part) !== false),
      );
    }
    const items = [...listed.values()].flat();
    const isOther = this.signature.update(signatureOf(scene, listed, together));
    this.rows = isOther ? listRows(listed, together) : this.rowsWith(items);
    this.items = items;
    return this.rows;
  }

  /** The same rows, with each item replaced by the one at its place in `items`. */
  private rowsWith(items: Item[]): Row[] {
    const successors = new Map(this.items.map((item, at) => [item, items[at]]));
    const renew = (piece: Piece): Piece => {
      const own = piece.items.map((item) => successors.get(item)!);
      return { ...piece, items: own, placement: own[0].placement };
    };
    return this.rows.map((row) => ({ ...row, pieces: row.pieces.map(renew), sample: renew(row.sample) }));
  }
}

/** The rows, with only the pieces that the current step adds or removes. */
export function rowsOfStep({ plugins }: LiveScene, rows: Row[]): Row[] {
  const moved = new Set(plugins.all.flatMap(({ sequence }) => sequence?.movedItems ?? []));
  return rows
    .map((row) => ({ ...row, pieces: row.pieces.filter(({ items }) => items.some((item) => moved.has(item))) }))
    .filter(({ pieces }) => pieces.length);
}

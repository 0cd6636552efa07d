import { mat4 } from 'gl-matrix';
import {
  cached,
  checkSelectors,
  identity,
  idOf,
  isPlaceholder,
  type Item,
  Latest,
  type LiveScene,
  type Plugin,
  selectedParts,
  type Trail,
  transformVector,
} from '../../core/index.ts';
import { freeOffsets } from './free-offsets.ts';
import type { Step } from './step.ts';

const KINDS = ['removes', 'adds'] as const;
const UNMOVED = identity();

/** A part or a sub-assembly that stands off from its seat in the current step. */
interface Piece extends Trail {
  items: Item[];
  /** In the axes of the step's parent, if the step has no `along`. */
  offset?: number[];
}

/** Carries out the steps' `adds` and `removes`. It runs after all styles, so its moves add to theirs. */
export class Assembly implements Plugin {
  private steps: Step[] = [];
  private current?: Step;
  private absent: Item[] = [];
  private pieces: Piece[] = [];
  private readonly asked = new Latest();
  /** Finding them goes through many triangles, so they outlast the items. */
  private readonly offsets = new WeakMap<Step, Latest<number[][]>>();

  constructor(private readonly scene: LiveScene) {}

  get movedItems(): Item[] {
    return this.pieces.flatMap(({ items }) => items);
  }

  follow(steps: Step[], current?: Step): void {
    const isUsed = steps.some(({ adds, removes }) => adds || removes);
    Object.assign(this, { steps: isUsed ? steps : [], current });
    const lists = this.steps.map((step) => [idOf(step), step.adds, step.removes, !step.along, step === current]);
    if (this.asked.update(isUsed ? JSON.stringify(lists) : undefined)) this.scene.restructure();
    else if (isUsed) this.scene.restyle();
  }

  styledItems(items: Item[]): Item[] {
    const now = this.steps.indexOf(this.current!);
    // The last step so far that names a part says whether it is there. Before any, the first to come does.
    const isThere = new Map<Item, boolean>();
    const pieces = new Map<string, Piece>();
    const moving = new Set<Item>();
    this.steps.forEach((step, at) => {
      for (const kind of KINDS) {
        const isAdded = kind === 'adds';
        for (const [item, key] of this.select(step, kind, items)) {
          if (at <= now) isThere.set(item, isAdded || at === now);
          else if (!isThere.has(item)) isThere.set(item, !isAdded);
          if (at !== now || moving.has(item)) continue;
          moving.add(item);
          cached(pieces, key, (): Piece => ({ items: [], pointsToSeat: isAdded })).items.push(item);
        }
      }
    });
    this.absent = [...isThere].flatMap(([item, is]) => (is ? [] : item));
    this.pieces = [...pieces.values()];
    if (moving.size && !this.current!.along) {
      this.findOffsets(
        items.filter((item) => isThere.get(item) !== false && !moving.has(item) && !item.part.isBackdrop),
      );
    }
    return [...this.absent, ...moving];
  }

  blendStyles(): void {
    for (const { style } of this.absent) Object.assign(style!, { isAbsent: true, opacity: 0 });
    const world = this.current?.scope?.world ?? UNMOVED;
    for (const piece of this.pieces) {
      const [x, y, z] = transformVector(
        world,
        (this.current!.values.along as number[] | null) ?? piece.offset ?? [0, 0, 0],
      );
      for (const { style } of piece.items) {
        style!.shift(x, y, z);
        style!.trail = piece;
      }
    }
  }

  /** The items that a step names, each with a key that those of one piece share. */
  private *select(step: Step, kind: (typeof KINDS)[number], items: Item[]): Generator<[Item, string]> {
    const list = step[kind];
    if (!list) return;
    const { scope } = step;
    checkSelectors(step, kind, list, this.scene.nodes.slice(scope?.index, scope?.end));
    const chosen = items.slice(scope?.firstItem, scope?.endItem).flatMap((item) => {
      const piece = !isPlaceholder(item.placement) && selectedParts(item.placement.layout, list).get(item.part);
      return piece ? { item, node: piece.node } : [];
    });
    const keyOf = ({ placement }: Item, node: number) => `${kind} ${placement.index} ${node}`;
    const named = new Set(chosen.map(({ item, node }) => keyOf(item, node)));
    for (const { item, node } of chosen) {
      // A part goes with its sub-assembly if both are named.
      const { nodes } = item.placement.layout.model;
      let outermost = node;
      for (let above = node; above >= 0; above = nodes[above].parent)
        if (named.has(keyOf(item, above))) outermost = above;
      yield [item, keyOf(item, outermost)];
    }
  }

  private findOffsets(others: Item[]): void {
    const step = this.current!;
    const groups = this.pieces.map(({ items }) => items);
    const toParent = mat4.invert(identity(), step.scope?.world ?? UNMOVED) ?? UNMOVED;
    const parts = [...groups, others].map((items) => items.map(({ part }) => idOf(part)).join());
    const places = this.scene.placements.map(({ matrix }) => matrix.join());
    const find = () => freeOffsets(groups, others).map((offset) => transformVector(toParent, offset));
    const offsets = cached(this.offsets, step, () => new Latest<number[][]>()).get(
      [...parts, ...places].join(';'),
      find,
    );
    this.pieces.forEach((piece, at) => (piece.offset = offsets[at]));
  }
}

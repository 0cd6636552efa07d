import { emptyBox, identity } from '../math/box.ts';
import type { Extent } from '../model/extent.ts';
import { cached } from '../util/cached.ts';
import { emptyExtent, enclose } from './framing.ts';
import type { Item } from './item.ts';
import type { SceneNode } from './node.ts';
import { type Placement, placeNode } from './placement.ts';
import { Restyler } from './restyle.ts';
import type { Scene } from './scene.ts';

/** A cheap copy: it has these fields of its own, and reads all others from the original. */
const copyOf = <T extends object>(original: T, own: object): T => Object.assign(Object.create(original), own);

/**
 * Copies of all that some nodes can move, on which other values can be tried to see how much room they would take.
 * The scene itself is left as it is.
 */
export class DryRun {
  /** The scene's placements that take part, each with its copy. */
  readonly placements = new Map<Placement, Placement>();
  /** The nodes whose values it depends on. */
  readonly watched = new Set<SceneNode>();
  readonly itemCount: number;
  /** The movers and their descendants in tree order, each with its copy. */
  private readonly nodes = new Map<SceneNode | undefined, SceneNode>();
  private readonly restyler: Restyler;

  constructor(scene: Scene, movers: Set<SceneNode>) {
    const { nodes, placements, watched } = this;
    const nodeOf = (node?: SceneNode) => nodes.get(node) ?? node;
    for (const node of scene.nodes) {
      if (!movers.has(node) && !nodes.has(node.parent)) continue;
      nodes.set(node, copyOf(node, { values: { ...node.values }, world: identity(), parent: nodeOf(node.parent) }));
    }
    const join = (placement: Placement) =>
      cached(placements, placement, () => {
        const node = nodeOf(placement.node)!;
        return copyOf(placement, { node, matrix: node.world, box: emptyBox() });
      });
    for (const placement of scene.placements) if (nodes.has(placement.node)) join(placement);

    // An effect that moves parts may depend on all that it holds. Inner ones come first, and so draw outer ones in.
    const { coverages } = scene.restyler;
    const takesPart = ({ node, all }: (typeof coverages)[number]) =>
      nodes.has(node) || all.some(({ placement }) => placements.has(placement));
    for (const coverage of coverages)
      if (takesPart(coverage)) for (const { placement } of coverage.all) join(placement);
    const items = new Map<Item, Item>();
    const itemOf = (item: Item) =>
      cached(items, item, () => copyOf(item, { placement: join(item.placement), style: undefined }));
    const copied = coverages.filter(takesPart).map(({ node, all, covered }) => {
      watched.add(node);
      return { node: nodeOf(node)!, all: all.map(itemOf), covered: covered.map(itemOf) };
    });
    this.restyler = new Restyler(copied, ({ firstItem, endItem }) => scene.items.slice(firstItem, endItem).map(itemOf));
    this.itemCount = items.size + placements.size;

    for (const node of nodes.keys()) watched.add(node!);
    for (const { node } of placements.keys()) watched.add(node);
    for (const { parent } of watched) if (parent) watched.add(parent);
  }

  /** `node` must be one of the movers. */
  set(node: SceneNode, name: string, value: unknown): void {
    Object.assign(this.nodes.get(node)?.values ?? {}, { [name]: value });
  }

  measure(): Extent {
    for (const node of this.nodes.values()) placeNode(node);
    for (const placement of this.placements.values()) placement.update();
    this.restyler.apply();
    return enclose(emptyExtent(), [...this.placements.values()]);
  }
}

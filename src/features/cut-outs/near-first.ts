// GPUs that remove hidden surfaces before shading can't do so for a shader that discards. So a model's cut-outs are
// drawn in the order that lets the depth test reject most: near parts before far ones, and front faces before back faces.
import {
  type Box,
  clearBox,
  declaredPasses,
  type Draw,
  type DrawMaker,
  emptyBox,
  groupBy,
  includeAtRest,
  isCutOut,
  type Item,
  type LiveScene,
  middle,
  type Pass,
  type PassGroup,
  type Placement,
  type Plan,
  type Plugin,
  type RenderPass,
  vertexCountOf,
} from '../../core/index.ts';

/** Fewer triangles hide little of each other. With more, drawing the two sides apart costs more in vertices than it saves. */
const FEWEST_TRIANGLES = 1000;
const MOST_TRIANGLES = 250_000;
/** Each sorted part takes a draw. More than this stay in their merged draws. */
const MOST_SORTED = 64;

/** Some draws, and where they are. */
interface Piece {
  items: Item[];
  draws: Draw[];
  box: Box;
  depth: number;
}

const trianglesOf = ({ part: { geometry, copies } }: Item) =>
  (((geometry.indices?.length ?? vertexCountOf(geometry)) / 3) * (copies?.length ?? 16)) / 16;

/** The solid parts of one model. */
class NearFirstGroup implements PassGroup {
  readonly name = 'near first';
  readonly passes: RenderPass[];
  /** Only the parts of one material change places, so that the same material wins a tie from every side. */
  private readonly lists: Piece[][];
  private revision = -1;

  constructor(
    private readonly scene: LiveScene,
    maker: DrawMaker,
    pass: Pass,
    items: Item[],
  ) {
    const cutOuts = items.filter(isCutOut);
    const [whole, fronts, backs] = [pass, { ...pass, cull: 'back' }, { ...pass, cull: 'front', depthTest: 'less' }].map(
      (state) => ({ pass: state as Pass }),
    );
    const isSorted = (item: Item) => isCutOut(item) && cutOuts.length <= MOST_SORTED;
    const groups = groupBy(items, (item): unknown => (isSorted(item) ? item.material : maker.kindOf(item)));
    this.lists = [...groups.values()].map((group) =>
      (isSorted(group[0]) ? group.map((item) => [item]) : [group]).map((own) => ({
        items: own,
        draws: maker.meshes(own, isCutOut(own[0]) ? fronts : whole),
        box: emptyBox(),
        depth: 0,
      })),
    );
    const twoSided = cutOuts.filter(({ material }) => material.twoSided);
    this.passes = [
      { name: 'normal', state: pass, draws: this.draws, serves: 'both' },
      // A back face loses a tie with a front face.
      { name: 'back faces', state: backs.pass, draws: maker.meshes(twoSided, backs), serves: 'both' },
    ];
  }

  private get draws(): Draw[] {
    return this.lists.flatMap((pieces) => pieces.flatMap(({ draws }) => draws));
  }

  update(): void {
    const { camera, revision } = this.scene;
    const [x, y, z] = camera.forward;
    for (const pieces of this.lists) {
      if (pieces.length < 2) continue;
      for (const piece of pieces) {
        const { box, items } = piece;
        if (revision !== this.revision) includeAtRest(clearBox(box), items[0]);
        piece.depth = middle(box, 0) * x + middle(box, 1) * y + middle(box, 2) * z || 0;
      }
      pieces.sort((a, b) => a.depth - b.depth);
    }
    this.revision = revision;
    this.passes[0].draws = this.draws;
  }
}

/** Orders the draws of models that have many cut-outs. */
export default class NearFirst implements Plugin {
  constructor(private readonly scene: LiveScene) {}

  planOpaque(items: Item[], pass: Pass, maker: DrawMaker): Plan {
    const plan: Plan = [];
    const others: Item[] = [];
    const addOthers = () => others.length && plan.push(...declaredPasses(maker, [pass], others.splice(0)));
    for (const [placement, own] of groupBy(items, (item) => item.placement)) {
      if (this.gains(placement, own)) {
        addOthers();
        plan.push(new NearFirstGroup(this.scene, maker, pass, own));
      } else {
        for (const item of own) others.push(item);
      }
    }
    addOthers();
    return plan;
  }

  /** Elements that show the same model share their draws, and the later must win a tie. */
  private gains(placement: Placement, items: Item[]): boolean {
    const triangles = items.filter(isCutOut).reduce((sum, item) => sum + trianglesOf(item), 0);
    if (triangles < FEWEST_TRIANGLES || triangles > MOST_TRIANGLES) return false;
    return !this.scene.placements.some((other) => other !== placement && other.layout === placement.layout);
  }
}

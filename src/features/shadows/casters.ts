import {
  attempt,
  cached,
  codeOf,
  type Draw,
  type DrawMaker,
  hasHook,
  INVISIBLE,
  type Item,
  type Job,
  type LiveScene,
  materialShaderOf,
  normalPassesOf,
  Output,
  type Pass,
  type PassState,
  putInOrder,
  type RenderPass,
  type SceneNode,
  type Target,
  TRIANGLES,
  type View,
} from '../../core/index.ts';

const CASTING: PassState = {};
const DEPTH = { depth: 1 };

const cutsHoles = ({ effect }: SceneNode) => hasHook(effect!, 'alpha') || codeOf(effect!).discards;
/** Whether its own passes draw its surfaces, in place of the normal one. */
const replaces = ({ effect }: SceneNode) => effect!.normalPass === false;
const shapes = (node: SceneNode) => hasHook(node.effect!, 'vertex') || cutsHoles(node) || replaces(node);

/** Whether a pass draws a surface where it stands, and not a glow, a mask or what lies behind something. */
const drawsSurface = ({ screen, blend, colorWrite, depthWrite, depthTest = 'less' }: Pass) =>
  !screen &&
  blend !== 'add' &&
  colorWrite !== false &&
  depthWrite !== false &&
  /^(less|lequal|always)$/.test(depthTest);

const SHAPE_ONLY: Job = { pass: CASTING, only: shapes, shapeOnly: true };

const followsClock = (node: SceneNode) =>
  !materialShaderOf(node)?.hasStillShape && attempt(node, node.effect!.animated, node.values);

/** The job whose program draws an item's own surface with all its hooks, unless that surface stops no light. */
function jobOf(item: Item): Job | undefined {
  const { solid, blended } = normalPassesOf(item);
  if (item.part.geometry.mode < TRIANGLES) return undefined;
  if (blended) return blended;
  const { blend, colorWrite, depthWrite } = solid!.pass;
  return blend || colorWrite === false || depthWrite === false ? undefined : solid;
}

/** What casts shadows: the surfaces that are seen, with all the hooks that shape them. */
export class Casters {
  private readonly scene: LiveScene;
  private readonly maker: DrawMaker;
  private readonly byJob = new Map<Job, Item[]>();
  private readonly twoSided: Draw[];
  private readonly shaping: SceneNode[];
  private revision = -1;
  private pictureRevision = -1;
  private wasLit = false;

  constructor(scene: LiveScene, maker: DrawMaker) {
    this.scene = scene;
    this.maker = maker;
    this.shaping = scene.effects.filter(shapes);
    const casting = new Map<Job, Item[]>();
    for (const entry of putInOrder(maker.records.items, scene.effects)) {
      if (entry.owner) {
        const { owner, innermost, passes } = entry;
        const surfaces = innermost.filter(({ part }) => part.geometry.mode >= TRIANGLES);
        for (const { name, cull } of replaces(owner) ? passes.filter(drawsSurface) : []) {
          casting.set({ pass: { name, cull, alphaRange: [INVISIBLE, Infinity] }, owner }, surfaces);
        }
        continue;
      }
      for (const item of entry.items) {
        const job = jobOf(item);
        if (!job) continue;
        const isWhole = !job.pass.alphaRange && item.material.alphaMode === 'OPAQUE' && !item.effects.some(cutsHoles);
        cached(casting, isWhole ? SHAPE_ONLY : job, () => []).push(item);
        if (item.listedPresence !== 'ghost' || item.style!.fade) cached(this.byJob, job, () => []).push(item);
      }
    }
    this.twoSided = this.drawsOf(casting).map((draw) => ({ ...draw, cull: 'none' }));
  }

  /** Draws of all but the ghosts, as the camera sees them, by the programs that draw them in the picture. */
  asSeen(): Draw[] {
    return this.drawsOf(this.byJob);
  }

  /** Whether any effect moves them, or takes some of them away. */
  get areShaped(): boolean {
    return this.shaping.length > 0;
  }

  /** Whether anything that shadows depend on has changed in this frame. Call it once in each. */
  haveChanged(): boolean {
    const { scene, shaping, revision, pictureRevision, wasLit } = this;
    this.pictureRevision = scene.pictureRevision;
    this.revision = scene.revision;
    this.wasLit = shaping.some(({ isLit }) => isLit);
    return (
      revision !== scene.revision ||
      scene.changes.nodes.length > 0 ||
      (scene.clock.step !== 0 && shaping.some(followsClock)) ||
      ((wasLit || this.wasLit) && pictureRevision !== scene.pictureRevision)
    );
  }

  /** The pass that draws a shadow map. */
  mapPass(view: View, writes: Target): RenderPass {
    return {
      name: 'shadow map',
      state: CASTING,
      draws: this.twoSided,
      output: Output.shadow,
      clear: DEPTH,
      view,
      writes,
    };
  }

  /** The far side of a translucent solid needs no draw of its own here. */
  private drawsOf(byJob: Map<Job, Item[]>): Draw[] {
    return [...byJob].flatMap(([job, items]) =>
      this.maker.meshes(items, job).filter(({ cull }) => job.pass.cull || cull !== 'front'),
    );
  }
}

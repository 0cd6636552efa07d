import capFragment from '../../../shaders/section-cap.frag.glsl?raw';
import capVertex from '../../../shaders/section-cap.vert.glsl?raw';
import countFragment from '../../../shaders/section-count.frag.glsl?raw';
import patchVertex from '../../../shaders/section-patch.vert.glsl?raw';
import frame from '../../../shaders/section-frame.glsl?raw';
import {
  type Clear,
  codeOf,
  displaces,
  hasHook,
  INVISIBLE,
  type Job,
  Output,
  OWN_VERTICES,
  type PassGroup,
  type PassState,
  type PlanRequest,
  type RenderPass,
  type SceneNode,
  Scratch,
  type ShaderModule,
  type Target,
} from '../../core/index.ts';
import { CapDraws } from './cap-draws.ts';
import { PER_ROUND, shareCounters } from './counters.ts';
import { cutOf } from './cut.ts';
import { bodiesOf, type Body, findSections, locate, type Section } from './sections.ts';
import { solidsOf } from './solids.ts';

// Behind the cut, a line of sight meets more of a solid's back faces than of its front faces just where it has met the
// cut inside that solid. The faces are counted into textures, and each solid's cap is a rectangle that shows where its
// counter is not 0.

const COUNT: ShaderModule = { name: 'SECTION_COUNT', fragmentMain: frame + countFragment };
const PATCH: ShaderModule = { name: 'SECTION_PATCH', vertexMain: patchVertex };
const CAP: ShaderModule = { name: 'SECTION_CAP', glsl: frame + capFragment, vertexMain: frame + capVertex };

/** With one to four textures. */
const COUNTERS = [1, 2, 3, 4].map((length): Target => ({ formats: Array(length).fill('rgba8') }));
/** Counters start half-way, so that they can go both ways. */
const ZERO: Clear = { color: [128 / 255, 128 / 255, 128 / 255, 128 / 255] };

const OPAQUE = 1 - INVISIBLE;
const backFaces: PassState = {
  name: 'sectionCount',
  blend: 'add',
  cull: 'front',
  depthWrite: false,
  depthTest: 'always',
};
const frontFaces: PassState = { ...backFaces, blendEquation: 'reverse subtract' };
const solidCaps: PassState = { name: 'sectionCap', alphaRange: [OPAQUE, Infinity] };
const blendedCaps: PassState = {
  name: 'sectionCap',
  alphaRange: [INVISIBLE, OPAQUE],
  blend: 'over',
  depthWrite: false,
};
const pickedCaps: PassState = { name: 'sectionCap', alphaRange: [INVISIBLE, Infinity] };

const tints = ({ effect }: SceneNode) =>
  hasHook(effect!, 'alpha') || hasHook(effect!, 'glow') || codeOf(effect!).discards;

/** A cut's passes, which are made anew whenever it or anything that it covers has moved. */
export class Caps implements PassGroup {
  readonly name = 'section caps';
  passes: RenderPass[] = [];
  private readonly request: PlanRequest;
  private readonly bodies: Body[];
  private readonly scratch: Scratch;
  private readonly draws: CapDraws;
  private readonly jobs: Record<'count' | 'patch' | 'cap', Job>;
  /** As section-frame.glsl describes it. */
  private readonly u_cut = new Float32Array(24);
  private revision = -1;

  constructor(request: PlanRequest) {
    const { maker, owner } = (this.request = request);
    const isDrawn = ({ items }: Pick<Body, 'items'>) =>
      items.every(({ index, listedPresence }) => listedPresence !== 'gone' && maker.records.ofItem[index]);
    this.bodies = bodiesOf(solidsOf.get(owner)!.filter(isDrawn));
    this.scratch = new Scratch(maker.records.dataTexture);
    this.draws = new CapDraws(maker, owner, this.scratch);
    // The count needs the whole solid, so only what moves it may take part.
    const count = { pass: backFaces, owner, only: displaces, modules: [COUNT] };
    this.jobs = {
      count,
      patch: { ...count, modules: [COUNT, OWN_VERTICES, PATCH] },
      cap: { pass: solidCaps, owner, only: tints, modules: [OWN_VERTICES, CAP] },
    };
    // Its programs then compile along with the rest, and not at the moment when the cut first meets something.
    for (const { items } of this.bodies) for (const job of [count, this.jobs.cap]) maker.templateOf(items[0], job);
  }

  update(): void {
    const { scene, owner, maker } = this.request;
    const cut = cutOf(owner);
    const { origin } = maker.records;
    const hinge = [0, 1, 2].map((axis) => cut.hinge[axis] - origin[axis]);
    [hinge, cut.axis, ...cut.faces.flatMap(({ normal, along }) => [normal, along])].forEach((row, at) =>
      this.u_cut.set(row, at * 4),
    );
    this.u_cut[3] = cut.angle;

    const hasMoved = this.revision !== scene.revision;
    this.revision = scene.revision;
    if (hasMoved) locate(this.bodies);
    else if (!scene.changes.nodes.some((node) => node === owner || node.effect?.lineStyle)) return;

    const sections = findSections(this.bodies, cut);
    const rounds = Array.from({ length: shareCounters(sections) }, (): Section[] => []);
    for (const section of sections) rounds[Math.floor(section.counter / PER_ROUND)].push(section);
    this.scratch.reset();
    this.passes = rounds.flatMap((round) => this.passesFor(round));
  }

  private passesFor(sections: Section[]): RenderPass[] {
    const { maker, owner, scene } = this.request;
    const { jobs, draws } = this;
    for (const { body, counter } of sections) {
      for (const item of body.items) maker.records.writeTag(item, owner, counter % PER_ROUND);
    }
    const bodies = sections.map(({ body }) => body);
    const items = bodies
      .flatMap((body) => body.items)
      .sort((a, b) => maker.kindOf(a) - maker.kindOf(b) || a.index - b.index);
    const backs = maker.meshes(items, jobs.count, this.scratch.allocate);
    const fronts = backs.map((draw) => ({ ...draw, cull: 'back' as const }));

    const writes = COUNTERS[(Math.min(this.bodies.length, PER_ROUND) - 1) >> 2];
    const uniforms = { u_cut: this.u_cut };
    const counting = { name: 'section count', serves: 'both', output: Output.color, writes, uniforms } as const;
    const reads = Object.fromEntries(
      writes.formats.map((_, at): [string, [Target, number]] => [`u_counters${at}`, [writes, at]]),
    );
    const capping = { name: 'section cap', reads, uniforms };
    const { radius } = scene.framing.content;
    const caps = draws.caps(sections, jobs.cap, radius);
    const pickable = sections.filter(({ body }) => body.items[0].listedPresence !== 'ghost');
    const picked = pickable.length < sections.length ? draws.caps(pickable, jobs.cap, radius) : caps;
    return [
      { ...counting, state: backFaces, draws: [...backs, ...draws.patches(bodies, jobs.patch)], clear: ZERO },
      { ...counting, state: frontFaces, draws: fronts },
      { ...capping, state: solidCaps, draws: caps },
      { ...capping, state: blendedCaps, draws: caps },
      { ...capping, state: pickedCaps, draws: picked, serves: 'pointer' },
    ];
  }
}

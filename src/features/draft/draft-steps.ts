import { mat4, vec3 } from 'gl-matrix';
import {
  clamp,
  emptyBox,
  groupBy,
  halfDiagonal,
  identity,
  includeBox,
  includeTransformed,
  type Layout,
  type LiveScene,
  middle,
  Pacer,
  type SceneNode,
  type Steps,
  TRIANGLES,
  vertexCountOf,
} from '../../core/index.ts';
import { Assembly } from './assembly.ts';
import { Axes, directionOf } from './axis.ts';
import { axesOf, type Body, createBody } from './body.ts';
import { fastenEarly } from './fasten-early.ts';
import { findMoves, type Move } from './take-apart.ts';
import type { DraftedStep, DraftOptions } from './types.ts';
import { bodiesOf, type Unit } from './unit.ts';
import { Viewpoints } from './viewpoints.ts';
import { Wording } from './wording.ts';

/** The time grows with the square of the parts, and a guide to more would be too long to follow. */
const MAX_PARTS = 2_000;
const MAX_TRIANGLES = 10_000_000;
/** The gap between a part and its seat, once it is clear: a share of its own diagonal, within shares of the model's. */
const GAP = { own: 0.6, least: 0.07, most: 0.2 };
/** The camera closes in where a step's parts and those that they touch take up less than this of what is built. */
const CLOSE_UP = 0.6;
/** The shares of the work that are done once contacts are found, and once the order is. */
const STAGES = { contacts: 0.4, order: 0.85 };

const diagonalOf = (things: { box: Float64Array }[]) =>
  halfDiagonal(things.reduce((all, { box }) => includeBox(all, box), emptyBox())) * 2;

function* gatherBodies(layout: Layout, fromModel: mat4): Steps<Body[]> {
  const parts = layout.parts.filter(({ geometry, isBackdrop }) => geometry.mode >= TRIANGLES && !isBackdrop);
  const byNode = groupBy(parts, ({ node }) => node);
  const corners = parts.reduce(
    (sum, { geometry, copies }) =>
      sum + ((geometry.indices?.length ?? vertexCountOf(geometry)) * (copies?.length ?? 16)) / 16,
    0,
  );
  if (byNode.size < 2) throw new Error('The model is one part, so there is nothing to put together.');
  if (byNode.size > MAX_PARTS || corners > MAX_TRIANGLES * 3) {
    const limits = `${MAX_PARTS.toLocaleString('en')} parts and ${MAX_TRIANGLES.toLocaleString('en')} triangles`;
    throw new Error(`Steps can be drafted for up to ${limits}. Export one sub-assembly at a time.`);
  }
  const bodies: Body[] = [];
  for (const own of byNode.values()) yield void bodies.push(createBody(layout, own, fromModel));
  return bodies;
}

/** `toElement` turns an offset of drafting into the element's axes. */
function* describe(
  moves: Move[],
  assembly: Assembly,
  layout: Layout,
  toElement: (offset: number[]) => number[],
): Steps<DraftedStep[]> {
  const wording = new Wording(layout);
  const viewpoints = new Viewpoints();
  const fitted: Unit[] = [];
  const steps: DraftedStep[] = [];
  for (const move of moves) {
    const { units, way, isBlocked = false } = move;
    const attributes: DraftedStep['attributes'] = { adds: wording.selectorFor(units) };
    const built = new Set(bodiesOf(fitted));
    const direction = way ? directionOf(way) : [0, 0, 0];
    const clear = way ? Math.max(...units.map((unit) => assembly.clearance(unit, way, built))) : 0;
    const distance = clear + clamp(diagonalOf(units.slice(0, 1)) * GAP.own, GAP.least, GAP.most);
    if (way) attributes.along = toElement(direction.map((value) => value * distance)).join(' ');
    attributes['camera-orbit'] = viewpoints.choose(units, direction, [0, clear, distance]).join(' ');

    const touched = new Set(assembly.neighboursOf(bodiesOf(units)));
    const near = [...units, ...fitted.filter(({ bodies }) => bodies.some((body) => touched.has(body)))];
    if (near.length > units.length && diagonalOf(near) < diagonalOf(fitted) * CLOSE_UP)
      attributes['focus-parts'] = wording.selectorFor(near);
    steps.push({ caption: wording.captionFor(move), attributes, isBlocked });
    fitted.push(...units);
    yield* viewpoints.add(bodiesOf(units));
  }
  return steps;
}

/** `matrix` leads to the world from the model's axes, and `world` from the element's, which `along` is in. */
function* draft(layout: Layout, matrix: mat4, world: mat4, onprogress: (done: number) => void): Steps<DraftedStep[]> {
  const box = emptyBox();
  includeTransformed(box, layout.box, matrix);
  const size = halfDiagonal(box) * 2;
  const fromModel = mat4.scale(identity(), identity(), [1 / size, 1 / size, 1 / size]);
  mat4.translate(
    fromModel,
    fromModel,
    [0, 1, 2].map((axis) => -middle(box, axis)),
  );
  const assembly = new Assembly(
    yield* gatherBodies(layout, mat4.multiply(fromModel, fromModel, matrix)),
    new Axes(axesOf(matrix)),
  );
  yield* assembly.findContacts();
  onprogress(STAGES.contacts);
  const found = yield* findMoves(assembly, layout.model.nodes, (done) =>
    onprogress(STAGES.contacts + (STAGES.order - STAGES.contacts) * done),
  );

  const fromWorld = mat4.invert(identity(), world)!;
  fromWorld[12] = fromWorld[13] = fromWorld[14] = 0;
  const toElement = (offset: number[]) => {
    const turned = vec3.transformMat4(
      [0, 0, 0],
      offset.map((value) => value * size),
      fromWorld,
    ) as number[];
    // Four digits of the whole, so that a pin at an angle still runs true to its hole.
    const places = clamp(3 - Math.floor(Math.log10(vec3.length(turned))), 0, 100);
    return turned.map((value) => Number(value.toFixed(places)) + 0);
  };
  const steps = yield* describe(yield* fastenEarly(assembly, found), assembly, layout, toElement);
  onprogress(1);
  return steps;
}

/** Waits for the node's model. It works in short tasks, so that the page stays alive. */
export async function draftSteps(node: SceneNode, options: DraftOptions = {}): Promise<DraftedStep[]> {
  const { signal = new AbortController().signal, onprogress = () => {} } = options;
  const scene = node.scene as LiveScene | undefined;
  await scene?.settled();
  signal.throwIfAborted();
  const placement = scene?.placements.find((each) => each.node === node && each.layout === node.fileLayout);
  if (!placement) throw new Error('Steps can be drafted only for a model that is loaded and shown in a scene.');
  // Copies, in case the element moves meanwhile.
  return new Pacer(signal).run(draft(placement.layout, placement.matrix.slice(), node.world.slice(), onprogress));
}

// What the content says about an attribute: how far its slider should reach, and what "auto" stands for just now.
import {
  type Box,
  CoveredBox,
  emptyBox,
  includeTransformed,
  isEmpty,
  isTarget,
  largestScale,
  length,
  lightDirectionOf,
  type LiveScene,
  longestSide,
  middle,
  middleOf,
  parentOf,
  reachAlong,
  type SceneNode,
  sceneOf,
  type ToolTarget,
  type Values,
} from '../../core/index.ts';
import { isDeclared, type AttributeRef } from './binding.ts';

export interface Measure {
  /** The value in force while the attribute is absent. */
  auto?: ArrayLike<number>;
  /** Where the attribute makes a difference. */
  span?: [low: number, high: number];
  /** Declared ranges suit content of size 1 at the origin. This is the size and the middle that it has instead. */
  size?: number;
  center?: number[];
}

interface Subject {
  element: ToolTarget;
  values: Values;
  scene: LiveScene;
  /** The attribute's value when the row was made. */
  first?: number;
}

/** The box around all that an effect covers, in its element's axes. */
const coveredBox = (scene: LiveScene, node: SceneNode): Box => new CoveredBox(node, scene.coveredBy(node)).measure();

function spanAlong(box: Box, [x, y, z]: number[]): [number, number] {
  const [center, reach] = [x * middle(box, 0) + y * middle(box, 1) + z * middle(box, 2), reachAlong(box, x, y, z)];
  return [(center - reach) / length(x, y, z), (center + reach) / length(x, y, z)];
}

/** A length in the parent's axes. It goes by the largest mesh there, which no move changes. */
function inParent({ element, scene }: Subject): Measure {
  let above = parentOf(element);
  while (above && !(isTarget(above) && above.node)) above = parentOf(above);
  const parent = (above as ToolTarget | undefined)?.node;
  const { index = 0, end = Infinity } = parent ?? {};
  let size = 0;
  for (const { node, layout, matrix } of scene.placements) {
    if (node.index >= index && node.index < end) size = Math.max(size, longestSide(layout.box) * largestScale(matrix));
  }
  return { size: size / (parent ? largestScale(parent.world) : 1) };
}

/** A point in the file's units, whatever `size` says. */
const inFile = ({ scene }: Subject): Measure => ({
  size: scene.placements.reduce((most, { layout }) => Math.max(most, longestSide(layout.box)), 0),
});

const inWorld = ({ framing: { content } }: LiveScene, auto: ArrayLike<number>): Measure =>
  isEmpty(content.box) ? { auto } : { auto, size: longestSide(content.box), center: middleOf(content.box) };

/** The slope and offset that a fade would have with these values. */
function rampOf({ element: { node }, scene }: Subject, values: Values): number[] {
  const { world, opacity, effect } = node!;
  let ramp = [0, 0];
  const set = (name: string, slope: number, offset = 0) => {
    if (name === 'ramp') ramp = [slope, offset];
  };
  const [origin, box] = [[0, 0, 0], coveredBox(scene, node!)];
  effect!.derive!({ values, world, opacity, set, origin, box, time: 0, camera: scene.camera });
  return ramp;
}

const NO_RAMP = { fadeStart: null, fadeEnd: null, fadeSlope: null, fadeOffset: null };

function fade(subject: Subject, pick: 'start' | 'end' | 'slope' | 'offset'): Measure {
  const [slope, offset] = rampOf(subject, subject.values);
  const auto = [{ start: -offset / slope, end: (1 - offset) / slope, slope, offset }[pick]];
  // The default ramp fades the far half of the content, so it gives the content's depth. The sliders reach to a ramp
  // eight times as steep, and to a quarter of that depth beyond the content.
  const [rate, shift] = rampOf(subject, { ...subject.values, ...NO_RAMP });
  if (pick === 'slope') return { auto, span: [0, rate * 8] };
  // With a given slope, the offset moves the ramp from the front of the content to its back.
  if (pick === 'offset') return { auto, span: [(slope * (shift - 1)) / rate, 1 + (slope * (shift + 1)) / rate] };
  return { auto, span: [Math.max((-1.5 - shift) / rate, 0), (1.5 - shift) / rate] };
}

function heights({ element: { node }, values: { space, axis }, scene }: Subject): [number, number] | undefined {
  if (space === 'bounds') return undefined;
  const direction = ['x', 'y', 'z'].map((each) => +(each === axis));
  const [own, inWorld] = [coveredBox(scene, node!), emptyBox()];
  includeTransformed(inWorld, own, node!.world);
  return spanAlong(space === 'world' ? inWorld : own, direction);
}

/** The material of its own mesh, or of the first part that it styles. */
const materialOf = ({ element: { node }, scene }: Subject) =>
  scene.items.find(({ placement, effects }) => placement.node === node || effects.includes(node!))?.part.material;

/** `<effect-scene>`, whose class this folder cannot import. */
type Viewer = LiveScene['host']['element'] & { getCameraView(): { orbit: number[] } };

/** By attribute, after its element's tag if it is that element's alone. */
const measures: Record<string, (subject: Subject) => Measure> = {
  position: inParent,
  move: inParent,
  'anchor-point': inFile,
  pivot: inFile,
  'camera-position': ({ scene }) => inWorld(scene, scene.camera.eye),
  'camera-target': ({ scene }) => inWorld(scene, [scene.camera.orbit.x, scene.camera.orbit.y, scene.camera.orbit.z]),
  'camera-orbit': ({ scene }) => ({ auto: (scene.host.element as Viewer).getCameraView().orbit }),
  fov: ({ scene }) => ({ auto: [scene.values.fov] }),
  'min-elevation': () => ({ auto: [-90] }),
  'max-elevation': () => ({ auto: [90] }),
  // The camera controls' own limits, at a zoom of 1.
  'min-zoom': () => ({ span: [0.1, 1], auto: [1 / 3] }),
  'max-zoom': () => ({ span: [1, 20], auto: [10] }),
  'light-direction': ({ scene }) => ({ auto: [...lightDirectionOf(scene)] }),
  'part-style opacity': () => ({ auto: [1] }),
  transmission: (subject) => ({ auto: [materialOf(subject)?.transmission?.factor ?? 0] }),
  'effect-scene time': ({ scene }) => ({ auto: [scene.clock.time % 10] }), // Its slider covers ten seconds.
  metalness: (subject) => ({ auto: [materialOf(subject)?.metalness ?? 0] }),
  roughness: (subject) => ({ auto: [materialOf(subject)?.roughness ?? 0.5] }),
  size({ element: { node }, first }) {
    const own = longestSide(node?.layout?.box ?? emptyBox());
    return { auto: [own], size: first ?? own };
  },
  'section-cut offset'({ element, values, scene }) {
    const span = spanAlong(coveredBox(scene, element.node!), values.normal);
    return { span, auto: [(span[0] + span[1]) / 2] };
  },
  'height-gradient center'(subject) {
    const span = heights(subject);
    const margin = span ? (span[1] - span[0]) / 2 : 0;
    return { span: span && [span[0] - margin, span[1] + margin] };
  },
  'height-gradient radius'(subject) {
    const span = heights(subject);
    return { span: span && [0, span[1] - span[0]] };
  },
  'depth-fade-mesh fade-origin'({ scene }) {
    // A tenth of the camera's range: from further off than the content is wide, all of it has faded.
    const { size = 5, ...rest } = inWorld(scene, scene.camera.eye);
    return { ...rest, size: size / 10 };
  },
  'depth-fade-mesh fade-start': (subject) => fade(subject, 'start'),
  'depth-fade-mesh fade-end': (subject) => fade(subject, 'end'),
  'depth-fade-mesh fade-slope': (subject) => fade(subject, 'slope'),
  'depth-fade-mesh fade-offset': (subject) => fade(subject, 'offset'),
};

export function measure({ element, name, type: { attribute } }: AttributeRef, first?: number): Measure {
  const scene = sceneOf(element);
  const key = [`${element.localName} ${attribute}`, attribute].find((each) => Object.hasOwn(measures, each));
  return scene && key && isDeclared({ element, name })
    ? measures[key]({ element, values: element.shown, scene, first })
    : {};
}

// Turns the light from all around into a list of disc lights, each of which gets a shadow map.
import { vec3 } from 'gl-matrix';
import { clamp } from '../../core/index.ts';

export interface AreaLight {
  /** Toward it. */
  direction: vec3;
  /** The tangent of its angular radius. */
  spread: number;
  /** Its radiance times its solid angle; nothing for a piece of the key light. */
  power: vec3;
  solidAngle: number;
  /** The radiance of a white surface that has its back to it, in the open. */
  behind: vec3;
}

export type Radiance = (x: number, y: number, z: number) => number[];

interface Patch {
  column: number;
  row: number;
  direction: vec3;
  power: vec3;
  solidAngle: number;
  /** Half for its brightness and half for its size, since dim sky must be sampled too. */
  importance: number;
}

/** Finer than the lights are spaced, and coarse enough to sum in a few milliseconds. */
const [COLUMNS, ROWS] = [128, 64];
/** The angle from one row to the next. */
const STEP = Math.PI / ROWS;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The tangent of the angular radius of the key light, and of the part of the surroundings that is taken for one. */
export const KEY_SPREAD = 0.14;
/** Lights within 20° of each other count as one when the brightest is looked for. */
const MAIN_COSINE = Math.cos(0.35);

const luminance = ([r, g, b]: vec3): number => 0.2126 * r + 0.7152 * g + 0.0722 * b;
const sum = <T>(all: T[], part: (each: T) => number) => all.reduce((total, each) => total + part(each), 0);

/** Scaled to a mean radiance of 1. */
function patchesOf(radiance: Radiance): Patch[] {
  const patches = Array.from({ length: COLUMNS * ROWS }, (_, at): Patch => {
    const [column, row] = [at % COLUMNS, Math.floor(at / COLUMNS)];
    const [angle, y, level] = [(column + 0.5) * STEP, Math.cos((row + 0.5) * STEP), Math.sin((row + 0.5) * STEP)];
    const direction = vec3.fromValues(Math.cos(angle) * level, y, Math.sin(angle) * level);
    const solidAngle = level * STEP * STEP;
    const power = vec3.scale(vec3.create(), radiance(direction[0], y, direction[2]), solidAngle);
    return { column, row, direction, power, solidAngle, importance: 0 };
  });
  const mean = sum(patches, ({ power }) => luminance(power)) / (4 * Math.PI) || 1;
  for (const patch of patches) {
    patch.importance = patch.solidAngle + luminance(vec3.scale(patch.power, patch.power, 1 / mean));
  }
  return patches;
}

/** One light for these patches, or for one of `shares` equal shares of them. */
function join(patches: Patch[], shares = 1): AreaLight {
  const [direction, power] = [vec3.create(), vec3.create()];
  const total = sum(patches, ({ importance }) => importance);
  for (const patch of patches) {
    vec3.scaleAndAdd(direction, direction, patch.direction, patch.importance / total);
    vec3.scaleAndAdd(power, power, patch.power, 1 / shares);
  }
  // The mean of a disc's directions falls short of length 1 by a quarter of its radius squared.
  const spread = Math.max(2 * Math.sqrt(Math.max(1 - vec3.length(direction), 0)), STEP / 2);
  const solidAngle = sum(patches, (patch) => patch.solidAngle) / shares;
  return { direction: vec3.normalize(direction, direction), spread, power, solidAngle, behind: vec3.create() };
}

/** Median cut: halves a block of patches by importance, across its longer side, until there are `count` lights. */
function cut(patches: Patch[], count: number): AreaLight[] {
  if (count === 1 || patches.length === 1) return Array.from({ length: count }, () => join(patches, count));
  const [first, last] = [patches[0], patches.at(-1)!];
  const width = (last.column - first.column) * Math.sin(((first.row + last.row + 1) / 2) * STEP);
  const axis = width > last.row - first.row ? 'column' : 'row';

  const total = sum(patches, ({ importance }) => importance);
  const lines = new Float64Array(COLUMNS);
  for (const patch of patches) lines[patch[axis]] += patch.importance;
  let [end, before] = [first[axis], lines[first[axis]]];
  while (end + 1 < last[axis] && before + lines[end + 1] / 2 < total / 2) before += lines[++end];
  const share = clamp(Math.round((before / total) * count), 1, count - 1);
  const isBefore = (patch: Patch) => patch[axis] <= end;
  const [near, far] = [patches.filter(isBefore), patches.filter((patch) => !isBefore(patch))];
  return [...cut(near, share), ...cut(far, count - share)];
}

/** In an order in which any first few are spread all around. */
export function skyLights(radiance: Radiance, count: number): AreaLight[] {
  const lights = cut(patchesOf(radiance), count);
  for (const light of lights) {
    const facing = ({ direction }: AreaLight) => Math.max(-vec3.dot(direction, light.direction), 0);
    for (const other of lights) vec3.scaleAndAdd(light.behind, light.behind, other.power, facing(other) / Math.PI);
  }
  const place = (index: number) => (index * GOLDEN_ANGLE) % (2 * Math.PI);
  return [...lights.keys()].sort((a, b) => place(a) - place(b)).map((index) => lights[index]);
}

const [X_AXIS, Y_AXIS] = [vec3.fromValues(1, 0, 0), vec3.fromValues(0, 1, 0)];

/** A direction at right angles to another, which serves as its map's x axis. */
export function acrossFrom(direction: vec3, across = vec3.create()): vec3 {
  vec3.cross(across, Math.abs(direction[1]) < 0.999 ? Y_AXIS : X_AXIS, direction);
  return vec3.normalize(across, across);
}

/** One of `count` pieces of the key light's disc. The first few are spread over all of it. */
export function keyLight(toward: vec3, index: number, count: number): AreaLight {
  const across = acrossFrom(toward);
  const radius = KEY_SPREAD * Math.sqrt((((index * 7) % count) + 0.5) / count);
  const angle = ((index * 7) % count) * GOLDEN_ANGLE;
  const direction = vec3.scaleAndAdd(vec3.create(), toward, across, radius * Math.cos(angle));
  vec3.scaleAndAdd(direction, direction, vec3.cross(across, toward, across), radius * Math.sin(angle));
  const spread = (KEY_SPREAD * 1.5) / Math.sqrt(count);
  return {
    direction: vec3.normalize(direction, direction),
    spread,
    power: vec3.create(),
    solidAngle: 0,
    behind: vec3.create(),
  };
}

/** The brightest part of the sky, and the light that it gives to a surface that faces it, over that of the rest. */
export function brightest(lights: AreaLight[]): { direction: vec3; strength: number } {
  const near = ({ direction }: AreaLight) =>
    lights.filter((other) => vec3.dot(other.direction, direction) > MAIN_COSINE);
  const excess = (group: AreaLight[]) => sum(group, ({ power, solidAngle }) => luminance(power) - solidAngle);
  const group = lights.map(near).reduce((best, each) => (excess(each) > excess(best) ? each : best));
  const direction = vec3.create();
  for (const light of group) vec3.scaleAndAdd(direction, direction, light.direction, luminance(light.power) + 1e-6);
  const power = Math.max(excess(group), 0);
  return { direction: vec3.normalize(direction, direction), strength: power / (Math.PI - power / 4 + 0.01) };
}

import type { Effect, Pass } from '../effect/effect.ts';
import { codeOf, hasHook } from '../effect/glsl.ts';
import { MAX_SCALARS } from '../gl/attributes.ts';
import type { Uniforms } from '../gl/program.ts';
import type { Geometry } from '../model/model.ts';
import type { Item } from '../scene/item.ts';
import type { SceneEffect } from '../scene/scene-effect.ts';
import type { SceneNode } from '../scene/node.ts';
import { idOf } from '../util/cached.ts';
import { BASE, MAPS, OWN_VERTICES, PBR, type ShaderModule, STUDIO, usesMaps } from './material-layout.ts';
import { shadingOf } from './shading.ts';
import { slotsOf } from './slots.ts';

/** All that a program's source is generated from. */
export interface ProgramKey {
  /** Those with hooks, innermost first, each with its slot in a record. */
  effects: [effect: Effect, slot: number][];
  /** Whether each effect is there once, and records say which to run. */
  looped?: boolean;
  /** The function that replaces base colour and lighting, and the effect that has it. */
  pass?: { name: string; effect: Effect };
  /** Switches in the base program, such as `UNLIT` and `MORPH`. */
  defines: string[];
  /** A screen pass has none. */
  modules?: ShaderModule[];
  /** The elements whose effects it was first made for, outermost last. They have no say in its source. */
  nodes?: SceneNode[];
}

/** How some items are to be drawn: the pass, and what its programs need or may leave out. */
export interface Job {
  pass: Pass;
  /** The node whose effect has the pass's function. */
  owner?: SceneNode;
  /** Which effects' hooks run, if not all. */
  only?: (node: SceneNode) => boolean;
  /** Whether lighting is left out, for a pass that needs no colours. */
  unlit?: boolean;
  /** Whether the program has an empty fragment stage, for the depths of surfaces that discard nothing. */
  shapeOnly?: boolean;
  /** What its programs have besides the material's. */
  modules?: ShaderModule[];
}

/** The hooks by which an effect's own shader takes the place of materials, in every pass that draws them. */
export interface MaterialShader<Refs = unknown> {
  /** Whether the clock changes only its colours, so that its shadows can be kept. */
  readonly hasStillShape: boolean;
  extendProgram(programKey: ProgramKey, item: Item, job: Job, owner: SceneNode): void;
  /** Adds to a draw's uniforms. Returns the geometry with any vertex data that the shader needs and the file lacks. */
  bind(uniforms: Uniforms, geometry: Geometry, item: Item, owner: SceneNode, refs: Refs): Geometry;
}

export const materialShaderOf = (node?: SceneNode): MaterialShader | undefined =>
  (node?.effect as { material?: MaterialShader } | undefined)?.material;

/** The innermost effect on an item that has such a shader. */
export const materialOwnerOf = ({ effects }: Item): SceneNode | undefined => effects.find(materialShaderOf);

/** A deeper stack shares one looping program, or every further level would compile a longer one. */
const LONGEST_UNROLLED = 6;

export function programKeyFor(
  item: Item,
  { pass, owner, only, unlit, shapeOnly, modules: further = [] }: Job,
): ProgramKey {
  const { material, stack } = item;
  const { geometry, copies } = item.part;
  const shading = unlit || shapeOnly || pass.name ? 'unlit' : shadingOf(item);
  const modules = [BASE];
  if (material.glossColor || usesMaps(MAPS, material)) modules.push(MAPS);
  if (shading === 'pbr') modules.push(PBR, STUDIO);
  modules.push(...further);

  const { nodes, effects, hooks } = slotsOf(stack);
  const running = nodes.slice(0, hooks).flatMap((node, slot) => (only?.(node) === false ? [] : slot));
  const all: SceneEffect[] = [...running.map((slot) => effects[slot]), ...(pass.name ? [owner!.effect!] : [])];
  const readsUv = material.baseMap || modules.includes(MAPS) || all.some((effect) => codeOf(effect).reads.uv);
  // These have hooks that follow the lighting.
  const late = all.filter((effect) => hasHook(effect, 'glow') || hasHook(effect, 'alpha'));
  const switches = {
    UNLIT: shading === 'unlit',
    LAMBERT: shading === 'lambert',
    HAS_HOOKS: all.length,
    NORMAL_MAPPED: material.normalMap,
    MORPH: geometry.targets?.length,
    COPIES: copies,
    PROJECT: readsUv && !geometry.vertices.uv0,
    DISCARD: pass.alphaRange || pass.nearest || material.alphaMode !== 'OPAQUE',
    NEAREST: pass.nearest,
    LATE_HOOKS: late.length,
    LATE_DERIVATIVES: late.some((effect) => codeOf(effect).differentiates),
    SHAPE_ONLY: shapeOnly,
    OPENS: all.some((effect) => effect.clips),
  };

  const looped = running.length > LONGEST_UNROLLED;
  const distinct = [...new Set(running.map((slot) => effects[slot]))].sort((a, b) => idOf(a) - idOf(b));
  return {
    effects: looped ? distinct.map((effect) => [effect, 0]) : running.map((slot) => [effects[slot], slot]),
    looped,
    pass: pass.name ? { name: pass.name, effect: owner!.effect! } : undefined,
    defines: Object.entries(switches).flatMap(([name, isOn]) => (isOn ? name : [])),
    modules,
    nodes,
  };
}

export const serializeKey = ({ effects, looped, pass, defines, modules }: ProgramKey): string =>
  [defines, modules?.map(idOf), pass?.name, idOf(pass?.effect), looped, effects.map(([it, at]) => [idOf(it), at])].join(
    ' ',
  );

export const effectsIn = ({ effects, pass }: ProgramKey): Effect[] => [
  ...new Set([...(pass ? [pass.effect] : []), ...effects.map(([effect]) => effect)]),
];

/** The per-vertex numbers that a mesh program's effects read, in lower case and in the order of its attributes. */
export function scalarsIn(programKey: ProgramKey): string[] {
  if (programKey.modules?.includes(OWN_VERTICES)) return [];
  const names = effectsIn(programKey).flatMap((effect) => codeOf(effect).scalars.map((name) => name.toLowerCase()));
  return [...new Set(names)].slice(0, MAX_SCALARS);
}

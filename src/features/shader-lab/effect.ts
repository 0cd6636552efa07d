// Makes an effect of a compiled shader.
import { type BuiltInEffect, codeOf, type Pass } from '../../core/index.ts';
import type { CompiledShader } from '../../shaderlab/lab/compile.ts';
import type { Property } from '../../shaderlab/lab/properties.ts';
import type { Stage } from '../../shaderlab/program.ts';
import { ENGINE_VALUES, readsClock } from './engine.ts';
import { describedTexture } from './glsl.ts';
import { LinkedShader, stagesOf } from './linked-shader.ts';
import { LabMaterial } from './material.ts';
import { type Parameter, ParameterTable, shapeOf } from './parameters.ts';
import { planScreen } from './passes.ts';
import { Textures } from './textures.ts';

export interface LabEffect extends BuiltInEffect {
  linked: LinkedShader;
  /** Of the file that it was compiled from. */
  text: string;
  warnings: string[];
}

/** What a sprite's or a canvas's renderer sets, where 0 would leave nothing to see. */
const RENDERER_VALUES = /^(_RendererColor|_Flip)$/;
const IDENTITY_TILING = [1, 1, 0, 0];

/** The attributes that a shader has: its properties, their tiling, and whatever else its programs read. */
export function parametersOf(
  properties: Property[],
  keyOf: (name: string) => string,
  stages: Stage[] = [],
  isFile: (texture: string) => boolean = () => true,
): Parameter[] {
  const all = new Map<string, Parameter>();
  const add = (name: string, initial: number[], property?: Property) => {
    if (!all.has(name)) all.set(name, { name, key: keyOf(name), property, initial });
    return all.get(name)!;
  };
  for (const property of properties)
    add(property.name, typeof property.value === 'string' ? [] : property.value, property);
  for (const { name, type } of properties) if (type === '2D') add(`${name}_ST`, IDENTITY_TILING);
  for (const { texture } of stages.flatMap(({ reads }) => reads)) if (isFile(texture)) add(texture, []);
  for (const uniform of stages.flatMap(({ uniforms }) => uniforms)) {
    const { name } = uniform;
    const isEngines = ENGINE_VALUES.has(name) || describedTexture(name) || /^(unity|glstate)_/.test(name);
    if (isEngines && !all.has(name)) continue;
    const [rows, columns] = shapeOf(uniform);
    const zeros = Array<number>(rows * columns).fill(+RENDERER_VALUES.test(name));
    const parameter = add(name, name.endsWith('_ST') ? IDENTITY_TILING : zeros);
    // Passes may declare it with different sizes.
    if (!parameter.uniform || shapeOf(parameter.uniform)[1] < columns) parameter.uniform = uniform;
  }
  return [...all.values()];
}

export interface EffectOptions {
  properties: Property[];
  keyOf: (name: string) => string;
  isScreen: boolean;
  /** Whether the element has a `reach`. An effect that may have one has its meshes measured at every change. */
  reaches: boolean;
  text: string;
  /** The URL of that text, or what stands for one. */
  file: string;
}

export function createEffect(compiled: CompiledShader, options: EffectOptions, warnings: string[]): LabEffect {
  const { properties, keyOf, isScreen, text, file } = options;
  const stages = compiled.passes.flatMap(stagesOf);
  const colorSpace = compiled.passes[0]?.program.colorSpace ?? 'gamma';
  const grabbed = [...new Set(compiled.passes.flatMap(({ grabs }) => grabs)), '_CameraOpaqueTexture'];
  const textures = new Textures(properties, isScreen ? [...grabbed, '_MainTex', '_BlitTexture'] : grabbed, colorSpace);
  const parameters = parametersOf(properties, keyOf, stages, (name) => textures.isFile(name));
  const table = new ParameterTable(parameters, colorSpace);

  const isAnimated = stages.some(readsClock);
  const effect = {
    shader: table.glsl,
    derive: table.write,
    animated: () => isAnimated,
    text,
    warnings,
  } as unknown as LabEffect;
  const linked = new LinkedShader(compiled, parameters, { table, textures, isScreen, code: codeOf(effect) }, file);
  effect.linked = linked;
  effect.explain = (log) => linked.explain(log);
  // This list is for readers and for `show-pass`. The draws have states of their own.
  effect.passes = linked.passes.map(({ name, states: [{ cull, depthTest, depthWrite, blend, colorMask }] }): Pass => {
    if (isScreen) return { name, screen: 'reads' };
    return {
      name,
      cull: cull === 'back' ? undefined : cull,
      depthTest: depthTest === 'lequal' ? undefined : depthTest,
      depthWrite: depthWrite && undefined,
      colorWrite: colorMask!.includes(true) && undefined,
      blend,
    };
  });
  if (isScreen) return Object.assign(effect, { plan: planScreen.bind(null, effect, linked) });
  const material = new LabMaterial(effect, linked);
  return Object.assign(effect, {
    material,
    overrideMaterials: material.override,
    normalPass: false,
    standIn: 'sphere',
    reach: options.reaches ? ({ reach }) => reach : undefined,
  } satisfies Partial<BuiltInEffect>);
}

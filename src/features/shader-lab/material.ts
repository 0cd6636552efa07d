import {
  cached,
  CLEAR_STENCIL,
  type Coverage,
  createMaterial,
  currentGpu,
  displaces,
  type DrawMaker,
  type Effect,
  type Geometry,
  type GpuRefs,
  hasHook,
  idOf,
  type Item,
  type Job,
  mapFields,
  type Material,
  type MaterialJob,
  materialOwnerOf,
  type MaterialPasses,
  type Pass,
  PBR,
  type ProgramKey,
  type SceneNode,
  type StoredImage,
  slotsOf,
  STUDIO,
  type TextureMap,
  type Uniforms,
} from '../../core/index.ts';
import { readsClock } from './engine.ts';
import { completeGeometry } from './geometry.ts';
import { type LinkedPass, type LinkedShader, stagesOf } from './linked-shader.ts';
import { isPlain, listDefines, NORMALS, renderPasses } from './passes.ts';
import type { FoundMap } from './textures.ts';

/** What the rest of the renderer sees of a part that a shader draws. Parts share a draw only if all this is equal. */
interface StandIn extends Material {
  own: { base?: TextureMap; normal?: TextureMap };
  /** Tells elements apart, where the shader has arrays. */
  element: number;
}

/** Unity sorts from back to front in any later queue. */
const LAST_OPAQUE_QUEUE = 2500;
/** The base program's varyings, and those that carry an object's matrices. */
const [BASE_VARYINGS, MATRIX_VARYINGS] = [12, 7];
const UV_ROWS = Object.values(mapFields('own', [(material) => (material as StandIn).own.base]));

/** The draw lists in which a shader has used the stencil. The first must not find other effects' marks there. */
const stencilled = new WeakSet<DrawMaker>();

/** Draws meshes with a shader, in place of their own materials. */
export class LabMaterial implements MaterialPasses {
  private readonly passOf = new Map<Pass, LinkedPass>();
  /** By the element, or where all elements can share draws, by the pass. */
  private readonly jobs = new WeakMap<object, MaterialJob>();

  constructor(
    private readonly effect: Effect,
    private readonly linked: LinkedShader,
  ) {
    for (const pass of linked.passes) for (const state of pass.states) this.passOf.set(state, pass);
  }

  get hasStillShape(): boolean {
    const { main } = this.linked;
    if (!main) return true;
    const { vertex, fragment } = main.program;
    const hasHoles = fragment.discards || fragment.writesDepth || main.blending.coverage !== '1.';
    return !readsClock(vertex) && !(hasHoles && readsClock(fragment));
  }

  readonly override = ({ node, covered }: Coverage): void => {
    const made = new Map<string, StandIn>();
    for (const item of covered) {
      if (materialOwnerOf(item) !== node) continue;
      const { material, normalMap } = item;
      const texture = item.texture?.value;
      item.texture = item.normalMap = undefined;
      item.material = cached(made, `${idOf(material)} ${idOf(texture)} ${idOf(normalMap)}`, () => ({
        ...this.standInFor(material),
        own: {
          base: texture ? { image: texture } : material.baseMap,
          normal: normalMap ? { image: normalMap } : material.normalMap,
        },
        element: this.linked.linkage.table.arrays.length ? idOf(node) : 0,
      }));
    }
  };

  jobOf(item: Item, node: SceneNode): MaterialJob | undefined {
    const { linked } = this;
    const passes = linked.shownPasses(node);
    // What fades is blended as any mesh is, by the main pass alone.
    if (
      passes.length &&
      (item.listedPresence !== 'solid' || item.effects.some(({ effect }) => hasHook(effect!, 'alpha')))
    )
      return undefined;
    const isTranslucent = linked.compiled.queue > LAST_OPAQUE_QUEUE;
    const [first] = passes;
    if (passes.length === 1 && isPlain(first, linked))
      return cached(this.jobs, first, () => ({ pass: first.states[0], isTranslucent }));
    return cached(this.jobs, node, () => ({
      pass: {},
      isTranslucent,
      passes(maker, items) {
        const all = renderPasses(linked, linked.shownPasses(node), (_, pass) => maker.meshes(items, { pass }));
        if (isTranslucent || stencilled.has(maker) || !all.some(({ state }) => state.stencil)) return all;
        stencilled.add(maker);
        return [CLEAR_STENCIL, ...all];
      },
    }));
  }

  extendProgram(key: ProgramKey, item: Item, job: Job, node: SceneNode): void {
    const { linked, effect } = this;
    const own = this.passOf.get(job.pass);
    const pass = own ?? linked.main;
    const modules = key.modules!.filter((module) => module !== NORMALS);
    // Lines and caps have stages of their own.
    if (!pass || modules.some(({ vertexMain, fragmentMain }) => vertexMain ?? fragmentMain)) return;
    const { geometry, skinned } = item.part;
    const { vertex, fragment } = pass.program;
    // A skinned part has no axes of its own, and those of a quantized one have an arbitrary scale.
    const isInModel = skinned || !(geometry.vertices.position.array instanceof Float32Array);
    const switches = {
      ...linked.definesOf(pass),
      PROJECT: !geometry.vertices.uv0,
      LAB_OWN: own,
      LAB_SEE_THROUGH: job.pass.alphaRange,
      LAB_MADE_NORMALS: !geometry.vertices.normal,
      LAB_IN_MODEL: isInModel,
      LAB_DEFORMED: isInModel || geometry.targets?.length || item.effects.some(displaces),
      LAB_UV1: geometry.vertices.uv1,
      LAB_DEPTH: fragment.writesDepth,
      LAB_NORMALS: job.modules?.includes(NORMALS),
      LAB_CASTS_NONE: !this.castsShadows,
      LAB_LIT: modules.includes(PBR) && fragment.hooks.includes('shadow'),
      [`LAB_SLOT ${slotsOf(item.stack).nodes.indexOf(node)}`]: true,
    };
    key.defines = [...new Set([...key.defines.filter((name) => name !== 'LAMBERT'), ...listDefines(switches)])];
    if (pass.reflects && !modules.includes(STUDIO)) modules.push(STUDIO);

    // Other effects' hooks take what varyings they need first.
    const usesMatrices = fragment.uniforms.some(({ name }) => /^unity_(ObjectTo|WorldToO|WorldTr)/.test(name));
    const taken = BASE_VARYINGS + vertex.varyings + (usesMatrices ? MATRIX_VARYINGS : 0);
    const spare = key.effects.length || key.pass ? 0 : Math.max((currentGpu()?.maxVaryings ?? 0) - taken, 0);
    key.modules = [...modules, linked.moduleOf(pass, spare, effect)];
    key.effects.push([effect, 0]);
  }

  bind(uniforms: Uniforms, geometry: Geometry, item: Item, node: SceneNode, refs: GpuRefs): Geometry {
    const { own } = item.material as StandIn;
    const { files } = item.placement.node;
    const findOwn = (name: string): FoundMap | undefined => {
      const map = name === '_BumpMap' ? own.normal : /^_(MainTex|BaseMap)$/.test(name) ? own.base : undefined;
      const isElements = [files.texture?.value, files.normalMap?.value].includes(map?.image as StoredImage);
      return map && [map, isElements ? map.image : item.placement.layout.model];
    };
    Object.assign(uniforms, this.linked.uniformsOf(node, refs, findOwn));
    uniforms.u_labUv = Float32Array.from(UV_ROWS.flatMap(([, read]) => read(item.material) as number[]));
    const inputs = this.linked.passes.flatMap(stagesOf).flatMap((stage) => stage.inputs);
    return completeGeometry(geometry, inputs.includes('TANGENT'));
  }

  /** Light that is added, a mask, and a pass that reads what lies behind it stop no light. */
  private get castsShadows(): boolean {
    const { main, compiled } = this.linked;
    const blend = main?.state.blend;
    const covers = !blend || blend.destination === 'OneMinusSrcAlpha';
    return (
      compiled.castsShadows &&
      covers &&
      !!main?.state.colorMask.includes(true) &&
      !compiled.passes.some(({ grabs }) => grabs.length)
    );
  }

  private standInFor({ name, baseColor }: Material): Material {
    const { main, compiled } = this.linked;
    const isSolid = main?.blending.coverage === '1.' && main.state.depthWrite && compiled.queue <= LAST_OPAQUE_QUEUE;
    const { discards, writesDepth, hooks } = main?.program.fragment ?? {};
    return createMaterial({
      name,
      // The caps of a cut take this colour. Any alpha below 1 says that it is translucent all over.
      baseColor: [baseColor[0], baseColor[1], baseColor[2], isSolid ? 1 : main ? 0.5 : 0],
      alphaMode: !isSolid ? 'BLEND' : discards || writesDepth || !this.castsShadows ? 'MASK' : 'OPAQUE',
      twoSided: main?.state.cull !== 'Back',
      unlit: !hooks?.includes('shadow'),
    });
  }
}

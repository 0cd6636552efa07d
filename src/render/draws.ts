import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import { vaoOf, morphTexture } from '../gl/geometry.ts';
import { vertexCountOf } from '../model/model.ts';
import type { Cull } from '../gl/commands.ts';
import type { Draw } from '../gl/gpu.ts';
import type { Uniforms } from '../gl/program.ts';
import type { FileLayout } from '../model/file-layout.ts';
import type { Item } from '../scene/item.ts';
import { isPlaceholder } from '../scene/meshes.ts';
import type { SceneNode } from '../scene/node.ts';
import { cached } from '../util/cached.ts';
import { batchItems, findKinds, geometryOf } from './batches.ts';
import type { GpuRefs } from './gpu-refs.ts';
import type { ImageTexture } from './image-texture.ts';
import { materialLayout } from './material-layout.ts';
import { meshFields } from './mesh-layout.ts';
import { screenDraw, textureFor, uprightTexture } from './textures.ts';
import { screenShaders } from './program-source.ts';
import {
  type Job,
  materialOwnerOf,
  materialShaderOf,
  type ProgramKey,
  programKeyFor,
  scalarsIn,
} from './program-key.ts';
import { ITEM_TEXELS, type Records } from './records.ts';
import { slotsOf } from './slots.ts';

/** What all the draws of one kind of item share in one job. */
type Template = Pick<Draw, 'program' | 'uniforms' | 'vao'>;

/** Room in a key for the slot. It is twice as many effects as elements can nest. */
const MAX_SLOTS = 256;

/** The far side of a translucent solid must be drawn before its near side. */
export const drawsBothSides = ({ material, part }: Item, { pass }: Job): boolean =>
  !!pass.blend && !pass.nearest && !pass.cull && material.twoSided && !part.geometry.convex;

function cullsFor(item: Item, job: Job): Cull[] {
  const { pass } = job;
  if (drawsBothSides(item, job)) return ['front', 'back'];
  const isOpen = item.material.twoSided || (pass.name && item.effects.some(({ effect }) => effect?.clips));
  return [pass.cull ?? (isOpen ? 'none' : 'back')];
}

/** Turns items into draws. It serves one draw list. */
export class DrawMaker {
  /** By item: a number that is equal for items that can share a draw. */
  private readonly kinds: Int32Array;
  private readonly templates = new WeakMap<Job, Map<number, Template>>();

  /** `extendProgram` may add to the program key of each mesh program. */
  constructor(
    readonly refs: GpuRefs,
    readonly records: Records,
    private readonly extendProgram: (programKey: ProgramKey, item: Item, job: Job) => void,
  ) {
    this.kinds = findKinds(records.items, records.ofItem.length);
  }

  kindOf(item: Item): number {
    return this.kinds[item.index];
  }

  /** As few draws as give the same result as drawing each item in turn. */
  meshes(items: Item[], job: Job, allocate?: (texels: number) => number): Draw[] {
    const { pass } = job;
    const opaque = (!pass.blend && pass.depthWrite !== false) || !!pass.nearest || pass.colorWrite === false;
    return batchItems(items, (item) => this.keyOf(item, job), opaque).flatMap((batch) =>
      this.batch(batch.items, job, allocate),
    );
  }

  /** Items with the same key in a job share it. */
  templateOf(item: Item, job: Job): Template {
    const templates = cached(this.templates, job, () => new Map());
    return cached(templates, this.keyOf(item, job), () => this.templateFor(item, job));
  }

  /** The draws for items of one kind. `allocate` finds room in the data texture for their tables. */
  batch(items: Item[], job: Job, allocate = (texels: number) => this.records.dataTexture.allocate(texels)): Draw[] {
    const { dataTexture, ofItem } = this.records;
    const [item] = items;
    const { merged, copies } = item.part;
    if (item.placement.layout.model.isInvisible) return [];
    if (isPlaceholder(item.placement)) {
      // Its program compiles, and the textures that have arrived upload, while the model downloads.
      const programKey = this.programKeyFor(item, job);
      this.refs.programFor(programKey);
      this.addMaps({}, item, programKey);
      return [];
    }
    const geometry = geometryOf(item);
    const { program, uniforms, vao } = this.templateOf(item, job);

    // Only a model from a file has merged parts.
    const covered = merged
      ? (item.placement.layout as FileLayout).rangesOf(items)
      : [{ rows: items.map((each) => [each]), firstSlot: 0, lastSlot: 0 }];
    // A draw's table has a row for each instance, with the address of each slot's record, or 0 to leave that part out.
    const ranges = covered.map(({ rows, firstSlot, lastSlot }): Draw => {
      const span = lastSlot - firstSlot + 1;
      const texels = Math.ceil((rows.length * span) / 4);
      const table = allocate(texels);
      dataTexture.data.fill(0, table * 4, (table + texels) * 4);
      dataTexture.touch(table, texels);
      rows.forEach((row, at) => {
        for (const { part, index } of row)
          dataTexture.data[table * 4 + at * span + (part.slot ?? 0) - firstSlot] = ofItem[index];
      });
      const offset = merged?.starts[firstSlot] ?? 0;
      const end = merged?.starts[lastSlot + 1] ?? geometry.indices?.length ?? vertexCountOf(geometry);
      const own = { ...uniforms, u_draw: Float32Array.of(table, span, firstSlot, 0) };
      const instances = (rows.length * (copies?.length ?? 16)) / 16;
      const mirrored = item.listedMirrored;
      return { program, uniforms: own, vao, offset, count: end - offset, instances, cull: 'none', mirrored };
    });
    return cullsFor(item, job).flatMap((cull) => ranges.map((draw) => ({ ...draw, cull })));
  }

  /** A full-screen draw, by one of an effect's functions. */
  screen(name: string, owner: SceneNode): Draw[] {
    const { dataTexture, ofEffect } = this.records;
    const record = dataTexture.allocate(ITEM_TEXELS + 1);
    dataTexture.write(record + ITEM_TEXELS, ofEffect[owner.index], 0, 0, 0);
    const program = this.refs.programFor({
      effects: [],
      pass: { name, effect: owner.effect! },
      defines: [],
      nodes: [owner],
    });
    const textures = effectTextures(this.refs, [owner], [owner.effect!]);
    return [screenDraw(program, { ...textures, u_draw: Float32Array.of(record, 0, 0, 0) })];
  }

  /** A full-screen draw, by a fragment shader of its own. */
  fullScreen(fragment: string, defines?: string[]): Draw[] {
    return [screenDraw(this.refs.programOf(screenShaders(fragment, defines)))];
  }

  /** Equal for items that can share a draw in this job: they are of one kind, with the pass's effect in one slot. */
  keyOf(item: Item, { pass, owner }: Job): number {
    return this.kindOf(item) * MAX_SLOTS + (pass.name ? slotsOf(item.stack).nodes.indexOf(owner!) : 0);
  }

  private programKeyFor(item: Item, job: Job): ProgramKey {
    const programKey = programKeyFor(item, job);
    const owner = materialOwnerOf(item);
    materialShaderOf(owner)?.extendProgram(programKey, item, job, owner!);
    this.extendProgram(programKey, item, job);
    return programKey;
  }

  private addMaps(uniforms: Uniforms, item: Item, { modules }: ProgramKey): void {
    const { refs } = this;
    const { material, texture, normalMap, placement } = item;
    for (const [name, [find, isColor]] of materialLayout(modules!).maps) {
      const map = find(material);
      if (!map) continue;
      const { image } = map;
      const isModels = image !== texture?.value && image !== normalMap && !('shader' in image);
      const owner = refs.retainFile(isModels ? placement.layout.model : image);
      const made = (uniforms[`u_${name}`] = textureFor(refs, owner, map, !!isColor?.(material), name));
      uniforms[`u_${name}IsPacked`] = (made as ImageTexture | undefined)?.packedUniform ?? 0;
    }
  }

  private templateFor(item: Item, job: Job): Template {
    const { refs } = this;
    const { gpu } = refs;
    const { nodes, effects, hooks } = slotsOf(item.stack);
    const model = refs.retainFile(item.placement.layout.model);
    const geometry = geometryOf(item);
    const programKey = this.programKeyFor(item, job);
    const program = refs.programFor(programKey);

    const uniforms = effectTextures(refs, nodes, effects);
    uniforms.u_material = this.records.uniformOf(item.material, materialLayout(programKey.modules!).table);
    uniforms.u_mesh = meshFields.write({ item, hooks, owner: nodes.indexOf(job.owner!) });
    if (geometry.targets?.length) uniforms.u_morphs = morphTexture(gpu, model, geometry);
    this.addMaps(uniforms, item, programKey);
    const owner = materialOwnerOf(item);
    const drawn = materialShaderOf(owner)?.bind(uniforms, geometry, item, owner!, refs) ?? geometry;
    const vertices = { ...drawn.vertices };
    vertices.normal ??= item.normalsFor?.(geometry);
    scalarsIn(programKey).forEach((name, at) => (vertices[`_${at}`] = drawn.vertices[`_${name}`]));
    return { program, uniforms, vao: vaoOf(gpu, model, { ...drawn, vertices }) };
  }
}

/** The textures of these effects' own samplers. */
export function effectTextures(refs: GpuRefs, nodes: SceneNode[], effects: Effect[]): Uniforms {
  const uniforms: Uniforms = {};
  nodes.forEach(({ pictures = {} }, slot) => {
    const { prefix, uniforms: declared } = codeOf(effects[slot]);
    for (const { name } of declared) {
      const image = pictures[name]?.value;
      if (image) uniforms[prefix + name] ??= uprightTexture(refs, image);
    }
  });
  return uniforms;
}

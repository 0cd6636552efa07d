import {
  type DrawMaker,
  type Job,
  type LiveScene,
  normalPassesOf,
  parentOf,
  parseColor,
  type Plugin,
  type StagedPasses,
  type Uniforms,
} from '../../core/index.ts';
import type { LabEffect } from './effect.ts';
import { EngineUniforms } from './engine.ts';
import { DEPTHS, NORMALS } from './passes.ts';

const SOLIDS: Job = { pass: {}, unlit: true, modules: [NORMALS] };
const NOTHING_YET = { color: [0, 0, 0, 0] as [number, number, number, number], depth: 1 };

/** The background colours of an element and of those around it, one over another, on a white page. */
function colorBehind(element?: Element): number[] {
  if (!element) return [1, 1, 1, 1];
  const color = parseColor(getComputedStyle(element).backgroundColor) ?? [0, 0, 0, 0];
  if (color[3] === 1) return color;
  return colorBehind(parentOf(element)).map((under, at) => (at < 3 ? under + (color[at] - under) * color[3] : 1));
}

/** Does for a scene's shaders what a Unity camera does: sets its variables, and draws its depth texture. */
export class UnityCamera implements Plugin {
  private readonly engine = new EngineUniforms();
  private readonly backdrop = new Float32Array(4);
  /** Absent while the scene has no such shader. */
  private origin?: Float64Array;
  private needsBackdrop = false;

  constructor(private readonly scene: LiveScene) {}

  addPasses(maker: DrawMaker): StagedPasses | undefined {
    const shaders = this.scene.effects.flatMap(({ effect }) => (effect as Partial<LabEffect>).linked ?? []);
    this.origin = shaders.length ? maker.records.origin : undefined;
    this.needsBackdrop = shaders.some(({ needsBackdrop }) => needsBackdrop);
    if (!shaders.some(({ passes }) => passes.some(({ readsDepths }) => readsDepths))) return undefined;
    const solids = maker.records.items.filter((item) => normalPassesOf(item).solid);
    const draws = maker.meshes(solids, SOLIDS);
    return {
      prepass: [
        { name: 'camera depth', state: SOLIDS.pass, draws, writes: DEPTHS, clear: NOTHING_YET, serves: 'both' },
      ],
    };
  }

  writeUniforms(uniforms: Uniforms): void {
    const { scene, engine, origin, backdrop } = this;
    if (!origin) return;
    engine.setClock(scene.clock);
    engine.setAmbient(scene.values.ambient);
    engine.setCamera(scene.camera, origin);
    // The page's styles may change at any time, and nothing says when.
    if (this.needsBackdrop) backdrop.set(colorBehind(scene.host.element));
    Object.assign(uniforms, engine.values);
    uniforms.u_labBackdrop = backdrop;
    uniforms.u_labFillsBackdrop = 0;
  }
}

import { vec3 } from 'gl-matrix';
import environment from '../../../shaders/environment.glsl?raw';
import equirectangular from '../../../shaders/equirectangular.glsl?raw';
import castRay from '../../../shaders/shadows/cast-ray.glsl?raw';
import quickShade from '../../../shaders/shadows/quick-shade.glsl?raw';
import reflect from '../../../shaders/shadows/reflect.frag.glsl?raw';
import {
  clamp,
  type Item,
  Output,
  PBR,
  type RenderPass,
  type Scene,
  shadingOf,
  STUDIO,
  type Target,
} from '../../core/index.ts';
import { ADDING, EMPTY, overSurfaces, type ShadowMask, type Sources, SURFACES, type Targets } from './shadow-mask.ts';

/** Of the atlas of views. cast-ray.glsl has these numbers too. */
const [COLUMNS, ROWS] = [5, 3];
const DIAGONALS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [1, 2, 4].map((bit) => (bits & bit ? 1 : -1)));
const AXES = [0, 1, 2, 3, 4, 5].map((side) => [0, 1, 2].map((axis) => (axis === side % 3 ? (side < 3 ? 1 : -1) : 0)));
/** In texels. At most, the atlas takes 26 MB until the lights are gathered. */
const [LEAST_SIDE, MOST_SIDE] = [128, 384];
/** The share of the batches of lights that go first. A slow device gets no further, and needs its time for those. */
const LIGHTS_FIRST = 0.25;
const BATCHES_PER_PATH = 3;
/** What pbr.glsl expects of a mesh. */
const FLAT_SURFACE = 'const float occlusion=1.,facingSpread=0.;const mat2x3 normalSlopes=mat2x3(0);';

/** Whether its reflections may be worth tracing. surfaces.glsl decides for each texel. */
const isMetal = (item: Item): boolean => {
  const { style, placement, material } = item;
  const metalness = style?.metalness[1] ? style.metalness[0] : (placement.node.values.metalness ?? material.metalness);
  return metalness > 0.6 && shadingOf(item) === 'pbr';
};

const brightnessOf = ({ values }: Scene) => [values.exposure, values.ambient, values.lightColor].join();

/** What one scene keeps from frame to frame while its reflections are traced. */
export function createReflectionTargets(grid: Targets['grid']) {
  const size: Targets['grid'] = (viewport) => {
    const side = clamp(Math.min(...grid(viewport)), LEAST_SIDE, MOST_SIDE);
    return [side * COLUMNS, side * ROWS];
  };
  const views: Target = { formats: ['rgba8', 'rgba8', 'depth'], size, persists: true };
  const paths: Target = { formats: ['rgba16f'], size: grid, persists: true };
  return { views, paths };
}

/** Traces what metal mirrors of the content, through views of it from all around. */
export class Reflections {
  /** As join-paths.glsl describes it. */
  readonly u_path = new Float32Array(4);
  private readonly u_views = new Float32Array(COLUMNS * ROWS * 3);
  /** Absent while the scene has no metal. */
  private tracing?: RenderPass;
  private brightness = '';

  constructor(
    private readonly sources: Sources,
    private readonly mask: ShadowMask,
    private readonly targets: ReturnType<typeof createReflectionTargets>,
  ) {}

  /** Starts afresh. Returns whether its program is ready, which only a scene with metal asks for. */
  prepare(scene: Scene): boolean {
    const { programs } = this.sources.maker.refs.gpu;
    this.u_path.fill(0);
    this.brightness = brightnessOf(scene);
    this.tracing = scene.items.some(isMetal) ? (this.tracing ?? this.tracePass(scene)) : undefined;
    return !this.tracing || programs.isReady(this.tracing.draws[0].program);
  }

  /** Whether the light has changed since they were traced. Shadows are shares of it, and so don't mind. */
  areStale(scene: Scene): boolean {
    if (!this.tracing || this.brightness === brightnessOf(scene)) return false;
    this.brightness = brightnessOf(scene);
    return true;
  }

  /** The passes that go with this batch of lights: a row of views with each of three, and then the paths. */
  batch(index: number): RenderPass[] {
    const { u_path, u_views, mask, tracing } = this;
    const { batches } = this.sources.lightSet.quality;
    const first = Math.floor(batches * LIGHTS_FIRST);
    if (!tracing || index < first) return [];
    if (index < first + ROWS)
      return Array.from({ length: COLUMNS }, (_, column) => this.viewPass(column, index - first));
    if ((index - first - ROWS) % BATCHES_PER_PATH) return [];
    const path = u_path[0]++;
    // The first few would show as noise.
    u_path[1] = u_path[0] / Math.ceil((batches - first - ROWS) / BATCHES_PER_PATH);
    const uniforms = { ...mask.uniforms, u_views, u_path: Float32Array.of(path, 0, 0, 0) };
    return [{ ...tracing, uniforms, clear: path ? undefined : EMPTY }];
  }

  private tracePass({ radiance }: Scene): RenderPass {
    const { mask, sources } = this;
    const { views, paths } = this.targets;
    const around = radiance ? equirectangular + environment : STUDIO.glsl;
    return {
      name: 'trace reflections',
      state: ADDING,
      draws: overSurfaces(sources.maker, [FLAT_SURFACE, PBR.glsl, around, quickShade, castRay, reflect].join('\n')),
      view: sources.camera,
      reads: {
        ...mask.reads,
        u_mainMap: mask.targets.mainMap,
        u_viewAlbedos: views,
        u_viewNormals: [views, 1],
        u_viewDepths: [views, 2],
      },
      writes: paths,
    };
  }

  private viewPass(column: number, row: number): RenderPass {
    const { camera, bounds, seen } = this.sources;
    const { views } = this.targets;
    const index = row * COLUMNS + column;
    // The last is from the camera's side, and so sees into the same creases.
    const toward = [...DIAGONALS, ...AXES][index] ?? Array.from(camera.forward, (value) => -value);
    const direction = vec3.normalize(vec3.create(), toward);
    this.u_views.set(direction, index * 3);
    return {
      name: 'view for reflections',
      state: SURFACES,
      draws: seen.map((draw) => ({ ...draw, cull: 'none' })),
      output: Output.surface,
      writes: views,
      view: bounds.viewFrom(direction).intoTile(0, column, COLUMNS).intoTile(1, row, ROWS),
      clear: { ...EMPTY, depth: 1 },
      scissor: ({ viewport }) => {
        const side = views.size!(viewport)[0] / COLUMNS;
        return { x: column * side, y: row * side, width: side, height: side };
      },
    };
  }
}

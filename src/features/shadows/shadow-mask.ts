import estimate from '../../../shaders/shadows/estimate.frag.glsl?raw';
import joinPaths from '../../../shaders/shadows/join-paths.glsl?raw';
import quickShade from '../../../shaders/shadows/quick-shade.glsl?raw';
import smooth from '../../../shaders/shadows/smooth.frag.glsl?raw';
import surfaces from '../../../shaders/shadows/surfaces.glsl?raw';
import shade from '../../../shaders/shadows/shade.glsl?raw';
import {
  type Camera,
  clamp,
  type Draw,
  type DrawMaker,
  type Format,
  identity,
  Output,
  type PassState,
  type RenderPass,
  type Target,
  type Uniforms,
  type Viewport,
} from '../../core/index.ts';
import type { Casters } from './casters.ts';
import type { ShadowBounds } from './shadow-bounds.ts';
import { LightView } from './light-view.ts';
import type { LightSet } from './light-set.ts';
import { MaskView } from './mask-view.ts';

/** What shade is worked out from, for as long as one draw list lasts. */
export interface Sources {
  maker: DrawMaker;
  camera: Camera;
  casters: Casters;
  /** The casters, as the camera sees them. */
  seen: Draw[];
  bounds: ShadowBounds;
  lightSet: LightSet;
}

/** The textures behind one shadow mask. */
export interface Targets {
  grid: (viewport: Viewport) => [columns: number, rows: number];
  surfaces: Target;
  noisy: Target;
  shade: Target;
  mainMap: Target;
}

export const SCREEN: PassState = { screen: true };
export const ADDING: PassState = { screen: true, blend: 'add' };
export const EMPTY: RenderPass['clear'] = { color: [0, 0, 0, 0] };
/** Anything fainter is left unshaded, so that what is behind it keeps its shadows. read-shade.glsl has this number too. */
export const SURFACES: PassState = { alphaRange: [0.75, Infinity] };

/** A grid with at most this many texels to a CSS pixel, and this many in all. */
export function createTargets(scale: number, texels: number, persists: boolean): Targets {
  const grid: Targets['grid'] = ({ width, height, pixelRatio }) => {
    const share = Math.min(scale / Math.max(pixelRatio, 1), Math.sqrt(texels / (width * height)));
    return [Math.ceil(width * share) + 1, Math.ceil(height * share) + 1];
  };
  const target = (...formats: Format[]): Target => ({ formats, size: grid, persists });
  const mapSize: Targets['grid'] = (viewport) => {
    const side = clamp(Math.round(Math.min(...grid(viewport)) * 2), 256, 2048);
    return [side, side];
  };
  return {
    grid,
    surfaces: target('rgba8', 'rgba8', 'depth'),
    noisy: { formats: ['rgba8', 'rgba8'], size: grid },
    shade: target('rgba8', 'rgba8'),
    mainMap: { formats: ['depth'], size: mapSize, persists },
  };
}

export const overSurfaces = (maker: DrawMaker, fragment: string, defines?: string[]): Draw[] =>
  maker.fullScreen([shade, surfaces, fragment].join('\n'), defines);

/** The passes that fill a shadow mask, which shade.glsl describes. */
export class ShadowMask {
  readonly targets: Targets;
  /** Find what the camera and the main light see. */
  readonly visibilityPasses: RenderPass[];
  readonly estimating: RenderPass;
  readonly smoothing: RenderPass;
  /** What all passes over its surfaces read. */
  readonly reads: RenderPass['reads'];
  readonly uniforms: Uniforms;
  readonly u_shadeGrid = new Float32Array(4);
  readonly view = new MaskView();
  protected readonly sources: Sources;
  private readonly u_ranges = new Float32Array(4);
  private readonly gridView = { viewProjection: identity() };
  private readonly mainView = new LightView();

  constructor(sources: Sources, targets: Targets, defines?: string[]) {
    const { maker, camera: view, casters, bounds, lightSet } = (this.sources = sources);
    const { surfaces, noisy, shade, mainMap } = (this.targets = targets);
    const { u_shadeGrid, u_ranges } = this;
    this.reads = { u_albedos: surfaces, u_normals: [surfaces, 1], u_depths: [surfaces, 2] };
    const uniforms = (this.uniforms = { u_shadeGrid, u_ranges, u_bounds: bounds.u_bounds, u_main: lightSet.u_main });
    this.visibilityPasses = [
      {
        name: 'surfaces',
        state: SURFACES,
        draws: sources.seen,
        view: this.gridView,
        output: Output.surface,
        writes: surfaces,
        clear: { color: [0, 0, 0, 0], depth: 1 },
      },
      casters.mapPass(this.mainView, mainMap),
    ];
    this.estimating = {
      name: 'estimate shade',
      state: SCREEN,
      draws: overSurfaces(maker, quickShade + estimate, defines),
      view,
      reads: { ...this.reads, u_mainMap: mainMap },
      uniforms: { ...uniforms },
      writes: noisy,
    };
    this.smoothing = {
      name: 'smooth shade',
      state: SCREEN,
      draws: overSurfaces(maker, joinPaths + smooth, defines),
      view,
      reads: { u_normals: [surfaces, 1], u_noisy: noisy, u_noisyDepths: [noisy, 1] },
      uniforms: { ...uniforms },
      writes: shade,
    };
  }

  /** Follows the camera, the light and the picture's size. */
  aim(viewport: Viewport): void {
    const { camera, maker, bounds, lightSet } = this.sources;
    const size = this.targets.grid(viewport);
    const { viewProjection } = this.gridView;
    viewProjection.set(camera.viewProjection);
    for (let axis = 0; axis < 2; axis++) {
      this.u_shadeGrid[axis] = size[axis] - 1;
      // The middles of the outer texels lie on the picture's edges, so every pixel has texels on all sides.
      for (let at = axis; at < 16; at += 4) viewProjection[at] *= 1 - 1 / size[axis];
    }
    this.view.set(camera, maker.records.origin, this.u_shadeGrid);
    bounds.ranges(this.targets.mainMap.size!(viewport)[0], this.u_ranges);
    bounds.viewFrom(lightSet.mainDirection, this.mainView);
  }

  /** Has the meshes read it. */
  publish(uniforms: Uniforms): void {
    const { textures } = this.sources.maker.refs.framebufferOf(this.targets.shade);
    uniforms.u_shade = textures[0];
    uniforms.u_shadeDepths = textures[1];
    uniforms.u_toMask = this.view.u_toMask;
  }
}

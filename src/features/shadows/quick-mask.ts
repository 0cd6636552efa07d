import { vec3 } from 'gl-matrix';
import { RADIANS, type RenderPass, type Target, type Viewport } from '../../core/index.ts';
import { MaskView } from './mask-view.ts';
import { createTargets, ShadowMask, type Sources } from './shadow-mask.ts';

/** Only the finished mask outlasts a frame, so all scenes share the rest. */
const SHARED = createTargets(0.6, 160_000, false);
/** In texels, over the whole content. Neighbouring surfaces shift far less against each other, and so uncover no texel. */
const MOST_SHIFT = 2;
/** A tenth of the key light's width, and so of each shadow's soft edge. */
const MOST_TURN = Math.cos(1.6 * RADIANS);
const NO_PASSES: RenderPass[] = [];

export const createQuickTarget = (): Target => ({ ...SHARED.shade, persists: true });

/** The shadow mask of a scene in motion. While only the camera moves, and slowly, one serves for a few frames. */
export class QuickMask extends ShadowMask {
  readonly passes = [...this.visibilityPasses, this.estimating, this.smoothing];
  /** Whether the last one that was made may serve again. Unset it when anything but the camera or the light changes. */
  isReusable = false;
  private readonly light = vec3.create();
  private readonly current = new MaskView();

  constructor(sources: Sources, shade: Target) {
    super(sources, { ...SHARED, shade });
  }

  /** The passes that bring it up to date, if any are needed. */
  update(viewport: Viewport): RenderPass[] {
    if (this.isReusable && this.isCloseEnough(viewport)) return NO_PASSES;
    this.aim(viewport);
    vec3.copy(this.light, this.sources.lightSet.mainDirection);
    this.isReusable = true;
    return this.passes;
  }

  /** Gives back its memory. */
  forget(): void {
    this.sources.maker.refs.shrink(this.targets.shade);
    this.isReusable = false;
  }

  private isCloseEnough(viewport: Viewport): boolean {
    const { camera, maker, bounds, lightSet } = this.sources;
    const { u_shadeGrid } = this;
    const size = this.targets.grid(viewport);
    return (
      size[0] === u_shadeGrid[0] + 1 &&
      size[1] === u_shadeGrid[1] + 1 &&
      vec3.dot(this.light, lightSet.mainDirection) > MOST_TURN &&
      this.current.set(camera, maker.records.origin, u_shadeGrid).shiftFrom(this.view, bounds.u_bounds) < MOST_SHIFT
    );
  }
}

import ground from '../../../shaders/shadows/ground.frag.glsl?raw';
import unproject from '../../../shaders/shadows/unproject.glsl?raw';
import { LINEAR, TRILINEAR } from '../../gl/texture.ts';
import { isEmpty, length, middle, side } from '../../math/box.ts';
import type { DrawMaker } from '../../render/draws.ts';
import type { PassState, Plan, RenderPass, Target } from '../../render/render-pass.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { Casters } from './casters.ts';
import { compileAhead } from './compile-ahead.ts';
import { MapView } from './map-view.ts';
import { ViewWatcher } from './view-watcher.ts';

const SIDE = 256;
const UNDERSIDE: Target = { formats: ['depth'], size: () => [SIDE * 2, SIDE * 2], persists: true };
const square = (minFilter: number): Target => ({
  formats: ['rgba8'],
  size: () => [SIDE, SIDE],
  sampling: { minFilter, magFilter: LINEAR },
  persists: true,
});
const BANDS = square(TRILINEAR);
const SCREEN: PassState = { screen: true };
const OVER: PassState = { screen: true, blend: 'over' };
const u_side = Float32Array.of(SIDE, 0, 0, 0);
/** In seconds. */
const EASE = 0.2;

/** A soft shadow on an unseen floor under the content. It is worked out again only when the content changes. */
export default class GroundShadow implements Behavior {
  easing = false;
  /** For its programs. */
  waiting = true;
  private readonly scene: LiveScene;
  private readonly shadow = square(LINEAR);
  private readonly fromBelow = new MapView();
  private readonly view = new ViewWatcher();
  /** As ground.frag.glsl describes them. */
  private readonly uniforms = { u_floor: new Float32Array(4), u_content: new Float32Array(4), u_side };
  private casters?: Casters;
  private origin: ArrayLike<number> = [];
  private isStale = true;

  constructor(scene: LiveScene) {
    this.scene = scene;
    void this.start();
  }

  private async start(): Promise<void> {
    const { scene } = this;
    await compileAhead(scene, (maker) => this.plan([], maker));
    this.waiting = false;
    scene.techniques.add({
      // It goes under the meshes, and a skybox then goes under it.
      order: -20,
      plan: (plan, maker) => this.plan(plan, maker),
      update: () => this.follow(),
      refine: () => this.skipEase(),
    });
    scene.restructure();
  }

  private plan(plan: Plan, maker: DrawMaker): Plan {
    const { scene, shadow, uniforms } = this;
    this.casters = scene.values.shadows === 'ground' ? new Casters(scene, maker) : undefined;
    if (!this.casters) return plan;
    this.origin = maker.records.origin;
    this.isStale = true;
    const pass = (name: string, source: Target, defines: string[], writes?: Target): RenderPass => {
      const draws = maker.fullScreen(unproject + ground, defines);
      return { name, state: writes ? SCREEN : OVER, draws, reads: { u_source: source }, uniforms, writes };
    };
    const finding = [
      this.casters.mapPass(this.fromBelow, UNDERSIDE),
      pass('sort underside', UNDERSIDE, ['BANDS'], BANDS),
      pass('spread ground shadow', BANDS, ['SPREAD'], shadow),
    ];
    const laying = { ...pass('ground shadow', shadow, []), when: () => ((this.isStale = false), true) };
    return [...finding.map((each) => ({ ...each, when: () => this.isStale })), laying, ...plan];
  }

  private follow(): void {
    const { scene, casters, origin } = this;
    const { u_floor, u_content } = this.uniforms;
    const { box } = scene.framing.content;
    const isShown = !!casters && !isEmpty(box);
    u_content[2] = isShown ? Math.min(u_content[2] + scene.clock.realStep / EASE, 1) : 0;
    this.easing = isShown && u_content[2] < 1;
    if (!isShown) return;
    // A fade, for one, leaves more or less of a thing as the camera moves.
    const changes = [casters.haveChanged(), this.view.hasChanged(scene) && casters.areShaped];
    if (!changes.includes(true)) return;
    this.isStale = true;

    const height = side(box, 1);
    const width = Math.max(length(side(box, 0), 0, side(box, 2)), height * 0.4) || 1;
    const halfSide = width * 1.1;
    const reach = height * 1.02 + width * 0.01;
    const center = [middle(box, 0), box[1] + height * 1.01 - reach / 2 + width * 0.005, middle(box, 2)];
    this.fromBelow.setAxis(0, center, [1, 0, 0], halfSide).setAxis(1, center, [0, 0, 1], halfSide);
    this.fromBelow.setAxis(2, center, [0, 1, 0], reach / 2);
    u_floor.set([center[0] - origin[0], box[1] - origin[1], center[2] - origin[2], halfSide]);
    u_content[0] = reach / width;
    u_content[1] = width / halfSide / 2;
  }

  private skipEase(): boolean {
    this.uniforms.u_content[2] = +!!this.casters;
    return false;
  }
}

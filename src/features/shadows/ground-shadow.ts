import floor from '../../../shaders/shadows/floor.vert.glsl?raw';
import ground from '../../../shaders/shadows/ground.frag.glsl?raw';
import {
  clamp,
  type DrawMaker,
  isEmpty,
  length,
  LINEAR,
  type LiveScene,
  middle,
  type PassState,
  type Plugin,
  type RenderPass,
  screenDraw,
  screenShaders,
  side,
  type StagedPasses,
  type Target,
  transformed,
  TRILINEAR,
} from '../../core/index.ts';
import { Casters } from './casters.ts';
import { compileAhead } from './compile-ahead.ts';
import { LightView } from './light-view.ts';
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
export default class GroundShadow implements Plugin {
  easing = false;
  /** For its programs. */
  waiting = true;
  private readonly shadow = square(LINEAR);
  private readonly fromBelow = new LightView();
  private readonly view = new ViewWatcher();
  /** As the shaders describe them. */
  private readonly uniforms = { u_floor: new Float32Array(12), u_content: new Float32Array(4), u_side };
  private casters?: Casters;
  /** The middle of the floor, and half its side. */
  private place = [0, 0, 0, 1];
  /** How far it has faded in. */
  private strength = 0;
  private isStale = true;

  constructor(private readonly scene: LiveScene) {
    void this.start();
  }

  private async start(): Promise<void> {
    const { scene } = this;
    await compileAhead(scene, (maker) => this.createPasses(maker));
    this.waiting = false;
    scene.restructure();
  }

  addPasses(maker: DrawMaker): StagedPasses {
    return this.waiting ? {} : this.createPasses(maker);
  }

  private createPasses(maker: DrawMaker): StagedPasses {
    const { scene, shadow, uniforms } = this;
    this.casters = scene.values.shadows === 'ground' ? new Casters(scene, maker) : undefined;
    if (!this.casters) return {};
    this.isStale = true;
    const pass = (name: string, source: Target, step: string, writes: Target): RenderPass => {
      return {
        name,
        state: SCREEN,
        draws: maker.fullScreen(ground, [step]),
        reads: { u_source: source },
        uniforms,
        writes,
      };
    };
    const finding = [
      this.casters.mapPass(this.fromBelow, UNDERSIDE),
      pass('sort underside', UNDERSIDE, 'BANDS', BANDS),
      pass('spread ground shadow', BANDS, 'SPREAD', shadow),
    ];
    const laying: RenderPass = {
      name: 'ground shadow',
      state: OVER,
      draws: [
        { ...screenDraw(maker.refs.programOf([`#version 300 es\n${floor}`, screenShaders(ground)[1]])), count: 24 },
      ],
      reads: { u_source: shadow },
      uniforms,
      when: () => {
        this.isStale = false;
        return this.project();
      },
    };
    return { ground: [...finding.map((each) => ({ ...each, when: () => this.isStale })), laying] };
  }

  writeUniforms(): void {
    if (this.waiting) return;
    const { scene, casters } = this;
    const { box } = scene.framing.content;
    const isShown = !!casters && !isEmpty(box);
    this.strength = isShown ? Math.min(this.strength + scene.clock.realStep / EASE, 1) : 0;
    this.easing = isShown && this.strength < 1;
    if (!isShown) return;
    // A fade, for one, leaves more or less of a thing as the camera moves.
    const changes = [casters.haveChanged(), this.view.hasChanged(scene) && casters.areShaped];
    if (!changes.includes(true)) return;
    this.isStale = true;

    const height = side(box, 1);
    const width = Math.max(length(side(box, 0), 0, side(box, 2)), height * 0.4) || 1;
    const halfSide = width * 0.95;
    const reach = height + width * 0.004;
    const center = [middle(box, 0), middle(box, 1), middle(box, 2)];
    this.fromBelow.setAxis(0, center, [1, 0, 0], halfSide).setAxis(1, center, [0, 0, 1], halfSide);
    this.fromBelow.setAxis(2, center, [0, 1, 0], reach / 2);
    this.place = [center[0], box[1], center[2], halfSide];
    this.uniforms.u_content.set([reach / width, width / halfSide / 2]);
  }

  /** Works out where the floor lies in the picture. Returns whether it is seen, which from below it is not. */
  private project(): boolean {
    const { viewProjection, eye, forward, perspective } = this.scene.camera;
    const { u_floor, u_content } = this.uniforms;
    const [x, y, z, halfSide] = this.place;
    for (let row = 0; row < 4; row++) {
      u_floor[row] = transformed(viewProjection, row, x, y, z);
      u_floor[4 + row] = viewProjection[row] * halfSide;
      u_floor[8 + row] = viewProjection[8 + row] * halfSide;
    }
    const steepness = perspective ? (eye[1] - y) / length(eye[0] - x, eye[1] - y, eye[2] - z) : -forward[1];
    return (u_content[2] = this.strength * clamp(steepness * 15, 0, 1)) > 0;
  }

  refine(): boolean {
    if (this.easing) this.strength = 1;
    return false;
  }
}

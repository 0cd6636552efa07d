import backdrop from '../../../shaders/backdrop.glsl?raw';
import bicubic from '../../../shaders/bicubic.glsl?raw';
import glsl from '../../../shaders/transmission.glsl?raw';
import type { Blended, DrawMaker, Item, Job, LiveScene, Plugin, ProgramKey, ShaderModule } from '../../core/index.ts';
import { layersOf } from './glass-needs.ts';
import { COLOR_JOBS, createBlurTarget, glassPasses } from './glass-passes.ts';
import { layerFields } from './layer-fields.ts';
import { addLayer } from './layer.ts';

/** Up to this many parts of glass are sorted one by one among other translucent things. More go as one. */
const MOST_SORTED = 4;
/** In seconds. A shorter pause is taken for a part of the motion. */
const PAUSE = 0.08;

const TRANSMISSION: ShaderModule = { name: 'TRANSMISSION', glsl: backdrop + bicubic + glsl };

// transmission.glsl has their code, which thin glass does not compile.
const VOLUME: ShaderModule = { name: 'VOLUME' };
const DISPERSION: ShaderModule = { name: 'DISPERSION' };

const isGlass = ({ material, stack }: Item) => material.transmission && !material.unlit && stack.shading === 'pbr';

/** Draws the materials that have KHR_materials_transmission as glass. */
export default class Transmission implements Plugin {
  readonly layerFields = layerFields;
  private readonly blurred = createBlurTarget();
  /** Whether it has layers between the first and the last, which are drawn more cheaply in motion. */
  private isDeep = false;
  /** Whether this frame draws them so. */
  private isMoving = false;
  /** The scene's `pictureRevision` in the last frame, and when that last changed. */
  private revision = 0;
  private changedAt = -Infinity;

  constructor(private readonly scene: LiveScene) {}

  beforeBuild(): void {
    this.isDeep = false;
  }

  extendProgram(programKey: ProgramKey, { material }: Item, job: Job): void {
    if (!COLOR_JOBS.includes(job)) return;
    addLayer(programKey, material, TRANSMISSION);
    if (material.volume) addLayer(programKey, material, VOLUME);
    if (material.volume && material.dispersion) addLayer(programKey, material, DISPERSION);
  }

  planTranslucent(all: Blended[], maker: DrawMaker): Blended[] {
    const others = all.filter(({ passes, items }) => passes || !isGlass(items[0]));
    const glass = all.flatMap(({ passes, items }) => (passes ? [] : items.filter(isGlass)));
    if (!glass.length) return all;
    this.isDeep ||= layersOf(glass) > 2;
    const passes = glassPasses(glass, maker, this.blurred, () => this.isMoving);
    const isSorted = others.length && glass.length <= MOST_SORTED;
    return others.concat(
      isSorted ? glass.map((item) => ({ items: [item], passes })) : { items: glass, passes: passes([glass], 0) },
    );
  }

  writeUniforms(): void {
    const { clock, driver, isAwaited, pictureRevision } = this.scene;
    if (this.revision !== pictureRevision || driver.views) this.changedAt = clock.now;
    this.revision = pictureRevision;
    // Whoever awaits `settled()` gets the finished picture at once.
    if (isAwaited || driver.isOffline) this.changedAt = -Infinity;
    this.isMoving = this.isDeep && clock.now - this.changedAt < PAUSE;
  }

  refine(): boolean {
    return (this.isMoving = false);
  }

  finished(drawn: boolean): void {
    if (drawn && this.isMoving) this.scene.requestFrame();
  }

  rested(): void {
    this.scene.list?.refs.shrink(this.blurred);
  }

  hidden(): void {
    this.rested();
  }
}

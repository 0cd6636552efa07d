// Keeps the package's measuring tool running in the preview, and writes a dimension for each pair of points.
import type { EffectScene } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { addDimension } from './marks.ts';

export class Measuring {
  /** Whether the first end has been clicked. */
  hasStart = false;
  private running?: { scene: EffectScene; stop: AbortController };

  /** `placed` is called once a dimension has been written. */
  constructor(
    private readonly session: Session,
    private readonly placed: () => void,
  ) {}

  /** Call it after every change, since the preview may have another scene. */
  update(isOn: boolean): void {
    const { scene } = this.session.preview;
    if (!isOn || scene !== this.running?.scene) this.stop();
    if (!isOn || this.running || !scene?.measure) return;
    const stop = new AbortController();
    this.running = { scene, stop };
    this.run(scene, stop.signal).catch((error) => stop.signal.aborted || reportError(error));
  }

  stop(): void {
    this.running?.stop.abort();
    this.running = undefined;
    this.hasStart = false;
  }

  private async run(scene: EffectScene, signal: AbortSignal): Promise<void> {
    const { session } = this;
    const onstart = (point: unknown) => {
      this.hasStart = !!point;
      session.changed();
    };
    const [from, to] = await scene.measure({ signal, onstart });
    const model = session.itemOf(to.element);
    this.stop();
    if (!model) return session.changed();
    addDimension(session, model, from, to);
    this.placed();
  }
}

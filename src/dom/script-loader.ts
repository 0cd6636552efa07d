import type { ReactiveController } from 'lit';
import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** A script that is fetched on demand. */
export interface Script<T> {
  /** What an error calls it. */
  name: string;
  load(): Promise<T>;
  /** Whether the picture is incomplete without it, so that the poster and `effect-ready` wait. */
  blocksReady?: boolean;
  /** Whether it has no part in the picture, which then need not be drawn again. */
  isUnseen?: boolean;
  /** Once it is not, its failure is forgotten. */
  isNeeded?(): boolean;
}

interface Failure {
  script: Script<unknown>;
  message: string;
  count: number;
  retry: () => void;
}

/** Milliseconds from a script's first, second and third failure to the next try. */
export const RETRY_DELAYS = [2000, 8000, 30_000];
/** A page that changes on every frame must not ask for a missing script for ever. */
const MOST_TRIES = 10;

/** Fetches a scene's on-demand scripts, has `settled()` wait for them, and reports and retries those that fail. */
export class ScriptLoader implements ReactiveController, Behavior {
  private readonly scene: LiveScene;
  private readonly loading = new Map<string, Script<unknown>>();
  private readonly failed = new Map<string, Failure>();
  private timer = 0;

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.behaviors.add(this);
  }

  get waiting(): boolean {
    return this.loading.size > 0;
  }

  get blocksReady(): boolean {
    return [...this.loading.values()].some((script) => script.blocksReady);
  }

  hostConnected(): void {
    addEventListener('online', this.retry);
  }

  hostDisconnected(): void {
    removeEventListener('online', this.retry);
    clearTimeout(this.timer);
  }

  /** Reports again the scripts that are still missing, and asks for them once more. */
  readonly retry = (): void => {
    for (const [name, { script, message, retry }] of this.failed) {
      if (script.isNeeded?.() === false) {
        this.failed.delete(name);
      } else {
        this.scene.host.fail(message);
        retry();
      }
    }
  };

  async run<T>(script: Script<T>, use: (exports: T) => void): Promise<void> {
    const { name } = script;
    const { scene, failed } = this;
    const before = failed.get(name);
    const count = before?.count ?? 0;
    if (this.loading.has(name) || count === MOST_TRIES) return;
    this.loading.set(name, script);
    try {
      use(await script.load());
      // Reading the scene anew drops the message.
      if (failed.delete(name)) scene.reread();
    } catch (error) {
      const message = before?.message ?? `Could not load the script for ${name}: ${(error as Error).message}`;
      failed.set(name, { script, message, count: count + 1, retry: () => void this.run(script, use) });
      scene.host.fail(message);
      clearTimeout(this.timer);
      if (RETRY_DELAYS[count] && scene.host.element.isConnected) {
        this.timer = window.setTimeout(this.retry, RETRY_DELAYS[count]);
      }
    }
    this.loading.delete(name);
    if (script.isUnseen) scene.recheck();
    else scene.redraw();
  }
}

import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

/** A script that is fetched on demand. */
export interface Script<T> {
  /** What an error calls it. */
  name: string;
  load(): Promise<T>;
  /** Whether the picture is incomplete without it, so that the poster and `effect-ready` wait. */
  blocksReady?: boolean;
}

/** Fetches a scene's on-demand scripts, has `settled()` wait for them, and reports those that fail. */
export class ScriptLoader implements Behavior {
  private readonly scene: LiveScene;
  private readonly loading = new Map<string, Script<unknown>>();
  private readonly failed = new Set<string>();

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

  async run<T>(script: Script<T>, use: (exports: T) => void): Promise<void> {
    const { name } = script;
    if (this.loading.has(name) || this.failed.has(name)) return;
    this.loading.set(name, script);
    try {
      use(await script.load());
    } catch (error) {
      this.failed.add(name);
      this.scene.host.fail(`Could not load the script for ${name}: ${(error as Error).message}`);
    }
    this.loading.delete(name);
    this.scene.redraw();
  }
}

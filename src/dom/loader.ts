import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { cached } from '../util/cached.ts';
import { Retry } from '../util/retry.ts';
import { onDemand, type PluginEntry, type Script } from './registry.ts';

/** Fetches the registry's tags and plugins as one scene needs them, and reports and retries those that fail. */
export class Loader implements Plugin {
  /** The on-demand tags in the scene that are not registered yet. */
  wantedTags = new Set<string>();
  private unused: readonly PluginEntry[] = [];
  /** The plugins that the picture is incomplete without. */
  private readonly essential: Plugin[] = [];
  // By the script's name.
  private readonly loading = new Map<string, Script<unknown>>();
  private readonly failed = new Map<string, { message: string; retry: Retry }>();

  constructor(private readonly scene: LiveScene) {}

  get waiting(): boolean {
    return this.loading.size > 0;
  }

  /** Whether the picture still lacks a script, or something that such a script is waiting for. */
  get blocksReady(): boolean {
    return [...this.loading.values()].some((it) => it.blocksReady) || this.essential.some(({ waiting }) => waiting);
  }

  connect(signal: AbortSignal): void {
    // These change conditions without bringing a frame.
    const { element } = this.scene.host;
    element.addEventListener('effect-error', () => this.check(), { signal, capture: true });
    element.shadowRoot!.addEventListener('focusin', () => this.check(), { signal });
  }

  dispose(): void {
    for (const { retry } of this.failed.values()) retry.cancel();
  }

  rebuilt(): void {
    this.check('whenRebuilt');
  }

  finished(): void {
    this.check();
  }

  register(entries: readonly PluginEntry[]): void {
    this.unused = [...this.unused, ...entries];
  }

  /** Fetches the plugins whose condition now holds. */
  check(condition: 'when' | 'whenRebuilt' = 'when'): void {
    const { scene, unused } = this;
    if (!scene.loads) return;
    for (let at = 0; at < unused.length; at++) if (unused[at][condition]?.(scene)) this.fetchPlugin(unused[at]);
  }

  /**
   * The scene's elements have been read, which drops its messages. Fetches the tags that it lacks, and asks once more
   * for every script that is still missing.
   */
  treeRead(tags: Set<string>): void {
    const { failed, scene } = this;
    for (const tag of this.wantedTags) {
      if (tags.has(tag)) continue;
      failed.get(`<${tag}>`)?.retry.cancel();
      failed.delete(`<${tag}>`);
    }
    this.wantedTags = tags;
    for (const name of [...tags].filter((tag) => !failed.has(`<${tag}>`))) {
      void this.fetch({ name: `<${name}>`, load: onDemand.get(name)!, blocksReady: true }, () => scene.reread());
    }
    for (const { message, retry } of failed.values()) {
      scene.host.fail(message);
      retry.now();
    }
  }

  /** Calls `use` when the script has come, however many attempts that takes. Resolves when the first has ended. */
  async fetch<T>(script: Script<T>, use: (exports: T) => void): Promise<void> {
    const { name } = script;
    const { scene, failed } = this;
    if (this.loading.has(name)) return;
    this.loading.set(name, script);
    try {
      use(await script.load());
      // Reading the scene anew drops the message.
      if (failed.delete(name)) scene.reread();
    } catch (error) {
      const { message, retry } = cached(failed, name, () => ({
        message: `Could not load the script for ${name}: ${(error as Error).message}`,
        retry: new Retry(() => void this.fetch(script, use)),
      }));
      scene.host.fail(message);
      retry.failed();
      if (!scene.host.element.isConnected) retry.cancel();
      // The picture no longer waits for it.
      scene.redraw();
    }
    this.loading.delete(name);
    scene.recheck();
  }

  private fetchPlugin(entry: PluginEntry): void {
    this.unused = this.unused.filter((other) => other !== entry);
    void this.fetch(entry, (module) => {
      const plugin = this.scene.plugins.use(module.default);
      if (entry.blocksReady) this.essential.push(plugin);
      this.scene.redraw();
    });
  }
}

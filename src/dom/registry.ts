import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';

// The kinds of entry that say what to fetch, and when. elements/tags.ts and elements/plugins.ts have the entries.

/** A script that is fetched on demand. */
export interface Script<Exports> {
  /** What an error calls it. */
  name: string;
  load(): Promise<Exports>;
  /** Whether the picture is incomplete without it, so that the poster and `effect-ready` wait. */
  blocksReady?: boolean;
}

/** A plugin that a scene gets, for good, the first time that one of these conditions holds. */
export interface PluginEntry extends Script<{ default: new (scene: LiveScene) => Plugin }> {
  /** Asked after every frame, so it must be cheap. */
  when?(scene: LiveScene): unknown;
  /** Asked only when the scene's structure has changed, so it may look through nodes and items. */
  whenRebuilt?(scene: LiveScene): unknown;
}

/** Elements that are fetched when their tag first appears in a scene. Each function registers its element. */
export const onDemand = new Map<string, () => Promise<unknown>>();

/** Registers an element under its tag. Doing so twice, or on a server, is harmless. */
export function define(element: CustomElementConstructor & { tag: string }): void {
  if (globalThis.customElements && !customElements.get(element.tag)) customElements.define(element.tag, element);
}

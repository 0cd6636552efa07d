import { changesDrawing } from '../render/render-hooks.ts';
import type { Plugin } from './plugin.ts';

type Phase = 'update' | 'rebuilt' | 'placed' | 'finished' | 'hidden' | 'rested' | 'resetView' | 'flush';
type Flag = 'easing' | 'waiting' | 'animated' | 'transitioning';

/** A scene's plugins. Every frame goes through them several times, by index, which makes no garbage. */
export class Plugins<Scene extends { restructure(): void }> {
  /** Replaced on every change, so that a plugin may come or go in the middle of a phase. */
  all: readonly Plugin[] = [];
  private readonly byClass = new Map<object, Plugin>();
  private readonly connections = new Map<Plugin, AbortController>();
  private isConnected = false;

  constructor(private readonly scene: Scene) {}

  /** The scene's one plugin of this class, which is made and added on first use. */
  use<T extends Plugin>(Type: new (scene: Scene) => T): T {
    let plugin = this.byClass.get(Type) as T | undefined;
    if (plugin) return plugin;
    this.byClass.set(Type, (plugin = new Type(this.scene)));
    return this.add(plugin);
  }

  add<T extends Plugin>(plugin: T): T {
    this.all = [...this.all, plugin];
    if (this.isConnected) this.connect(plugin);
    // One that is still loading asks for the rebuild itself, when it has something to draw.
    if (changesDrawing(plugin) && !plugin.waiting) this.scene.restructure();
    return plugin;
  }

  remove(plugin: Plugin): void {
    this.all = this.all.filter((other) => other !== plugin);
    this.byClass.delete(plugin.constructor);
    this.dispose(plugin);
    if (changesDrawing(plugin)) this.scene.restructure();
  }

  /** The scene has entered or left a page. */
  setConnected(isConnected: boolean): void {
    this.isConnected = isConnected;
    for (const plugin of this.all) {
      if (isConnected) this.connect(plugin);
      else this.dispose(plugin);
    }
  }

  any(flag: Flag): boolean {
    for (let at = 0, { all } = this; at < all.length; at++) if (all[at][flag]) return true;
    return false;
  }

  call(phase: Phase, drawn = false): void {
    for (let at = 0, { all } = this; at < all.length; at++) all[at][phase]?.(drawn);
  }

  private connect(plugin: Plugin): void {
    if (this.connections.has(plugin)) return;
    const connection = new AbortController();
    this.connections.set(plugin, connection);
    plugin.connect?.(connection.signal);
  }

  private dispose(plugin: Plugin): void {
    this.connections.get(plugin)?.abort();
    if (this.connections.delete(plugin)) plugin.dispose?.();
  }
}

import type { RenderHooks } from '../render/render-hooks.ts';
import type { SceneHooks } from '../scene/scene-hooks.ts';
import type { Sequence } from './sequence.ts';

/**
 * Something that takes part in one scene's frames, such as camera controls, shadows or labels. Every hook is optional.
 * Each is called on the plugins in the order in which they were added, so one that must follow another calls
 * `plugins.use()` for it in its constructor.
 */
export interface Plugin extends SceneHooks, RenderHooks {
  /** The plugin has been added to a scene that is in a page, or its scene has entered one. `signal` aborts at `dispose()`. */
  connect?(signal: AbortSignal): void;
  /** The plugin has been removed, or its scene has left the page. If the scene comes back, `connect()` follows. */
  dispose?(): void;

  // The phases of a frame, in order.
  /** Before attribute values are read, so what it sets shows in this frame. */
  update?(): void;
  /** After the draw list has been rebuilt, which happens only when the scene's structure changes. */
  rebuilt?(): void;
  /** Once every mesh has its transform, and before the camera is aimed. */
  placed?(): void;
  /** After the scene's turn in a frame, whether or not it was drawn. The camera is where the picture shows it. */
  finished?(drawn: boolean): void;

  /** The scene has left the screen. */
  hidden?(): void;
  /** The page has come to rest, and the scene keeps a copy of its picture: free whatever only drawing needs. */
  rested?(): void;
  /** The page is setting one of the scene's attributes. `raw` is not parsed yet. */
  attributeChanging?(name: string, raw: unknown, before: unknown): void;
  /** One of the scene's `values` has been set, by the page, a step or an animation. */
  attributeChanged?(name: string): void;
  /** The page or the reader asks for the view that the scene's attributes describe. */
  resetView?(): void;
  /** Frames are slow: give up some quality while the scene moves. Returns whether there was any left to give up. */
  lowerQuality?(): boolean;
  /** Frames are quick again. Returns whether it has taken back something that `lowerQuality()` gave up. */
  raiseQuality?(): boolean;

  // For pictures, films and paper.
  /** Nothing will wait for observers or for the GPU: measure the page, and get any answers that are due, at once. */
  flush?(): void;
  /** The elements that it shows over the picture, which a picture with labels includes. */
  overlays?(): Element[];
  /** May give what paper gets in place of a still. `signal` aborts when the printing is over. */
  print?(signal: AbortSignal): HTMLElement | undefined;
  /** May give something to print under a booklet's figure, of the step that the scene shows now. */
  figureNote?(): HTMLElement | undefined;
  /** The steps that it takes the scene through. */
  readonly sequence?: Sequence;
  /** While it is `animated`, the seconds after which its motion repeats or ends. */
  readonly period?: number;

  /** Whether it needs the next frame, and `settled()` must wait: an ease or a glide. */
  readonly easing?: boolean;
  /** Whether that ease takes the scene from one state to another, as between two steps. */
  readonly transitioning?: boolean;
  /** Whether `settled()` must wait, with no need of frames: a load. It asks for a frame when it is done. */
  readonly waiting?: boolean;
  /** Whether it needs a frame whenever the clock moves. */
  readonly animated?: boolean;
}

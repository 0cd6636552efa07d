import type { SceneNode } from '../scene/node.ts';

/** What a scene needs from the element that shows it. */
export interface SceneHost {
  readonly element: HTMLElement;
  /** The box that its picture fills. */
  readonly pictureBox: HTMLElement;
  /** Where its picture is copied to. */
  readonly canvas: HTMLCanvasElement;
  /** Puts a canvas on screen: its own, or the GL canvas. */
  show(canvas: HTMLCanvasElement): void;
  /** Its nodes in tree order, each with its `parent`, `index` and `end`. */
  readTree(): SceneNode[];
  /** Whether the elements inside it get boxes. */
  layOutContent(needed: boolean): void;
  warn(message: string): void;
  fail(message: string): void;
}

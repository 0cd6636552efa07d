import {
  createMaterial,
  type DrawingEffect,
  type LiveScene,
  type Model,
  modelOf,
  type Plugin,
  POINTS,
  type SceneNode,
} from '../../core/index.ts';
import { planDrawing } from './drawing-pass.ts';

const isPoint = (point: unknown) => Array.isArray(point) && point.length === 3 && point.every(Number.isFinite);

/** The eight corners of a box, which are measured but never drawn. Without a box it has none. */
function boundsModel(box?: number[][]): Model {
  const corners = box?.flatMap(([x]) => box.flatMap(([, y]) => box.flatMap(([, , z]) => [x, y, z])));
  const geometry = { mode: POINTS, vertices: { position: { array: Float32Array.from(corners ?? []), size: 3 } } };
  return { ...modelOf({ geometry, material: createMaterial() }), isInvisible: true };
}

/** Gives a tag's effect its bounds and its pass, the first time that one of its elements is seen. */
function complete(effect: DrawingEffect, { host }: SceneNode): void {
  const { bounds } = effect.drawing;
  const isBox = bounds?.length === 2 && isPoint(bounds[0]) && isPoint(bounds[1]);
  if (bounds && !isBox) host.warn('has bounds that are not of the form [[x, y, z], [x, y, z]]. They are ignored.');
  effect.boundsModel = boundsModel(isBox ? bounds : undefined);
  effect.passes = [{ name: 'drawing', before: true }];
  effect.plan = (request) => planDrawing(request, effect.drawing);
}

/** Draws the elements of the tags that `defineDrawing()` has made. */
export default class Drawings implements Plugin {
  private nodes?: SceneNode[];

  constructor(private readonly scene: LiveScene) {}

  update(): void {
    // The list is replaced whenever elements come or go.
    if (this.nodes === this.scene.nodes) return;
    this.nodes = this.scene.nodes;
    for (const node of this.nodes) {
      const effect = node.effect as DrawingEffect | undefined;
      if (effect?.drawing && !effect.plan) complete(effect, node);
    }
    // The draw list may have been built before they were complete.
    this.scene.restructure();
  }
}

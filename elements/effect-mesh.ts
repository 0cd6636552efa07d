import { NodeElement } from '../src/dom/node-element.ts';

/**
 * A shape, a model or a group, with no effect of its own.
 *
 * @tag effect-mesh
 */
export class EffectMesh extends NodeElement {
  static override tag = 'effect-mesh';
}

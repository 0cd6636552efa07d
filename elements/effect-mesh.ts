import { NodeElement } from '../src/dom/node-element.ts';
import type { DraftedStep, DraftOptions } from '../src/features/draft/types.ts';

/**
 * A shape, a model or a group, with no effect of its own.
 *
 * @tag effect-mesh
 */
export class EffectMesh extends NodeElement {
  static override tag = 'effect-mesh';

  /** Works out from its model's shapes how that is put together, as steps to write inside it. */
  async draftSteps(options?: DraftOptions): Promise<DraftedStep[]> {
    return (await import('../src/features/draft/draft-steps.ts')).draftSteps(this.node, options);
  }
}

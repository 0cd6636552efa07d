import type { AttributeElement, SceneNode } from '../../core/index.ts';
import type { Choice } from './choice.ts';

/** A model that is still on its way may turn out to have it. */
const mayHave = ({ files: { src } }: SceneNode, variant: string) =>
  src && (!src.value || src.value.variants?.includes(variant));

/** Has the variants of the choices in force stand in for their models' own, without touching the DOM. */
export class ChosenVariants {
  private driven = new Map<SceneNode, string>();

  /** Of two `choices` for one model, the later wins. */
  apply(choices: Choice[], nodes: SceneNode[]): void {
    const before = this.driven;
    const driven = (this.driven = new Map());
    for (const choice of choices) {
      const { variant, scope } = choice;
      if (!variant || !choice.isInForce) continue;
      for (const node of nodes.slice(scope?.index, scope?.end)) if (mayHave(node, variant)) driven.set(node, variant);
    }
    for (const node of new Set([...before.keys(), ...driven.keys()])) {
      const element = node.host.element as AttributeElement;
      if (driven.get(node) !== before.get(node)) element.drive('variant', driven.get(node));
    }
  }
}

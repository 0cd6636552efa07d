import { checkSelectors, checkVariant, type LiveScene, type Plugin } from '../../core/index.ts';

/** Warns of each `parts`, `hide-parts` or `variant` that names something which its models lack. */
export default class NameCheck implements Plugin {
  constructor(private readonly scene: LiveScene) {
    // Otherwise a rebuild is due, and its nodes have no scopes yet.
    if (!scene.isOutdated) this.rebuilt();
  }

  rebuilt(): void {
    const { nodes } = this.scene;
    for (const { scope, values, host, index, end } of nodes) {
      // The styles of a step that is yet to come are checked too.
      if (scope?.isShown === false) continue;
      if (values.parts) checkSelectors(host, 'parts', values.parts, nodes.slice(scope?.index, scope?.end));
      if (values.variant) checkVariant(host, values.variant, nodes.slice(index, end));
      if (values.hideParts) checkSelectors(host, 'hide-parts', values.hideParts, nodes.slice(index, end));
    }
  }
}

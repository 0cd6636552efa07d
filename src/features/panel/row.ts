import type { GUI } from 'lil-gui';
import { addChild } from '../../dom/scene-styles.ts';
import type { Binding } from './binding.ts';
import { addWidget } from './widgets.ts';

/** Adds an attribute's labelled controls and its reset button. Returns what brings them up to date. */
export function addRow(gui: GUI, binding: Binding): () => void {
  const { attribute } = binding.type;
  const controllers = addWidget(gui, binding);
  controllers.forEach(({ $name, domElement }, axis) => {
    domElement.dataset.attribute = attribute;
    // Only a vector's first line shows its name, but a screen reader hears it on each.
    $name.replaceChildren();
    addChild($name, 'span', { textContent: `${attribute} `, className: axis ? 'unseen' : '' });
    if (binding.kind === 'vector') addChild($name, 'i', { textContent: 'xyzw'[axis] });
  });

  const line = controllers[0].domElement;
  const title = `Reset ${attribute}`;
  const reset = addChild(line, 'button', { className: 'reset', title }, { 'aria-label': title });
  // It stays focusable when there is nothing to reset, so that the keyboard keeps its place after a press.
  reset.addEventListener('click', () => binding.isDefault || binding.write(null));

  return () => {
    for (const controller of controllers) controller.updateDisplay();
    reset.setAttribute('aria-disabled', String(binding.isDefault));
    reset.tabIndex = binding.isDefault ? -1 : 0;
  };
}

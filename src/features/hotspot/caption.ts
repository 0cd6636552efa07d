import type { LiveScene, Rect } from '../../core/index.ts';

/** The box in which the current step shows its text, if it has any. */
export function captionOf({ host }: LiveScene): HTMLSlotElement | undefined {
  const caption = host.element.querySelector('effect-step[data-current]')?.shadowRoot!.querySelector('slot');
  return caption?.offsetHeight ? caption : undefined;
}

/** The part of the picture that it covers, with its margin: no line can reach the strip above it. */
export function captionRect(scene: LiveScene): Rect | undefined {
  const caption = captionOf(scene);
  if (!caption) return undefined;
  const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = caption;
  return [left - top, 0, left + offsetWidth + top, top + offsetHeight];
}

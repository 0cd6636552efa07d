import { parentOf } from '../../core/index.ts';

/** The colour of an unstyled page, in the colour scheme that an element has. */
function canvasColorAt(element: Element): string {
  const probe = element.shadowRoot!.appendChild(document.createElement('span'));
  probe.style.color = 'Canvas';
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** The colours behind a scene, from the back: `given`, or else the page's own. */
export function backgroundsOf(element: Element, given?: string): string[] {
  if (given !== undefined && !CSS.supports('color', given))
    throw new TypeError(`background "${given}" is no CSS colour.`);
  const colors: string[] = [];
  for (let above: Element | undefined = element; above; above = parentOf(above)) {
    colors.unshift(getComputedStyle(above).backgroundColor);
  }
  return [canvasColorAt(element), ...(given ? [given] : colors)];
}

/** Makes a picture opaque. */
export function paintBackgrounds(context: CanvasRenderingContext2D, colors: string[]): void {
  context.save();
  context.globalCompositeOperation = 'destination-over';
  for (const color of colors.toReversed()) {
    context.fillStyle = color;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  }
  context.restore();
}

import { parentOf } from '../../core/index.ts';

/** The colours and gradients that the page paints behind an element, as one `background`. */
export function backdropOf(element: Element): string {
  const layers: string[] = [];
  for (let above = parentOf(element); above; above = parentOf(above)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(above);
    // A picture would need its size and place too.
    if (backgroundImage !== 'none' && !backgroundImage.includes('url(')) layers.push(backgroundImage);
    layers.push(`linear-gradient(${backgroundColor},${backgroundColor})`);
  }
  return [...layers, 'Canvas'].join();
}

import { parentOf } from '../../dom/membership.ts';
import { clamp } from '../../math/numbers.ts';

// How far the reader has scrolled, from 0 to 1, as the CSS timelines of the same names have it.

const share = (done: number, all: number) => (all > 0 ? clamp(done / all, 0, 1) : 0);

/** The nearest box around an element that scrolls up and down; nothing if that is the page. */
function scrollerOf(element: Element): Element | undefined {
  const { body, documentElement } = element.ownerDocument;
  for (let above = parentOf(element); above && above !== documentElement; above = parentOf(above)) {
    // The body's overflow is the page's, unless the root has one of its own.
    if (above === body && getComputedStyle(documentElement).overflowY === 'visible') break;
    if (above.scrollHeight > above.clientHeight && /auto|scroll/.test(getComputedStyle(above).overflowY)) return above;
  }
  return undefined;
}

export const timelines = {
  /** From the top of the scroller to its end. */
  scroll(element: Element): number {
    const { scrollTop, scrollHeight, clientHeight } = scrollerOf(element) ?? element.ownerDocument.scrollingElement!;
    return share(scrollTop, scrollHeight - clientHeight);
  },
  /** From when the element comes in at the bottom until it has left at the top. */
  view(element: Element): number {
    const { top, height } = element.getBoundingClientRect();
    const port = scrollerOf(element)?.getBoundingClientRect() ?? {
      top: 0,
      height: element.ownerDocument.scrollingElement!.clientHeight,
    };
    return share(port.top + port.height - top, port.height + height);
  },
};

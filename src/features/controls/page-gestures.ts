// What the page around a scene would do with a gesture, and how one that the scene takes is kept from it.

import { dropClick, parentOf } from '../../core/index.ts';

function someAround(element: Element | undefined, test: (element: Element, style: CSSStyleDeclaration) => boolean) {
  while (element && !test(element, getComputedStyle(element))) element = parentOf(element);
  return !!element;
}

/** Whether `touch-action` lets a finger on this element scroll up and down. */
export const fingerScrolls = (element: Element): boolean =>
  !someAround(element, (_, { touchAction }) => !/auto|manipulation|pan-(y|up|down)/.test(touchAction));

/** Whether the wheel over this element has anything to scroll. The page around an iframe may have. */
export function wheelScrolls(element: Element): boolean {
  const { defaultView, scrollingElement } = element.ownerDocument;
  const overflows = (box: Element) => box.scrollHeight > box.clientHeight;
  if (defaultView!.parent !== defaultView || overflows(scrollingElement ?? element)) return true;
  return someAround(element, (box, { overflowY }) => /auto|scroll/.test(overflowY) && overflows(box));
}

/**
 * Keeps the events of a press on the picture from going further up than the scene's element, where a carousel would
 * follow them or a link would be opened. Clicks still get through, and so do the touches of a finger that scrolls.
 */
export function shieldPage(element: HTMLElement, isOurs: (event: Event) => boolean, isDrag: () => boolean): void {
  const stop = (types: string, applies: (event: Event) => unknown) => {
    for (const type of types.split(' ')) {
      element.addEventListener(type, (event) => isOurs(event) && applies(event) && event.stopPropagation(), {
        passive: type.startsWith('touch'),
      });
    }
  };
  /** Whether the press began on the picture. The end of one that began elsewhere belongs to the page. */
  let isOwnPress = false;
  stop('pointerdown mousedown', () => (isOwnPress = true));
  stop('pointermove mousemove', ({ buttons }: Event & { buttons?: number }) => (isOwnPress &&= !!buttons));
  stop('pointerup pointercancel mouseup', () => isOwnPress);
  element.addEventListener('pointerup', (event) => isOurs(event) && isOwnPress && isDrag() && dropClick(element));
  stop('touchmove', () => isDrag());

  // Which way a finger will go is not known at its start, so the page hears that, and is told later that it is off.
  // newer-browsers: a desktop Safari has no touch events, and so never runs this.
  const changed = (event: Event) => [...(event as TouchEvent).changedTouches].map((t) => [t.identifier, t] as const);
  const starts = new Map<number, Touch>();
  const noteStart = (event: Event) => changed(event).forEach(([id, touch]) => starts.set(id, touch));
  element.addEventListener('touchstart', noteStart, { passive: true });
  stop('touchend', (event) => {
    const changedTouches = changed(event).map(([id, touch]) => starts.get(id) ?? touch);
    for (const [id] of changed(event)) starts.delete(id);
    const init = { bubbles: true, composed: true, changedTouches };
    // newer-browsers: likewise.
    return isDrag() && element.dispatchEvent(new TouchEvent('touchcancel', init));
  });
}

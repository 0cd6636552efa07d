// What the page around a scene would do with a gesture, and how one that the scene takes is kept from it.

import { parentOf } from '../../dom/membership.ts';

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
  stop('click auxclick', (event) => isDrag() && (event.preventDefault(), true));
  stop('touchmove', () => isDrag());

  // Which way a finger will go is not known at its start, so the page hears that, and is told later that it is off.
  const starts = new Map<number, Touch>();
  element.addEventListener(
    'touchstart',
    ({ changedTouches }) => [...changedTouches].forEach((touch) => starts.set(touch.identifier, touch)),
    { passive: true },
  );
  stop('touchend', (event) => {
    const changedTouches = [...(event as TouchEvent).changedTouches].flatMap((end) => starts.get(end.identifier) ?? []);
    if (!(event as TouchEvent).touches.length) starts.clear();
    if (!isDrag()) return false;
    return element.dispatchEvent(new TouchEvent('touchcancel', { bubbles: true, composed: true, changedTouches }));
  });
}

// Tells a click in the picture from the end of a drag.

/** In CSS pixels. A press that travels further is a drag, which turns the view. */
const SLOP = 6;

/**
 * Calls back for each click that ends no drag, however short or circular, with the element that was pressed. The click's
 * own target says nothing of that: WebKit sends it to what the drag's two ends have in common.
 */
export function onPlainClick(view: Window, listener: (click: MouseEvent, pressed: Element) => void): void {
  let press: { x: number; y: number; target: Element } | undefined;
  const isOnControl = (event: Event) => (event.composedPath()[0] as Element).closest('button, [role=slider]');
  const listeners = {
    pointerdown(event: MouseEvent) {
      press = isOnControl(event) ? undefined : { x: event.clientX, y: event.clientY, target: event.target as Element };
    },
    pointermove({ clientX, clientY }: MouseEvent) {
      if (press && Math.hypot(clientX - press.x, clientY - press.y) >= SLOP) press = undefined;
    },
    click(event: MouseEvent) {
      listeners.pointermove(event);
      if (press && !isOnControl(event)) listener(event, press.target);
      press = undefined;
    },
  };
  for (const type of ['pointerdown', 'pointermove', 'click'] as const)
    view.addEventListener(type, listeners[type], true);
}

/** How long after a finger lifts its click may still come, in milliseconds. */
const CLICK_DELAY = 400;

/**
 * Call as a drag ends: keeps its click from the page, where a link around the scene would open. Only the window is sure to
 * see that click, since WebKit sends it to whatever holds both ends of the drag, even while the pointer is captured.
 */
export function dropClick(element: Element): void {
  const view = element.ownerDocument.defaultView!;
  const listeners = new AbortController();
  const options = { capture: true, signal: listeners.signal };
  const drop = (event: MouseEvent) => {
    // One that is made by a key or a script counts no presses.
    if (!event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  };
  view.addEventListener('click', drop, options);
  view.addEventListener('auxclick', drop, options);
  view.addEventListener('pointerdown', () => listeners.abort(), options);
  setTimeout(() => listeners.abort(), CLICK_DELAY);
}

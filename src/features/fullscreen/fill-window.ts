/** Makes a scene cover the window, whatever the page's own CSS says. It also undoes the browser's styles for a popover. */
export const FILLED =
  ':host{position:fixed!important;inset:0!important;z-index:2147483647!important;margin:0!important;' +
  'width:100%!important;height:100%!important;min-height:0!important;max-width:none!important;' +
  'max-height:none!important;transform:none!important;border:0!important;border-radius:0!important;' +
  'padding:0!important;color:inherit;overflow:clip}' +
  '#row{margin:0 env(safe-area-inset-right) env(safe-area-inset-bottom) 0}';

/**
 * Stands in for fullscreen, with `FILLED`. Call it before those styles apply. `leave` is called for the Escape key.
 * Returns what undoes it.
 */
export function fillWindow(element: HTMLElement, leave: () => void): () => void {
  const view = element.ownerDocument.defaultView!;
  const { scrollX: left, scrollY: top } = view;
  const onKey = (event: KeyboardEvent) => event.key === 'Escape' && !event.defaultPrevented && leave();
  view.addEventListener('keydown', onKey);
  // The top layer is clear of any ancestor's transform or clip.
  element.setAttribute('popover', 'manual');
  // newer-browsers: without it, the scene is only fixed.
  element.showPopover?.();
  return () => {
    view.removeEventListener('keydown', onKey);
    element.removeAttribute('popover');
    // The page was shorter while the scene was out of its flow.
    view.scrollTo({ left, top, behavior: 'instant' });
  };
}

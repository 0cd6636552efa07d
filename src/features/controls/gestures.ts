import { clamp, CLICK_SLOP, type LiveScene } from '../../core/index.ts';
import { type Steering } from './steering.ts';
import { fingerScrolls, shieldPage, wheelScrolls } from './page-gestures.ts';

/** Radians for a drag across the scene's height, and for a key press. */
const DRAG_TURN = Math.PI;
const KEY_TURN = Math.PI / 12;

/**
 * Turns mouse, touch and keys into steering. The listeners are on the scene's own element, and go when that does.
 * Returns the pointers that are down.
 */
export function listen(
  { host: { element, pictureBox }, values }: LiveScene,
  steering: Steering,
): Map<number, PointerEvent> {
  const pointers = new Map<number, PointerEvent>();
  /** Whether the reader has clicked the scene and is still on it, which gives it the wheel. */
  let isChosen = false;
  /** Where the last press began, and whether it has become a drag. */
  let start: PointerEvent;
  let isDrag = false;
  let yieldsToScroll = false;
  let height = 1;
  const isOurs = (event: Event) => values.cameraControls && event.composedPath().includes(pictureBox);
  const on = <Type extends keyof HTMLElementEventMap>(type: Type, act: (event: HTMLElementEventMap[Type]) => unknown) =>
    element.addEventListener(
      type,
      (event) => {
        // An action returns true to keep the event from the page.
        if (!isOurs(event) || act(event) !== true) return;
        event.preventDefault();
        event.stopPropagation();
      },
      { passive: false },
    );
  shieldPage(element, isOurs, () => isDrag);

  on('pointerdown', (event) => {
    isDrag = pointers.size > 0;
    pointers.set(event.pointerId, (start = event));
    height = pictureBox.getBoundingClientRect().height;
    yieldsToScroll = event.pointerType === 'touch' && fingerScrolls(pictureBox);
    if (event.isTrusted) pictureBox.setPointerCapture(event.pointerId);
  });
  // A reader who has only turned the model expects to scroll on, if there is anything to scroll.
  on(
    'pointerup',
    ({ pointerId }) => void (isChosen ||= pointers.has(pointerId) && (!isDrag || !wheelScrolls(pictureBox))),
  );
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    element.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  pictureBox.addEventListener('pointerleave', () => (isChosen = false));
  // A link or a card around the scene would be dragged away with the pointer, and the middle button would scroll.
  on('mousedown', ({ button }) => {
    if (button !== 1 && !element.closest('a[href],[draggable=true]')) return false;
    pictureBox.focus({ preventScroll: true });
    return true;
  });
  on('pointermove', (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const x = (event.clientX - before.clientX) / height;
    const y = (event.clientY - before.clientY) / height;
    const other = [...pointers.values()].find((pointer) => pointer !== before);
    // A finger that starts up or down is scrolling, and the browser is about to say so.
    const waits = before.type === 'pointerdown' && yieldsToScroll && Math.abs(x) <= Math.abs(y);
    if (!(x || y) || (waits && !other)) return;
    pointers.set(event.pointerId, event);
    isDrag ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > CLICK_SLOP;
    if (other) {
      const gap = (from: PointerEvent) => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
      steering.orbit(0, 0, Math.log(gap(before) / gap(event)));
      steering.pan(x / 2, y / 2);
    } else if (event.buttons > 1 || event.shiftKey || event.ctrlKey || event.metaKey) {
      steering.pan(x, y);
    } else {
      steering.orbit(-x * DRAG_TURN, y * DRAG_TURN, 0);
    }
  });
  // Safari would scroll the page by two fingers.
  on('touchmove', (event) => event.cancelable && pointers.size > 1);
  on('contextmenu', (event) => event.button === 2);
  // WebKit takes two quick drags from one place for a double click.
  on('dblclick', () => (isDrag || steering.glide(true), true));

  on('wheel', ({ ctrlKey, metaKey, deltaY, deltaMode }) => {
    // A touchpad's pinch comes as small turns of the wheel with Ctrl.
    const zoom = clamp(deltaY * (deltaMode ? 0.06 : ctrlKey ? 0.01 : 0.002), -0.25, 0.25);
    const takes = ctrlKey || metaKey || (isChosen && !!zoom && !steering.isSpent(zoom));
    if (takes) steering.orbit(0, 0, zoom);
    return takes;
  });

  on('keydown', ({ key, shiftKey, ctrlKey, metaKey, altKey }) => {
    const x = +(key === 'ArrowRight') - +(key === 'ArrowLeft');
    const y = +(key === 'ArrowDown') - +(key === 'ArrowUp');
    const zoom = +(key === '-') - +(key === '+' || key === '=');
    if (ctrlKey || metaKey || altKey) return false;
    if (key === 'Home' || key === '0') steering.glide(true);
    else if (shiftKey && (x || y)) steering.pan(x / 10, y / 10);
    else if (x || y || zoom) steering.orbit(-x * KEY_TURN, y * KEY_TURN, zoom / 5);
    else return false;
    return true;
  });
  return pointers;
}

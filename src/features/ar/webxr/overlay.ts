import { addChild, BADGE, type LiveScene, SceneStyles } from '../../../core/index.ts';
import { addChoices } from './choices.ts';

const STYLES =
  // The camera's picture and the scene's are under the element, which the browser makes fullscreen.
  ':host,:host::backdrop{background:none!important;border:0!important}' +
  '#picture canvas{opacity:0}#picture{touch-action:none}' +
  '#row :is([part~=fullscreen],[part~=views],[part~=measure],[part~=reset]){display:none}' +
  '#room{position:absolute;inset:auto 10px 52px;display:flex;flex-wrap:wrap;gap:6px;justify-content:center;pointer-events:none}' +
  `#room>*{${BADGE}width:auto;height:auto;padding:8px 14px;border-radius:18px;opacity:1}` +
  '#room>button{pointer-events:auto}#room>[aria-pressed=true]{background:#2563eb}';

/** What a phone shows over the room. */
export interface Overlay {
  onPlaceAgain?: () => void;
  update(isPlaced: boolean): void;
}

/** Turns the scene's element into the session's overlay, until `signal` aborts. A headset has none. */
export function showOverlay(scene: LiveScene, session: XRSession, signal: AbortSignal): Overlay {
  if (!session.domOverlayState) return { update() {} };
  const { element, pictureBox } = scene.host;
  const styles = scene.plugins.use(SceneStyles);
  styles.add(STYLES);
  const bar = addChild(element.shadowRoot!, 'div', { id: 'room', part: 'ar-bar' });
  const hint = addChild(bar, 'span', { textContent: 'Point at the floor, and tap to place it' }, { role: 'status' });
  const again = addChild(bar, 'button', { textContent: 'Place again', onclick: () => overlay.onPlaceAgain?.() });
  const updateChoices = addChoices(element, bar);
  signal.addEventListener('abort', () => {
    styles.remove(STYLES);
    bar.remove();
  });

  // A tap on a button or a label is not also a tap on the room.
  const keepFromRoom = (event: Event) => {
    const path = event.composedPath();
    if (path[0] !== element && !path.includes(pictureBox)) event.preventDefault();
  };
  element.addEventListener('beforexrselect', keepFromRoom, { signal });

  const overlay: Overlay = {
    update(isPlaced) {
      hint.toggleAttribute('hidden', isPlaced);
      again.toggleAttribute('hidden', !isPlaced);
      updateChoices(isPlaced);
    },
  };
  overlay.update(false);
  return overlay;
}

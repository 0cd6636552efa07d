import type { LiveScene } from '../runtime/live-scene.ts';

// How elements find their scene. They go by what an element has, not by its tag, and look through
// wrappers, slots and open shadow roots as the page shows them.

/** Every scene element's scene. */
export const scenes = new WeakMap<Element, LiveScene>();

export const parentOf = (element: Element): Element | undefined =>
  (element.assignedSlot && !scenes.has(element.parentElement!) && element.assignedSlot) ||
  (element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host);

/** A step or a choice is no parent to what is inside it. It switches that on and off, and is off until its script has come. */
export const isSwitch = (element: Element): element is Element & { applies?: boolean } =>
  /^effect-(step|when)$/.test(element.localName);

export function sceneAround(element: Element): LiveScene | undefined {
  for (let above = parentOf(element); above; above = parentOf(above)) {
    const scene = scenes.get(above);
    if (scene) return scene;
  }
  return undefined;
}

/** Warns if an element stays outside any scene. Its scene may yet be upgraded, so this waits a moment. */
export function expectScene(element: Element & { warn(message: string): void }): void {
  setTimeout(() => {
    if (element.isConnected && !sceneAround(element)) element.warn('draws nothing outside an <effect-scene>.');
  });
}

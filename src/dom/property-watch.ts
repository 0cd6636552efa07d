import { cached } from '../util/cached.ts';

const watchers = new WeakMap<object, Map<string, Set<() => void>>>();

function descriptorOf(object: object | null, name: string): PropertyDescriptor | undefined {
  if (!object) return undefined;
  return Object.getOwnPropertyDescriptor(object, name) ?? descriptorOf(Object.getPrototypeOf(object), name);
}

/** Wraps a setter on this one element, around any that a framework has put there. */
function wrap(element: Element, name: string): Set<() => void> {
  const callbacks = new Set<() => void>();
  const inner = descriptorOf(element, name);
  if (!inner?.set || !inner.configurable) return callbacks;
  Object.defineProperty(element, name, {
    ...inner,
    enumerable: false,
    set(value: unknown) {
      inner.set!.call(element, value);
      for (const callback of callbacks) callback();
    },
  });
  return callbacks;
}

/**
 * Calls back whenever a script sets this property, until `signal` aborts. No event or observer tells of a form control
 * that is set by script, and polling would keep an idle page awake.
 */
export function watchProperty(element: Element, name: string, callback: () => void, signal: AbortSignal): void {
  const callbacks = cached(
    cached(watchers, element, () => new Map()),
    name,
    () => wrap(element, name),
  );
  if (callbacks.has(callback)) return;
  callbacks.add(callback);
  signal.addEventListener('abort', () => callbacks.delete(callback));
}

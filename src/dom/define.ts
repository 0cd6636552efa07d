/** Registers an element under its tag. Doing so twice, or on a server, is harmless. */
export function define(element: CustomElementConstructor & { tag: string }): void {
  if (globalThis.customElements && !customElements.get(element.tag)) customElements.define(element.tag, element);
}

/** Elements that are fetched when their tag first appears in a scene. Each function registers its element. */
export const onDemand = new Map<string, () => Promise<unknown>>();

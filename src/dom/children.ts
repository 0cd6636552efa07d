type Attributes = Record<string, string | null>;

/** `null` removes one. Roles and ARIA go this way, since Firefox 115 has no properties for them. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** Makes an element as the last child of `parent`. */
export function addChild<Tag extends keyof HTMLElementTagNameMap>(
  parent: Node,
  tag: Tag,
  properties?: Partial<Omit<HTMLElementTagNameMap[Tag], 'part'>> & { part?: string },
  attributes: Attributes = {},
): HTMLElementTagNameMap[Tag] {
  const child = Object.assign(document.createElement(tag), properties);
  setAttributes(child, attributes);
  return parent.appendChild(child);
}

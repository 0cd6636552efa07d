/** The page element that a `linked-to` names: in the same shadow root, or else in the document. */
export function linkedElement(element: Element, linkedTo: string | null): HTMLElement | null {
  const id = linkedTo?.replace(/^#/, '');
  if (!id) return null;
  return (element.getRootNode() as Document).getElementById?.(id) ?? element.ownerDocument.getElementById(id);
}

/** Where the events of such page elements can be heard, whenever those elements come. */
export const rootsAround = (element: Element): Set<Node> => new Set([element.getRootNode(), element.ownerDocument]);

export const isCheckable = (element: Element | null): element is HTMLInputElement =>
  !!element?.matches('input:is([type=checkbox],[type=radio])');

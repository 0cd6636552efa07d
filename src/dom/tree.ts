import type { SceneNode } from '../scene/node.ts';
import { AttributeElement } from './attribute-element.ts';
import { onDemand } from './registry.ts';
import { isSwitch, scenes } from './membership.ts';
import { TreeElement } from './tree-element.ts';

const MAX_ELEMENTS = 100_000;
const MAX_NESTING = 128;

export interface Tree {
  nodes: SceneNode[];
  /** All of our elements, nodes or not. */
  elements: AttributeElement[];
  /** On-demand tags that are not registered yet. */
  wanted: Set<string>;
  /** Whether the page must lay out what is inside the scene. Nodes alone need no boxes, which saves much time. */
  needsLayout?: boolean;
  /** Why some elements were left out. */
  problem?: string;
}

function childrenOf(element: Element): Iterable<Element> {
  const slotted = (element as Partial<HTMLSlotElement>).assignedElements?.();
  return slotted?.length ? slotted : (element.shadowRoot ?? element).children;
}

/** A scene element's nodes, in the order in which the page shows them. Other elements are passed through. */
export function readTree(root: Element): Tree {
  const tree: Tree = { nodes: [], elements: [], wanted: new Set() };
  const { nodes } = tree;
  let expectsMesh = false;

  const visit = (element: Element, parent: SceneNode | undefined, depth: number, isOff = false) => {
    if (scenes.has(element)) return;
    if (element instanceof AttributeElement) tree.elements.push(element);
    if (!(element instanceof TreeElement)) {
      tree.needsLayout = true;
      if (onDemand.has(element.localName) && !customElements.get(element.localName)) {
        tree.wanted.add(element.localName);
        if (element.matches('[src],[shape]')) {
          expectsMesh = true;
          if (parent) parent.awaitsMesh = true;
        }
      }
      isOff ||= isSwitch(element) && !element.applies;
      for (const child of childrenOf(element)) visit(child, parent, depth, isOff);
    } else if (depth === MAX_NESTING) {
      tree.problem = `Elements are nested more than ${MAX_NESTING} deep; the deeper ones are left out. Is an end tag missing?`;
    } else if (nodes.length === MAX_ELEMENTS) {
      tree.problem = `The scene has more than ${MAX_ELEMENTS.toLocaleString('en')} elements; the rest are left out.`;
    } else {
      const { node } = element;
      tree.needsLayout ||= element.hasProbes;
      node.parent = parent;
      node.hidden = isOff || !!element.hidden;
      node.awaitsMesh = false;
      node.index = nodes.push(node) - 1;
      for (let child = element.firstElementChild; child; child = child.nextElementSibling)
        visit(child, node, depth + 1);
      node.end = nodes.length;
    }
  };
  for (let child = root.firstElementChild; child; child = child.nextElementSibling) visit(child, undefined, 0);
  for (const node of nodes) node.expectsMesh = expectsMesh;
  return tree;
}

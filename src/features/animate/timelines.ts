import { type AttributeType, clamp, parentOf, tidy } from '../../core/index.ts';

// How far the reader has scrolled, from 0 to 1, much as the CSS timelines of the same names have it.

export type Timeline = 'clock' | 'scroll' | 'view' | `#${string}`;

const NAMED = ['clock', 'scroll', 'view'] as const;

export const timeline = (): AttributeType<Timeline> => ({
  kind: 'text',
  fallback: 'clock',
  expected: 'one of clock, scroll, view, or "#" and an id',
  parse(value) {
    const word = tidy(value);
    return /^#./.test(word) ? (word as Timeline) : NAMED.find((name) => name === word.toLowerCase());
  },
});

const share = (done: number, all: number) => (all > 0 ? clamp(done / all, 0, 1) : 0);

function scrolls(element: Element): boolean {
  const { body, documentElement } = element.ownerDocument;
  // The body's overflow is the page's, unless the root has one of its own.
  if (element === body && getComputedStyle(documentElement).overflowY === 'visible') return false;
  return (
    element !== documentElement &&
    element.scrollHeight > element.clientHeight &&
    /auto|scroll/.test(getComputedStyle(element).overflowY)
  );
}

/** The nearest box around an element that scrolls up and down; nothing if that is the page. */
function scrollerOf(element: Element): Element | undefined {
  let above = parentOf(element);
  while (above && !scrolls(above)) above = parentOf(above);
  return above;
}

const scrolled = ({ scrollTop, scrollHeight, clientHeight }: Element) => share(scrollTop, scrollHeight - clientHeight);

/** An element's top, from the top of what it scrolls in, its height, and the height of that. */
function measure(element: Element) {
  const { top, height } = element.getBoundingClientRect();
  const port = scrollerOf(element)?.getBoundingClientRect();
  const room = port?.height ?? element.ownerDocument.scrollingElement!.clientHeight;
  return { top: top - (port?.top ?? 0), height, room };
}

/** From when the element comes in at the bottom until it has left at the top. */
function passage(element: Element): number {
  const { top, height, room } = measure(element);
  return share(room - top, room + height);
}

/** What a scene travels with: while it is stuck, only the box that it is stuck in moves. */
function carrierOf(scene: Element): Element {
  for (let box: Element | undefined = scene; box && (box === scene || !scrolls(box)); box = parentOf(box)) {
    if (getComputedStyle(box).position !== 'sticky') continue;
    do box = parentOf(box);
    while (box && getComputedStyle(box).display === 'contents');
    return box ?? scene;
  }
  return scene;
}

/** A tall section runs its course while it fills the screen, which is as long as a scene in it is stuck. */
function through(section: Element): number {
  if (scrolls(section)) return scrolled(section);
  const { top, height, room } = measure(section);
  return height > room + 1 ? share(-top, height - room) : passage(section);
}

/** `undefined` if no element has that id, in the tree of `source` or in its page. */
export function scrollProgress(timeline: Timeline, scene: Element, source: Element): number | undefined {
  const page = scene.ownerDocument;
  if (timeline === 'scroll') return scrolled(scrollerOf(scene) ?? page.scrollingElement!);
  if (timeline === 'view') {
    const carrier = carrierOf(scene);
    return scrolls(carrier) ? scrolled(carrier) : passage(carrier);
  }
  const id = timeline.slice(1);
  const section = (source.getRootNode() as Document).getElementById(id) ?? page.getElementById(id);
  return section ? through(section) : undefined;
}

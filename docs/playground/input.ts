// What both the page and the preview's frame listen for: drops, Undo's keys, and the changes that controls and sources make.
import { openFiles } from './actions/open.ts';
import { attributeOf } from './markup/catalogue.ts';
import { setGlsl } from './markup/edits.ts';
import type { Screen } from './views/screen.ts';
import { readDrop } from './work/incoming.ts';

/** The fields of `effect-change`. */
type ChangeEvent = Event & { element: Element; attribute: string; value: string | null };

/** The fields of `effect-edit`. */
type EditEvent = Event & { element: Element; glsl: string };

function directionOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): -1 | 1 | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // On a keyboard with no Latin letters, the key's place counts.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.slice(3);
  if (letter === 'Z') return shiftKey ? 1 : -1;
  return letter === 'Y' && ctrlKey ? 1 : undefined;
}

export function listen(view: Window, { root, session, tools }: Screen, signal: AbortSignal): void {
  const options = { signal, capture: true };
  const take = (event: Event) => (event.preventDefault(), event.stopPropagation());

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Otherwise the editor would paste the file, or the browser open it.
    take(event);
    root.classList.toggle('pg-dragging', event.type === 'dragover');
    if (event.type !== 'drop') return;
    void session.notices.attempt(() => openFiles(session, readDrop(event.dataTransfer!)));
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) view.addEventListener(type, onDrag, options);

  const undoOrRedo = (event: Event, by?: -1 | 1) => {
    const target = event.composedPath()[0] as HTMLElement;
    // A search is no part of the work.
    if (!by || target.matches('[type=search], .cm-panels *')) return;
    take(event);
    // A control's field shows a new value only while nobody is typing in it.
    const isControl = target.localName === 'input' && target !== event.target;
    if (isControl) target.blur();
    session.undoOrRedo(by);
    if (isControl) requestAnimationFrame(() => target.focus());
  };
  view.addEventListener('keydown', (event) => undoOrRedo(event, directionOf(event)), options);
  // The browser's own menu, or a shake of the phone.
  const kinds = { historyUndo: -1, historyRedo: 1 } as Record<string, -1 | 1>;
  view.addEventListener('beforeinput', (event) => undoOrRedo(event, kinds[event.inputType]), options);
  for (const type of ['pointerdown', 'click', 'keydown'])
    view.addEventListener(type, () => tools.unkeptView.remember(), options);
  for (const type of ['pointerdown', 'focusin'])
    view.addEventListener(type, () => session.history.endGesture(), options);
  // Enter commits a field's value while it is down. The focus may stay, for the next value.
  view.addEventListener('keyup', ({ key }) => key === 'Enter' && session.history.endGesture(), options);

  view.addEventListener(
    'keydown',
    ({ key, target }) => {
      if (key !== 'Escape' || (target as Element).closest('dialog, .cm-editor')) return;
      tools.pick(undefined, []);
      tools.use('Select');
    },
    { signal },
  );

  view.addEventListener(
    'effect-change',
    (event) => {
      const { element, attribute, value } = event as ChangeEvent;
      // A switch, a menu or a reset has no values in between, so each change is a step of Undo.
      const isDiscrete = !value || !!attributeOf(element.localName, attribute)?.choices;
      const gesture = isDiscrete ? undefined : `${attribute} of ${session.itemOf(element)?.index}`;
      session.setAttributes(element, { [attribute]: value }, gesture);
    },
    options,
  );

  view.addEventListener(
    'effect-edit',
    (event) => {
      const { element, glsl } = event as EditEvent;
      const item = session.itemOf(element);
      const edit = item && setGlsl(session.text, item, glsl);
      if (edit) session.edit(() => edit);
      else session.notices.warn(`This edit will not be kept: the GLSL of <${element.localName}> is not in the HTML.`);
    },
    options,
  );
}

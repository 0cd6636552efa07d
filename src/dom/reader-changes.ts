// What a reader sets with a control or a grip, remembered beside what the page had set, so that it can be undone.
import type { AttributeElement } from './attribute-element.ts';
import { EffectChangeEvent, type ReaderChange, type Setting } from './change-event.ts';
import { setAttributes } from './children.ts';

function settingOf(element: AttributeElement, attribute: string): Setting {
  const [name] = element.findType(attribute) ?? [];
  return { text: element.getAttribute(attribute), value: name && element.given[name] };
}

const isSame = (one: Setting, other: Setting) => one.text === other.text && String(one.value) === String(other.value);

function apply(element: AttributeElement, attribute: string, { text, value }: Setting): void {
  const [name] = element.findType(attribute) ?? [];
  setAttributes(element, { [attribute]: text });
  // Removing an absent attribute would leave a value that came as a property, and a uniform sees attributes late.
  if (name) element.writeValue(name, value ?? text);
}

/** The reader's change to an attribute, unless the page has set the attribute since. */
function changeOf(element: AttributeElement, attribute: string): ReaderChange | undefined {
  const change = element.readerChanges?.get(attribute);
  return change && isSame(change.reader, settingOf(element, attribute)) ? change : undefined;
}

/** Whether the reader has taken an attribute away from what the page set. */
export function isChangedByReader(element: AttributeElement, attribute: string): boolean {
  const change = changeOf(element, attribute);
  return !!change && !isSame(change.page, change.reader);
}

/** Sets or removes an attribute, pauses any animation of it, and fires `effect-change` from `origin`. */
export function setAsReader(element: AttributeElement, attribute: string, text: string | null, origin: Element): void {
  const [name, type] = element.findType(attribute) ?? [];
  const page = changeOf(element, attribute)?.page ?? settingOf(element, attribute);
  if (name && element.driven?.has(name)) {
    (element.held ??= new Set()).add(name);
    element.drive(name, undefined);
  }
  apply(element, attribute, { text });
  (element.readerChanges ??= new Map()).set(attribute, { type, page, reader: settingOf(element, attribute) });
  origin.dispatchEvent(new EffectChangeEvent(element, attribute, text));
}

/** Gives an attribute back as the page had it, resumes its animation, and fires `effect-change` from `origin`. */
export function undoReaderChange(element: AttributeElement, attribute: string, origin: Element): void {
  const [name] = element.findType(attribute) ?? [];
  const page = changeOf(element, attribute)?.page ?? settingOf(element, attribute);
  element.readerChanges?.delete(attribute);
  // The animation needs a frame to notice, even if the value stays as it is.
  if (name && element.held?.delete(name)) element.resolve(name);
  apply(element, attribute, page);
  origin.dispatchEvent(new EffectChangeEvent(element, attribute, page.text));
}

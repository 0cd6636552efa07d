// The reader's choices: an <effect-when> or a linked effect in the model, and its input in a form under the scene.
import { STYLE, WHEN } from '../markup/catalogue.ts';
import { escapeText, formatAttribute, formatElement, indent, insert } from '../markup/edits.ts';
import { type Item, readOutline } from '../markup/outline.ts';
import type { Session } from '../session.ts';
import { HIDDEN } from './fading.ts';

const nested = (start: string, lines: string[], end: string) => `${start}${indent(['', ...lines].join('\n'))}\n${end}`;
const tagged = (session: Session, ...tags: string[]) => readOutline(session.text, (tag) => tags.includes(tag)).items;

const when = (condition: Record<string, string>, content: string) =>
  formatElement(WHEN, condition).replace(`</${WHEN}>`, (end) => content + end);

function labelledInput(attributes: Record<string, string>, words: string): string {
  const formatted = Object.entries(attributes).map(([name, value]) => formatAttribute(name, value));
  return `<label><input ${formatted.join(' ')}> ${escapeText(words)}</label>`;
}

/** Gives ids and names, made of some words, that the markup does not have yet. */
function namer({ text }: Session): (words: string) => string {
  const { items } = readOutline(text, () => true);
  const taken = new Set(items.flatMap(({ attributes }) => [attributes.get('id'), attributes.get('name')]));
  const form = document.createElement('form');
  return (words) => {
    const stem =
      words
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-') ?? 'choice';
    let name = stem;
    // One such as `body` or `title` would hide a property of the document or the form.
    for (let count = 2; taken.has(name) || name in document || name in form; count++) name = `${stem}-${count}`;
    taken.add(name);
    return name;
  };
}

/** In one step of Undo. `controls` go into `group`, or else into the form under the scene, which may be new. */
function write(session: Session, model: Item, effects: string[], controls: string, group?: Item): void {
  const scene = session.sceneItem!;
  const form =
    group ?? tagged(session, 'form').find(({ location }) => location.startOffset >= scene.location.endOffset);
  session.edit((text) => [
    ...insert(text, effects.join('\n'), 'into', model),
    ...(form
      ? insert(text, controls, 'into', form)
      : insert(text, nested('<form>', [controls], '</form>'), 'after', scene)),
  ]);
}

const radioGroup = (title: string, radios: string[]) =>
  nested('<fieldset>', [formatElement('legend', {}, title), ...radios], '</fieldset>');

/** The radio that already offers a colour for just these parts. */
function colorRadioOf(session: Session, model: Item, parts: string): Item | undefined {
  const paints = ({ tag, attributes }: Item) =>
    tag === STYLE && attributes.get('parts') === parts && attributes.has('color');
  const ids = model.children.flatMap(({ tag, children, attributes }) =>
    tag === WHEN && children.some(paints) ? (attributes.get('checked') ?? []) : [],
  );
  return tagged(session, 'fieldset', 'input').find(
    ({ attributes, parent }) => parent && attributes.get('type') === 'radio' && ids.includes(attributes.get('id')!),
  );
}

/** Adds a colour to those that readers can give these parts. Returns the id of its radio. */
export function offerColor(session: Session, model: Item, parts: string, title: string, color: string, words: string) {
  const unique = namer(session);
  const earlier = colorRadioOf(session, model, parts);
  const name = earlier?.attributes.get('name') ?? unique(title);
  const id = unique(`${name} ${words}`);
  const radio = labelledInput({ type: 'radio', name, value: words, id }, words);
  const standard = labelledInput({ type: 'radio', name, value: 'Standard', checked: '' }, 'Standard');
  const effect = when({ checked: id }, formatElement(STYLE, { parts, color }));
  write(session, model, [effect], earlier ? radio : radioGroup(title, [standard, radio]), earlier?.parent);
  return id;
}

/** Adds a checkbox that shows and hides these parts. */
export function offerSwitch(session: Session, model: Item, parts: string, title: string): void {
  const id = namer(session)(`show ${title}`);
  const effect = when({ unchecked: id }, formatElement(STYLE, { parts, opacity: HIDDEN }));
  write(session, model, [effect], labelledInput({ type: 'checkbox', name: id, id, checked: '' }, title));
}

/** Adds a checkbox that a click on these parts ticks. */
export function offerClick(session: Session, model: Item, parts: string, title: string): void {
  const id = namer(session)(`pick ${title}`);
  const effect = formatElement('rim-hover', {
    parts,
    'linked-to': id,
    'rim-color': '#0af',
    'rim-blend': 'over',
    'rim-power': '0.3',
  });
  write(session, model, [effect], labelledInput({ type: 'checkbox', name: id, id }, title));
}

/** Adds a radio for each of the model's material variants. */
export function offerVariants(session: Session, model: Item, variants: string[]): void {
  const unique = namer(session);
  const name = unique('finish');
  const ids = variants.map((variant) => unique(`${name} ${variant}`));
  const first = Math.max(variants.indexOf(model.attributes.get('variant')!), 0);
  const radios = variants.map((value, at) =>
    labelledInput({ type: 'radio', name, value, id: ids[at], ...(at === first && { checked: '' }) }, value),
  );
  const effects = variants.map((variant, at) => when({ checked: ids[at], variant }, ''));
  write(session, model, effects, radioGroup('Finish', radios));
}

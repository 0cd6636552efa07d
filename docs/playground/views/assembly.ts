// The controls for assembly instructions: a menu for the picked parts, the bar that turns them, and the lists' switches.
import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { entriesOf, toggleParts } from '../markup/part-lists.ts';
import type { EffectMesh } from '../preview/elements.ts';
import { hasTrail, type Kind, rename, stepDoes, toggleInStep, toggleTrail } from '../tools/assembly.ts';
import { likeParts } from '../tools/live-parts.ts';
import { addLists, listsOf, removeLists, setTogether } from '../tools/parts-lists.ts';
import { containerOf, currentStep } from '../tools/steps.ts';
import { ownStyle, restyle, styleValue } from '../tools/styles.ts';
import type { Screen } from './screen.ts';
import { menu } from './widgets.ts';

const AXES = ['x', 'y', 'z'];

const fieldOf = ({ target }: Event) => target as HTMLInputElement;

export function assemblyMenu({ session, tools }: Screen) {
  const { list, picked } = tools;
  const model = tools.model!;
  const mesh = session.elementOf<EffectMesh>(model)!;
  /** Without `isOn` it only changes what is picked or what a click does. */
  const choice = (title: string, hint: string, action: () => void, isOn?: boolean) => {
    const press = () => {
      session.history.endGesture();
      action();
      session.history.endGesture();
      if (isOn !== undefined) tools.isSelectionUsed = true;
    };
    return html`<button aria-label=${title} aria-pressed=${isOn ?? nothing} @click=${press}>
      <b>${title}</b>${hint}
    </button>`;
  };
  const where = currentStep(session) ? 'this' : 'a new';
  const isAboutOther = currentStep(session) && containerOf(session, model) === model;
  const inStep = (kind: Kind, verb: string, hint: string) =>
    isAboutOther
      ? nothing
      : choice(
          `${verb} in ${where} step`,
          hint,
          () => toggleInStep(session, mesh, list, kind),
          stepDoes(session, model, list, kind),
        );
  const together = listsOf(session)[0]?.attributes.get('together') ?? '';
  const isWhole = picked.every((selector) => entriesOf(together).includes(selector));
  const countAsOne = () => {
    if (!listsOf(session).length) addLists(session, model, 'together');
    const before = listsOf(session)[0].attributes.get('together') ?? '';
    setTogether(session, toggleParts(before, picked, isWhole), 'together');
  };

  const content = html`<h3>Assembly</h3>
    <div class="pg-choices">
      ${inStep('adds', 'Add', 'They are absent before it. Choose Move to set the way in.')}
      ${inStep('removes', 'Remove', 'They come off, and are absent after it.')}
      ${choice('Trail', 'A dashed arrow from where they were, once moved.', () => toggleTrail(session, model, list), hasTrail(session, model, list))}
      ${choice('Turn', 'Swing them about a point that you click.', () => tools.startTurning())}
      ${choice('Pick like parts', 'All that share their rows in a parts list.', () => tools.pick(model, likeParts(mesh, list)))}
      ${choice('Count as one', 'A sub-assembly gets one row in the parts list.', countAsOne, isWhole)}
    </div>
    <label class="pg-rename">
      Name for readers
      <input
        type="text"
        placeholder="As in the file"
        .value=${live(styleValue(session, model, list, 'label') ?? '')}
        @input=${(event: Event) => {
          rename(session, tools.model!, list, fieldOf(event).value);
          tools.isSelectionUsed = true;
        }}
        @keydown=${(event: KeyboardEvent) => {
          if (event.key !== 'Enter' || event.isComposing) return;
          // The key would go on to press the button that gets the focus back.
          event.preventDefault();
          fieldOf(event).closest('dialog')!.close();
        }}
      />
    </label>`;
  return menu('Assembly', 'pg-assembly', html`<span>Assembly</span>`, content);
}

export function turningView({ session, tools }: Screen) {
  const { list, turning } = tools;
  const style = session.elementOf<Element & { turn?: number[] }>(ownStyle(session, tools.model!, list));
  const turn = style?.turn ?? [0, 0, 0];
  const set = (event: Event) => {
    const degrees = turn.with(turning!.axis, +fieldOf(event).value);
    restyle(session, tools.model!, list, ['turn', degrees.some(Boolean) ? degrees.join(' ') : null], 'turn');
    tools.isSelectionUsed = true;
  };
  const axisButton = (name: string, axis: number) =>
    html`<button
      class="pg-button"
      aria-label="About ${name}"
      aria-pressed=${axis === turning!.axis}
      @click=${() => tools.startTurning(axis)}
    >
      ${name}
    </button>`;
  return html`<p>Click the pivot.</p>
    <div role="group" aria-label="The axis to turn about">${AXES.map(axisButton)}</div>
    <input
      type="range"
      aria-label="Degrees"
      min="-180"
      max="180"
      step="5"
      .value=${live(String(turn[turning!.axis]))}
      @input=${set}
      @change=${() => session.history.endGesture()}
    />
    <output>${turn[turning!.axis]}°</output>
    <button class="pg-button" @click=${() => tools.use('Select')}>Done</button>`;
}

export function listSwitches({ session, tools: { model } }: Screen) {
  const lists = listsOf(session);
  if (!model) return nothing;
  const toggle = (label: string, isOn: boolean, set: (isOn: boolean) => void) => {
    const change = (event: Event) => {
      session.history.endGesture();
      set(fieldOf(event).checked);
      session.history.endGesture();
    };
    return html`<label><input type="checkbox" .checked=${live(isOn)} @change=${change} /> ${label}</label>`;
  };
  const numbered = lists.find(({ attributes }) => attributes.has('balloons'));
  const setBalloons = (isOn: boolean) =>
    session.setAttributes(session.elementOf(numbered ?? lists[0]), { balloons: isOn ? '' : null });
  return html`<footer>
    ${toggle('Parts list', lists.length > 0, (isOn) => (isOn ? addLists(session, model, 'lists') : removeLists(session, 'lists')))}
    ${lists.length ? toggle('Balloons', !!numbered, setBalloons) : nothing}
  </footer>`;
}

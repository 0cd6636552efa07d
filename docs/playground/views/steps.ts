import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { draftSteps } from '../actions/draft-steps.ts';
import { move } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import { currentStep, stepsOf } from '../tools/steps.ts';
import { addStep } from '../tools/view.ts';
import type { Screen } from './screen.ts';
import { arrangeButtons, iconButton, textField } from './widgets.ts';

export function stepsView(screen: Screen) {
  const { session, tools } = screen;
  const { model } = tools;
  const steps = stepsOf(session);
  const current = currentStep(session);
  const place = steps.indexOf(current!);
  const add = () => {
    tools.unkeptView.forget();
    addStep(session, tools.model);
    tools.pick(undefined, []);
    void screen.focus('.pg-steps [aria-current=step] input');
  };
  const draft = () => {
    tools.pick(undefined, []);
    return session.notices.attempt(() => draftSteps(session, model!));
  };
  const pass = (other: Item | undefined, side: 'before' | 'after') =>
    other && (() => session.edit((text) => move(text, current!, side, other), { selects: true }));
  const keep = ({ target }: Event) =>
    session.setAttributes(session.elementOf(current), { keep: (target as HTMLInputElement).checked ? '' : null });
  const row = (step: Item, at: number) => {
    const show = () => session.select(session.outline.items[step.index]);
    return html`<li aria-current=${step === current ? 'step' : 'false'} @focusin=${show}>
      <button aria-label="Show step ${at + 1}" @click=${show}>${at + 1}</button>
      ${textField(session, step, `Text of step ${at + 1}`, 'Say what to do')}
    </li>`;
  };

  return html`<header>
      <h2>Steps</h2>
      <div role="group" aria-label="Arrange the step on show" ?hidden=${!current}>
        ${iconButton('up', 'Move the step earlier', pass(steps[place - 1], 'before'))}
        ${iconButton('down', 'Move the step later', pass(steps[place + 1], 'after'))}
        ${arrangeButtons(session, current, { remove: 'Remove the step' })}
      </div>
    </header>
    ${
      current
        ? html`<ol class="pg-scroll">
            ${steps.map(row)}
          </ol>`
        : html`<p class="pg-hint">
            Explain it step by step. Each keeps its view, and what you change while it is on show.
          </p>`
    }
    <footer>
      <button class="pg-button pg-strong" @click=${add}>+ Add a step</button>
      ${
        current
          ? html`<label title="What this step moves, restyles and labels stays so in later steps">
              <input type="checkbox" .checked=${live(current.attributes.has('keep'))} @change=${keep} /> Keep changes
            </label>`
          : nothing
      }
      ${model ? html`<button class="pg-button" title="Find an order of assembly from the parts' shapes" @click=${draft}>Draft the steps</button>` : nothing}
    </footer>`;
}

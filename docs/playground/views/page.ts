import { html, nothing } from 'lit/html.js';
import { DIMENSION, LABEL, SCENE, STEP, summaryOf } from '../markup/catalogue.ts';
import type { Session } from '../session.ts';
import { elementsView } from './elements.ts';
import type { PartsPanel } from './parts.ts';
import { type Screen, type Tab, TABS } from './screen.ts';
import { shapeView, stageView } from './stage.ts';
import { stepsView } from './steps.ts';
import { toolbarView } from './toolbar.ts';
import { iconButton, textField } from './widgets.ts';

/** The elements that have text, and what shows while they have none. */
const PLACEHOLDERS: Record<string, string> = { [LABEL]: '', [DIMENSION]: 'Its length', [STEP]: 'Say what to do' };

function attributesView(session: Session) {
  const { selected, base } = session;
  const tag = selected?.tag ?? '';
  return html`<header>
      <h2>${selected ? html`<code>&lt;${tag}&gt;</code>` : 'Attributes'}</h2>
      ${selected ? html`<a href="${base}elements/${tag}.html" target="_blank">Manual</a>` : nothing}
    </header>
    <div class="pg-scroll">
      <p class="pg-hint">${summaryOf(tag)}</p>
      ${tag === SCENE ? shapeView(session) : nothing}
      ${
        tag in PLACEHOLDERS
          ? html`<label class="pg-words">Text ${textField(session, selected!, 'Text', PLACEHOLDERS[tag])}</label>`
          : nothing
      }
      <effect-controls controls="*" reset-to="default" .target=${session.elementOf(selected) ?? null}></effect-controls>
    </div>`;
}

function noticeView({ notices }: Session) {
  const { current } = notices;
  if (!current) return nothing;
  const offer = ([words, action]: [string, () => unknown]) =>
    html`<button class="pg-button pg-strong" @click=${() => (notices.clear(), notices.attempt(action))}>
      ${words}
    </button>`;
  return html`<p class="pg-notice ${current.isError ? 'pg-error' : ''}">
    <span>${current.text}</span>
    ${current.progress === undefined ? nothing : html`<progress aria-label="Progress" value=${current.progress}></progress>`}
    ${Object.entries(current.actions ?? {}).map(offer)} ${iconButton('close', 'Dismiss', () => notices.clear())}
  </p>`;
}

export function pageView(screen: Screen, parts: PartsPanel) {
  const { session } = screen;
  const { isIncomplete, editor } = session;
  const tab = (name: Tab) =>
    html`<button aria-pressed=${name === screen.tab} @click=${() => screen.show(name)}>${name}</button>`;
  return html`<h1 class="visually-hidden">Playground</h1>
    ${toolbarView(screen)}
    <div class="pg-panels" data-tab=${screen.tab}>
      <div class="pg-top">
        <section class="pg-stage" aria-label="Preview">${stageView(screen)}</section>
        <div class="pg-tabs" role="group" aria-label="Panels">${TABS.map(tab)}</div>
      </div>
      <div class="pg-left" ?inert=${isIncomplete}>
        <section class="pg-steps" aria-label="Steps">${stepsView(screen)}</section>
        <section class="pg-parts" aria-label="Parts">${parts.view()}</section>
      </div>
      <div class="pg-right" ?inert=${isIncomplete}>
        <section class="pg-elements" aria-label="Elements">${elementsView(screen)}</section>
        <section class="pg-attributes" aria-label="Attributes">${attributesView(session)}</section>
      </div>
      <section class="pg-code" aria-label="HTML">${editor.dom}</section>
    </div>
    <div class="pg-notices" role="status">${noticeView(session)}</div>
    <p class="pg-drop">Drop a model, a STEP file or a Unity shader, with its textures</p>`;
}

import { html, nothing } from 'lit/html.js';
import type { EffectChangeEvent } from '../../../src/dom/change-event.ts';
import { keepView } from '../actions.ts';
import { summaryOf } from '../catalogue.ts';
import type { Session } from '../session.ts';
import { elementsView } from './elements.ts';
import { icon } from './icons.ts';
import { partsView } from './parts.ts';
import { toolbarView } from './toolbar.ts';

const TABS = ['Elements', 'Attributes', 'Parts', 'HTML'];

function stageView(session: Session) {
  const { preview, notice } = session;
  const allow = () => (preview.allowBlocked(), session.changed());
  const hosts = [...preview.blocked].map((origin) => new URL(origin).host).join(', ');
  return html`${preview.frame}
    ${
      preview.scene?.scene?.camera.isAway
        ? html`<button class="pg-button pg-keep" @click=${() => keepView(session)}>Start from this view</button>`
        : nothing
    }
    <div class="pg-notices" role="status">
      ${
        hosts
          ? html`<p class="pg-consent">
              <span>This HTML wants files from <b>${hosts}</b>, which would see your address.</span>
              <button class="pg-button pg-primary" @click=${allow}>Load them</button>
            </p>`
          : nothing
      }
      ${
        notice
          ? html`<p class="pg-notice ${notice.isError ? 'pg-error' : ''}">
              <span>${notice.text}</span>
              <button class="pg-tool" aria-label="Dismiss" @click=${() => session.tell()}>${icon('close')}</button>
            </p>`
          : nothing
      }
    </div>`;
}

function attributesView(session: Session) {
  const { selected, base } = session;
  const onChange = ({ element, attribute, value }: EffectChangeEvent) =>
    session.setAttribute(element, attribute, value);
  return html`<header>
      <h2>${selected ? html`<code>&lt;${selected.tag}&gt;</code>` : 'Attributes'}</h2>
      ${selected ? html`<a href="${base}elements/${selected.tag}.html" target="_blank">Manual</a>` : nothing}
    </header>
    <div class="pg-scroll">
      <p class="pg-hint">${selected && summaryOf(selected.tag)}</p>
      <effect-controls
        controls="*"
        .target=${session.elementOf(selected) ?? null}
        @effect-change=${onChange}
      ></effect-controls>
    </div>`;
}

export function pageView(session: Session) {
  const { isHeld, problems, editor } = session;
  const tab = (name: string) =>
    html`<button aria-pressed=${name === session.tab} @click=${() => ((session.tab = name), session.changed())}>
      ${name}
    </button>`;
  return html`<h1 class="visually-hidden">Playground</h1>
    ${toolbarView(session)}
    <div class="pg-panels" data-tab=${session.tab}>
      <section class="pg-stage" aria-label="Preview">${stageView(session)}</section>
      <ul class="pg-problems" aria-label="Warnings and errors" aria-live="polite">
        ${problems.map(({ level, text }) => html`<li class="pg-${level}">${text}</li>`)}
      </ul>
      <div class="pg-tabs" role="group" aria-label="Panels">${TABS.map(tab)}</div>
      <div class="pg-side">
        <section class="pg-elements" aria-label="Elements" ?inert=${isHeld}>${elementsView(session)}</section>
        <section class="pg-parts" aria-label="Parts" ?inert=${isHeld}>${partsView(session)}</section>
      </div>
      <section class="pg-attributes" aria-label="Attributes" ?inert=${isHeld}>${attributesView(session)}</section>
      <section class="pg-code" aria-label="HTML">${editor.dom}</section>
    </div>
    <p class="pg-drop">Drop a model, with its textures or as a folder</p>`;
}

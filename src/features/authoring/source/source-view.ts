import { onDemand } from '../../../dom/registry.ts';
import { sceneAround } from '../../../dom/membership.ts';
import type { NodeElement } from '../../../dom/node-element.ts';
import { addChild } from '../../../dom/children.ts';
import { adoptSheets } from '../../../dom/sheets.ts';
import { TargetWatcher } from '../../../dom/target-watcher.ts';
import { findTarget, isTarget } from '../../../dom/targets.ts';
import { draftOf } from './drafts.ts';
import { EffectEditEvent } from './edit-event.ts';
import type { GlslEditor } from './glsl-editor.ts';
import { type Code, Listing } from './listing.ts';
import { PassList } from './pass-list.ts';
import { Revision } from './revision.ts';
import styles from './source.css?inline';

/** In milliseconds after the last key. Compiling holds the page up, and half a word is always a mistake. */
const TYPING_PAUSE = 350;

/** Everything that `<effect-source>` does. */
export default class SourceView extends TargetWatcher {
  private readonly root = this.host.attachShadow({ mode: 'open' });
  private readonly frame = addChild(this.root, 'div', { id: 'frame', hidden: true });
  private readonly header = addChild(this.frame, 'div', { id: 'header' });
  private readonly title = addChild(this.header, 'b', {});
  private readonly hint = addChild(this.header, 'span', {});
  private readonly reset = addChild(this.header, 'button', { textContent: 'Reset', onclick: () => this.restore() });
  private readonly passes = new PassList(this.frame);
  private readonly box = addChild(this.frame, 'div', { id: 'code', part: 'code' });
  private readonly status = addChild(this.frame, 'div', { id: 'status' }, { role: 'status' });
  private revision?: Revision;
  private code?: Code;
  /** What `code` has been told is wrong. */
  private marked?: string;
  private Editor?: typeof GlslEditor;
  private isFetchingEditor = false;
  private typing?: ReturnType<typeof setTimeout>;

  override hostConnected(): void {
    // A move to another document drops its sheets. Any other move must leave the editor's.
    if (!this.root.adoptedStyleSheets.length) adoptSheets(this.host, [styles]);
    this.frame.classList.toggle('in-scene', !!sceneAround(this.host));
    super.hostConnected();
  }

  protected override findElements(): (Element | null | undefined)[] {
    return [findTarget(this.host)];
  }

  protected override refresh(): void {
    this.followTarget();
    const { revision, frame, host } = this;
    frame.hidden = !revision;
    if (!revision) return;
    const { editable } = host.shown;
    if (editable) void this.fetchEditor();
    else if (revision.isEdited) revision.apply(revision.original);
    if (!this.code || this.code instanceof Listing === !!(editable && this.Editor)) this.showCode(revision);
    this.passes.update(revision.element);
    this.showState(revision);
  }

  private followTarget(): void {
    const { host, revision } = this;
    const target = findTarget(host);
    // The source may be on screen long before its scene is, and needs no WebGL.
    if (target && !isTarget(target)) void onDemand.get(target.localName)?.().catch(this.failToLoad);
    const element = isTarget(target) && target.node?.effect ? (target as NodeElement) : undefined;
    element?.node.files.shader?.start();
    const advice = host.for
      ? `for="${host.for}" is not the id of an effect.`
      : 'has nothing to show: give it for="an-id".';
    this.complain(element || host.target !== undefined ? [] : [advice]);

    const draft = element && draftOf(element);
    if (draft === revision?.draft) return;
    if (draft && element === revision?.element && draft.glsl === revision.draft.glsl && revision.isEdited) {
      // Only its passes have changed, so the reader keeps their work.
      revision.draft = draft;
      return revision.apply();
    }
    if (revision?.isEdited && element !== revision.element) revision.apply(revision.original);
    this.revision = draft && new Revision(element, draft);
    // The reader keeps their place if the page has only taken their edit over.
    if (!draft || element !== revision?.element || !revision.isEdited || !revision.matches(draft)) this.dropCode();
  }

  private async fetchEditor(): Promise<void> {
    if (this.Editor || this.isFetchingEditor) return;
    this.isFetchingEditor = true;
    try {
      this.Editor = (await import('./glsl-editor.ts')).GlslEditor;
      this.changed();
    } catch (error) {
      this.failToLoad(error as Error);
      addEventListener('online', () => ((this.isFetchingEditor = false), this.changed()), { once: true });
    }
  }

  private readonly failToLoad = ({ message }: Error): void => this.host.fail(`Could not load its script: ${message}`);

  private dropCode(): void {
    clearTimeout(this.typing);
    this.code?.destroy();
    this.code = this.marked = undefined;
  }

  private showCode({ element, text }: Revision): void {
    const { box, Editor } = this;
    const label = `GLSL of ${element.localName}`;
    this.dropCode();
    this.title.textContent = `<${element.localName}>`;
    this.code =
      Editor && this.host.shown.editable ? new Editor(box, label, text, this.typed) : new Listing(box, label, text);
    this.reset.hidden = this.code instanceof Listing;
    this.hint.textContent = !this.reset.hidden
      ? 'Edit the GLSL and watch the picture.'
      : text
        ? ''
        : 'It has no hooks: the renderer does its work.';
  }

  private readonly typed = (glsl: string): void => {
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.apply(glsl), TYPING_PAUSE);
  };

  private apply(glsl: string): void {
    clearTimeout(this.typing);
    const revision = this.revision!;
    revision.apply(glsl);
    if (!revision.mistake) this.host.dispatchEvent(new EffectEditEvent(revision.element, glsl));
    // The mark has moved with the text, even if the mistake is as before.
    this.marked = undefined;
    this.changed();
  }

  private restore(): void {
    const { original } = this.revision!;
    (this.code as GlslEditor).setText(original);
    this.apply(original);
  }

  private showState({ mistake, isEdited }: Revision): void {
    // It stays focusable, so that the keyboard keeps its place after a press.
    this.reset.setAttribute('aria-disabled', String(!isEdited));
    const place = mistake?.line ? `Line ${mistake.line}: ` : '';
    const text = mistake
      ? `${place}${mistake.text}${isEdited ? '\nThe picture is from the last GLSL that worked.' : ''}`
      : '';
    if (text === this.marked) return;
    this.marked = text;
    if (text !== this.status.textContent) this.status.textContent = text;
    this.code!.mark(mistake);
  }
}

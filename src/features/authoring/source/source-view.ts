import {
  addChild,
  adoptSheets,
  elementsByIds,
  findTarget,
  isTarget,
  type NodeElement,
  onDemand,
  Retry,
  sceneAround,
  TargetWatcher,
  type ToolElement,
} from '../../../core/index.ts';
import type { CodeEditor } from './code-editor.ts';
import { type Code, Listing } from './listing.ts';
import { PassList } from './pass-list.ts';
import type { Revision } from './revision.ts';
import { Revisions } from './revisions.ts';
import styles from './source.css?inline';
import { GLSL } from './tokens.ts';

/** In milliseconds after the last key. Compiling blocks the page, and half a word is always a mistake. */
const TYPING_PAUSE = 350;

type SourceHost = ToolElement & { editedText?: string | null };

/** Everything that `<effect-source>` does. */
export default class SourceView extends TargetWatcher {
  private readonly root = this.host.attachShadow({ mode: 'open' });
  private readonly frame = addChild(this.root, 'div', { id: 'frame', hidden: true });
  private readonly header = addChild(this.frame, 'div', { id: 'header' });
  private readonly title = addChild(this.header, 'b', {});
  private readonly hint = addChild(this.header, 'span', {});
  private readonly reset = addChild(this.header, 'button', {
    textContent: 'Reset',
    onclick: () => this.replaceText(this.revisions.first!.original),
  });
  private readonly passes = new PassList(this.frame);
  private readonly box = addChild(this.frame, 'div', { id: 'code', part: 'code' });
  private readonly status = addChild(this.frame, 'div', { id: 'status' }, { role: 'status' });
  private readonly revisions = new Revisions(this.host);
  /** What `editedText` was last seen or set to be. */
  private editedText: string | null = null;
  private code?: Code;
  /** What `code` has been told is wrong. */
  private marked?: string;
  private Editor?: typeof CodeEditor;
  private isFetchingEditor = false;
  private readonly retry = new Retry(() => {
    this.isFetchingEditor = false;
    this.changed();
  });
  private typing?: ReturnType<typeof setTimeout>;

  override hostConnected(): void {
    // A move to another document drops its sheets. Any other move must leave the editor's.
    if (!this.root.adoptedStyleSheets.length) adoptSheets(this.host, [styles]);
    this.frame.classList.toggle('in-scene', !!sceneAround(this.host));
    super.hostConnected();
  }

  protected override findElements(): (Element | null | undefined)[] {
    return this.findTargets().map(([, element]) => element);
  }

  private findTargets(): [id: string, element?: Element | null][] {
    const { host } = this;
    return host.for && host.target === undefined ? elementsByIds(host, host.for) : [['', findTarget(host)]];
  }

  protected override refresh(): void {
    const { revisions, frame } = this;
    const host = this.host as SourceHost;
    if (!revisions.follow(this.findEffects())) this.dropCode();
    const { first } = revisions;
    frame.hidden = !first;
    if (!first) return;
    const { editable } = host.shown;
    if (editable) void this.fetchEditor();
    else if (first.isEdited) revisions.apply(first.original);
    if (editable && (host.editedText ?? null) !== this.editedText) this.replaceText(host.editedText ?? first.original);
    if (!this.typing) this.publish(first.text);
    if (!this.code || this.code instanceof Listing === !!(editable && this.Editor)) this.showCode(first);
    this.passes.update(revisions.all.map(({ element }) => element));
    this.showState(first);
  }

  private findEffects(): NodeElement[] {
    const problems: string[] = [];
    const effects = this.findTargets().flatMap(([id, target]) => {
      // The source may be on screen long before its scene is, and needs no WebGL.
      if (target && !isTarget(target)) void onDemand.get(target.localName)?.().catch(this.failToLoad);
      if (isTarget(target) && target.node?.effect) return target as NodeElement;
      problems.push(id ? `for="${id}" is not the id of an effect.` : 'has nothing to show: give it for="an-id".');
      return [];
    });
    for (const { node } of effects) node.files.shader?.start();
    this.warnLater(this.host.target === undefined ? problems : []);
    return [...new Set(effects)];
  }

  private async fetchEditor(): Promise<void> {
    if (this.Editor || this.isFetchingEditor) return;
    this.isFetchingEditor = true;
    try {
      this.Editor = (await import('./code-editor.ts')).CodeEditor;
      this.changed();
    } catch (error) {
      this.failToLoad(error as Error);
      this.retry.failed();
    }
  }

  private readonly failToLoad = ({ message }: Error): void => this.host.fail(`Could not load its script: ${message}`);

  private stopTyping(): void {
    clearTimeout(this.typing);
    this.typing = undefined;
  }

  private dropCode(): void {
    this.stopTyping();
    this.code?.destroy();
    this.code = this.marked = undefined;
  }

  private showCode({ element, text, source: { language = GLSL } }: Revision): void {
    const { box, Editor } = this;
    const label = `${language.name} of ${element.localName}`;
    const canEdit = !!(Editor && this.host.shown.editable);
    this.dropCode();
    this.title.textContent = `<${element.localName}>`;
    this.code = canEdit ? new Editor!(box, label, text, language, this.typed) : new Listing(box, label, text, language);
    this.reset.hidden = !canEdit;
    if (canEdit) this.hint.textContent = `Edit the ${language.name} and watch the picture.`;
    else this.hint.textContent = text ? '' : 'It has no hooks: the renderer does its work.';
  }

  private publish(text: string): void {
    const host = this.host as SourceHost;
    this.editedText = text === this.revisions.first!.original ? null : text;
    if ((host.editedText ?? null) !== this.editedText) host.editedText = this.editedText;
  }

  private readonly typed = (text: string): void => {
    this.stopTyping();
    this.typing = setTimeout(() => this.apply(text), TYPING_PAUSE);
    this.publish(text);
  };

  private apply(text: string): void {
    this.stopTyping();
    this.revisions.apply(text);
    // The mark has moved with the text, even if the mistake is as before.
    this.marked = undefined;
    this.changed();
  }

  private replaceText(text: string): void {
    if (this.code && !(this.code instanceof Listing)) (this.code as CodeEditor).setText(text);
    else this.dropCode();
    this.apply(text);
  }

  private showState({ isEdited, source: { language = GLSL } }: Revision): void {
    const { mistake } = this.revisions;
    // It stays focusable, so that the keyboard keeps its place after a press.
    this.reset.setAttribute('aria-disabled', String(!isEdited));
    this.frame.classList.toggle('warned', !!mistake?.isWarning);
    const place = mistake?.line ? `Line ${mistake.line}: ` : '';
    const outcome =
      isEdited && !mistake?.isWarning ? `\nThe picture is from the last ${language.name} that worked.` : '';
    const text = mistake ? place + mistake.text + outcome : '';
    if (text === this.marked) return;
    this.marked = text;
    if (text !== this.status.textContent) this.status.textContent = text;
    this.code!.mark(mistake);
  }
}

// Keeps the frame's page like the markup, and collects its elements' warnings.
import { catalogue, namesFile, SCENE } from '../markup/catalogue.ts';
import { decoded, type OwnFiles } from '../work/files.ts';
import { isGizmo } from './gizmos.ts';
import { Diagnostics, type Problem } from './diagnostics.ts';
import type { EffectScene } from './elements.ts';
import { Frame, type View } from './frame.ts';
import { createPatcher } from './patch.ts';

/** A model stays loaded while an element holds it. So many are held, so that moving a tag never loads one again. */
const KEPT_MODELS = 4;

export class Preview {
  readonly frame: Frame;
  /** The package's elements, in the order of the markup. */
  elements: Element[] = [];
  /** What is shown: sanitised, inert, and with the URLs of the author's files in it. */
  wanted?: HTMLElement;
  private diagnostics = new Diagnostics();
  private patchBody?: (wanted: Element) => void;
  private holders: EventTarget[] = [];
  private readonly listeners: ((view: View) => void)[] = [];

  constructor(
    private readonly base: string,
    private readonly onChange: () => void,
  ) {
    this.frame = new Frame(base, (view) => this.attach(view), onChange);
  }

  get scene(): EffectScene | undefined {
    return this.elements.find(({ localName }) => localName === SCENE) as EffectScene | undefined;
  }

  /** Files that the markup names and only its author has, as after opening a link. */
  get missing(): string[] {
    return this.diagnostics.all.flatMap(({ message }) => this.missingIn(message) ?? []);
  }

  get problems(): Problem[] {
    // A file that the frame's policy has stopped is explained by the question about its host.
    const open = this.diagnostics.all.filter(
      ({ message }) => !(this.frame.blocked.size && message.includes('Content-Security-Policy')),
    );
    return open.map(({ element, message, isError }) => {
      const name = this.missingIn(message);
      const text = name && `Drop ${name} here: the scene needs it, and this site doesn't have it.`;
      return { text: text ?? `<${element.localName}> ${message}`, isError };
    });
  }

  /** Calls back for each page that the frame loads. */
  onLoad(listener: (view: View) => void): void {
    this.listeners.push(listener);
  }

  /** `wanted` has been sanitised. Other work starts with a camera and a clock of its own. */
  show(wanted: HTMLElement, files: OwnFiles, isOtherWork: boolean): void {
    this.wanted = wanted;
    for (const element of wanted.querySelectorAll('*')) {
      for (const attribute of element.attributes) {
        const { name, value } = attribute;
        if (namesFile(element.localName, name, value)) attribute.value = files.resolve(value) ?? value;
      }
    }
    if (isOtherWork) {
      this.frame.forgetHosts();
      if (this.frame.view) this.patchBody!(wanted.cloneNode() as Element);
    }
    this.patch();
  }

  private missingIn(message: string): string | undefined {
    const [, rest] = message.split(`Could not load ${this.base}`);
    return rest && /404|web page|HTML/.test(rest) ? decoded(rest.split(': ')[0]) : undefined;
  }

  private patch(): void {
    const { view } = this.frame;
    this.elements = [];
    if (!view || !this.wanted) return;
    const { body } = view.document;
    this.diagnostics.during(() => this.patchBody!(this.wanted!));
    this.elements = [...body.querySelectorAll([...catalogue.keys()].join())].filter((element) => !isGizmo(element));
    // The page is made as wide as lets the whole scene show, in the shape that it will be published in.
    const ratio = this.scene && /[\d.]+ \/ [\d.]+/.exec(view.getComputedStyle(this.scene).aspectRatio);
    body.style.setProperty('--ratio', ratio?.[0] ?? '100');
    body.classList.toggle('continues', !!this.scene?.nextElementSibling);
  }

  private attach(view: View): void {
    const record = (event: HTMLElementEventMap['effect-error']) => {
      const element = event.target as Element;
      if (isGizmo(element)) return;
      this.diagnostics.add({ element, message: event.message, isError: event.type === 'effect-error' });
      this.onChange();
    };
    view.addEventListener('effect-error', record);
    view.addEventListener('effect-warning', record);
    view.addEventListener('effect-load', ({ target }) => {
      this.holders = [...new Set([target!, ...this.holders])].slice(0, KEPT_MODELS);
      this.onChange();
    });
    this.diagnostics = new Diagnostics();
    this.patchBody = createPatcher(view.document.body);
    this.patch();
    for (const listener of this.listeners) listener(view);
    this.onChange();
  }
}

import {
  Asset,
  credentialsOf,
  type DeclaredType,
  type Effect,
  NodeElement,
  resolveUrl,
  sceneAround,
  type ShaderSource,
} from '../../core/index.ts';
import { ShaderError } from '../../shaderlab/error.ts';
import { ShaderAttributes } from './attributes.ts';
import type { LabEffect } from './effect.ts';
import { Folder, shaderFiles } from './files.ts';
import { SHADER_LAB } from './language.ts';
import { describe, INLINE } from './messages.ts';
import { UnityCamera } from './plugin.ts';
import { type Context, effectFor, isCurrent, propertiesIn } from './variants.ts';

/** What `<shader-lab>` has in common with `<shader-effect>`. */
export interface Authoring {
  declare: (types: Map<string, DeclaredType>) => void;
  /** Undoes what a blog or a word processor has done to code. */
  repair(text: string): string;
  textOf(script: Element): string;
  isBeingParsed(element: Element): boolean;
}

type Files = Record<string, Asset<{ text: string }> | undefined>;

/** Counting those that are looked for in vain. */
const MOST_FILES = 100;

/** Keeps an element's effect and attributes in step with its shader, that shader's files, and its values. */
export class ShaderLoader {
  private readonly folder = new Folder();
  private readonly context: Context;
  private readonly plain: Effect;
  private readonly attributes: ShaderAttributes;
  /** What is drawn. It differs from the page's text while a reader has edited it. */
  private text?: string;
  /** Equal for equal scripts and files. */
  private pageKey?: string;
  private isQueued = false;

  constructor(
    private readonly element: NodeElement & { shaderSource?: ShaderSource },
    private readonly authoring: Authoring,
  ) {
    this.plain = (element.constructor as typeof NodeElement).effect!;
    this.attributes = new ShaderAttributes(element, authoring.declare);
    this.context = { values: element.node.values, folder: this.folder, keyOf: this.attributes.keyOf };
    new MutationObserver(this.read).observe(element, {
      childList: true,
      characterData: true,
      subtree: true,
      attributeFilter: ['name'],
    });
  }

  private get files(): Files {
    return this.element.node.files as Files;
  }

  private get file(): string {
    return this.files.shader?.url ?? INLINE;
  }

  valueChanged(name: string): void {
    if (name === 'shader' || name === 'uses') return this.fetchOwn();
    if (this.isQueued || name in NodeElement.prototype || isCurrent(this.element.node.effect!, this.context)) return;
    // Several values may be set in turn, and only their outcome counts.
    this.isQueued = true;
    queueMicrotask(() => this.isQueued && this.compile());
  }

  /** Reads the element's scripts and files, and compiles them if they have changed. */
  readonly read = (): void => {
    const { element, authoring, folder } = this;
    if (!element.isConnected) return;
    this.joinScene();
    const isParsed = !authoring.isBeingParsed(element);
    // The parser gives no sign of leaving an element when nothing more is put inside it.
    if (!isParsed) setTimeout(this.read, 50);
    const isWaiting = Object.values(this.files).some((it) => it?.cache === shaderFiles && it.state !== 'done');
    this.setIncomplete(!isParsed || isWaiting);
    if (element.isIncomplete) return;

    const scripts = [...element.querySelectorAll(':is(script,style)[type*="x-shader" i]')].filter(
      (script) => script.closest('shader-lab,shader-effect') === element,
    );
    const texts = scripts.map((script) => [script.getAttribute('name') ?? '', authoring.textOf(script)] as const);
    const { shader } = this.files;
    const text = shader ? authoring.repair(shader.value?.text ?? '') : (texts.find(([name]) => !name)?.[1] ?? '');
    folder.written = new Map(texts.filter(([name]) => name));
    folder.base = shader?.url ?? element.baseURI;
    const key = JSON.stringify([text, texts, this.file]);
    if (key === this.pageKey && isCurrent(element.node.effect!, this.context)) return;
    if (key !== this.pageKey) this.offer(text);
    this.pageKey = key;
    this.compile();
  };

  private offer(text: string): void {
    this.text = text;
    // A mistake that comes back is reported again.
    this.element.resetWarnings();
    this.element.shaderSource = {
      text,
      language: SHADER_LAB,
      effectWith: (edited) => this.effectWith(this.authoring.repair(edited)),
      use: (effect) => {
        this.text = (effect as Partial<LabEffect>).text ?? '';
        this.compile();
      },
      warningsOf: (effect) => (effect as Partial<LabEffect>).warnings ?? [],
    };
  }

  /** A file that is missing is asked for, and all is read again when it comes. */
  private effectWith(text: string): Effect | string {
    const { file, folder } = this;
    try {
      return text.trim() ? effectFor({ text, file, line: 1 }, this.context) : this.plain;
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      const url = folder.fetched.size < MOST_FILES && folder.nextPlace(error);
      if (url) this.fetch(url, url);
      return describe('does not compile', error.message, error, file);
    }
  }

  private compile(): void {
    const { element, text } = this;
    if (text !== undefined && !element.isIncomplete) {
      const first = this.declareFor(text);
      // Properties choose keywords and state, and their attributes may only now have been read.
      const effect = isCurrent(first, this.context) ? first : this.declareFor(text);
      if (!element.isIncomplete) this.show(effect);
    }
    this.isQueued = false;
  }

  /** Compiles a text, and gives the element its attributes. Through a mistake it keeps those that it has. */
  private declareFor(text: string): Effect | string {
    const effect = this.effectWith(text);
    if (typeof effect !== 'string') this.attributes.declare((effect as Partial<LabEffect>).linked?.parameters ?? []);
    else if (this.attributes.isEmpty)
      this.attributes.declare(propertiesIn({ text, file: this.file, line: 1 }, this.context));
    return effect;
  }

  private show(effect: Effect | string): void {
    const { element } = this;
    const { linked, warnings = [] } = effect as Partial<LabEffect>;
    element.clearFailures();
    if (typeof effect === 'string') element.fail(effect);
    for (const warning of [...warnings, ...(linked ? this.attributes.misspelt() : [])]) element.warn(warning);
    element.node.effect = typeof effect === 'string' ? this.plain : effect;
    element.node.scene?.reread();
    element.watchers?.forEach((watcher) => watcher());
  }

  private joinScene(): void {
    const join = () => sceneAround(this.element)?.plugins.use(UnityCamera);
    // A bundle may define this element before the scene's.
    if (!join()) void customElements.whenDefined('effect-scene').then(join);
  }

  private setIncomplete(isIncomplete: boolean): void {
    const { element } = this;
    if (element.isIncomplete !== isIncomplete) element.node.scene?.reread();
    element.isIncomplete = isIncomplete;
  }

  /** Forgets all files, and asks for those that the attributes name. */
  private fetchOwn(): void {
    const { element, files } = this;
    for (const [key, asset] of Object.entries(files)) {
      if (asset?.cache !== shaderFiles) continue;
      asset.cancel();
      delete files[key];
    }
    this.folder.fetched.clear();
    const { shader, uses } = element.node.values;
    if (shader) this.fetch('shader', resolveUrl(shader, element), true);
    for (const path of (uses as string | null)?.match(/[^,\s][^,]*/g) ?? [])
      this.fetch(`uses ${path}`, resolveUrl(path, element), true);
    element.node.scene?.reread();
    this.read();
  }

  /** A file that is only a guess fails in silence: the compiler then says what is missing, and at which line. */
  private fetch(key: string, url: string, isNamed = false): void {
    const { element, files } = this;
    const changed = ({ state, error, errorKind, value }: Asset<{ text: string }>) => {
      if (state !== 'done') return;
      if (key !== 'shader') this.folder.fetched.set(url, value && this.authoring.repair(value.text));
      if (error && isNamed) element.announceError(error);
      // What could not be reached is kept, for the scene to ask for again.
      else if (error && errorKind !== 'script' && errorKind !== 'network') delete files[key];
      this.read();
      // An editor whose text has been waiting for this file tries it again.
      element.shaderSource &&= { ...element.shaderSource };
      element.watchers?.forEach((watcher) => watcher());
    };
    files[key] ??= new Asset(shaderFiles, url, changed, () => credentialsOf(element));
    // A shader that has come may be wanted before its scene is, to show its source or its controls.
    if (!isNamed) files[key].start();
    this.setIncomplete(true);
  }
}

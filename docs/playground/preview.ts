// The markup runs in a frame of its own. Its styles end at the frame's edge, and the frame's
// Content-Security-Policy stops every request to a host that the reader has not allowed, whatever makes it.
import type { EffectScene } from '../../elements/effect-scene.ts';
import type { NodeElement } from '../../src/dom/node-element.ts';
import type { Model } from '../../src/model/model.ts';
import { attributeOf, catalogue, SCENE } from './catalogue.ts';
import { type Complaint, Complaints } from './complaints.ts';
import type { OwnFiles } from './files.ts';
import { patchChildren } from './patch.ts';
import styles from './preview.css?inline';

/** So many are kept from the garbage collector, so that moving a model's tag never loads it again. */
const KEPT_MODELS = 4;

export const modelOf = (element?: Element): Model | undefined =>
  (element as NodeElement | undefined)?.node?.files.src?.value;

export class Preview extends EventTarget {
  readonly frame = Object.assign(document.createElement('iframe'), { title: 'Preview' });
  /** Origins that the markup has asked for in vain. */
  readonly blocked = new Set<string>();
  private complaints = new Complaints();
  private readonly allowed = new Set<string>();
  private models: Model[] = [];
  private body?: HTMLElement;
  private wanted?: HTMLElement;

  /** It fires `ready` for each new document in the frame, and `change` when there is something new to tell. */
  constructor(
    private readonly base: string,
    private readonly files: OwnFiles,
  ) {
    super();
    this.frame.addEventListener('load', () => this.attach());
    this.restart();
  }

  get scene(): EffectScene | undefined {
    return this.body?.querySelector<EffectScene>(SCENE) ?? undefined;
  }

  /** The package's elements, in the order of the markup. */
  get elements(): Element[] {
    return [...(this.body?.querySelectorAll([...catalogue.keys()].join()) ?? [])];
  }

  get problems(): Complaint[] {
    // A file that the frame's policy has stopped is explained by the question about its host.
    const open = this.complaints.all.filter(
      ({ text }) => !(this.blocked.size && text.includes('Content-Security-Policy')),
    );
    return open.map((complaint) => {
      // After a reload, or from a link, the markup names files that only the reader has.
      const [, name] = complaint.text.split(`Could not load ${this.base}`);
      const text =
        name &&
        `Drop ${name.split(': ')[0].replaceAll('%20', ' ')} here: the scene needs it, and this site doesn't have it.`;
      return text && /404|web page|HTML/.test(name) ? { ...complaint, text } : complaint;
    });
  }

  /** `wanted` has been sanitised. A `fresh` one starts with a camera and a clock of its own. */
  show(wanted: HTMLElement, fresh = false): void {
    this.wanted = wanted;
    for (const element of wanted.querySelectorAll('*')) {
      for (const attribute of element.attributes) {
        const isFile = attribute.name === 'src' || attributeOf(element.localName, attribute.name)?.kind === 'url';
        if (isFile) attribute.value = this.files.resolve(attribute.value) ?? attribute.value;
      }
    }
    const { body } = this;
    if (!body) return;
    if (fresh) body.replaceChildren();
    this.complaints.during(() => patchChildren(body, wanted));
  }

  allowBlocked(): void {
    for (const origin of this.blocked) this.allowed.add(origin);
    this.restart();
  }

  /** Consent holds for one piece of markup. */
  forgetHosts(): void {
    this.blocked.clear();
    if (!this.allowed.size) return;
    this.allowed.clear();
    this.restart();
  }

  matchTheme(): void {
    // A frame is transparent only while its colour scheme is its page's.
    const { color, colorScheme } = getComputedStyle(this.frame);
    if (this.body) Object.assign(this.body.parentElement!.style, { color, colorScheme });
  }

  private restart(): void {
    const { base } = this;
    const policy = [
      `default-src ${[base, 'blob:', 'data:', ...this.allowed].join(' ')}`,
      `script-src ${base}dist/ 'wasm-unsafe-eval'`,
      "style-src 'unsafe-inline'",
    ];
    this.body = undefined;
    this.blocked.clear();
    this.complaints = new Complaints();
    this.frame.srcdoc = `<!doctype html><html lang="en">
      <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
      <base href="${base}"><style>${styles}</style><script type="module" src="dist/effect-scene.js"></script>`;
  }

  private attach(): void {
    const view = this.frame.contentWindow as Window & typeof globalThis;
    const changed = () => this.dispatchEvent(new Event('change'));
    for (const level of ['warn', 'error'] as const) {
      const log = view.console[level];
      view.console[level] = (text: unknown, element?: unknown) => {
        if (!(element instanceof view.Element)) return log(text, element);
        this.complaints.add(level, String(text), element);
        changed();
      };
    }
    view.addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) => {
      const origin = URL.parse(blockedURI)?.origin ?? '';
      // It will be written into the policy.
      if (/^https?:\/\/[\w.-]+(:\d+)?$/.test(origin) && !effectiveDirective.startsWith('style'))
        this.blocked.add(origin);
      changed();
    });
    view.addEventListener('effect-load', ({ target }) => {
      const model = modelOf(target as Element);
      if (model) this.models = [...new Set([model, ...this.models])].slice(0, KEPT_MODELS);
      changed();
    });
    // A link would take the frame to another page.
    view.addEventListener('click', (event) => (event.target as Element).closest('a') && event.preventDefault(), true);

    this.body = view.document.body;
    this.matchTheme();
    if (this.wanted) this.show(this.wanted);
    this.dispatchEvent(new Event('ready'));
    changed();
  }
}

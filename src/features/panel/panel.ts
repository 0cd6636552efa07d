import { GUI } from 'lil-gui';
import type { ReactiveController } from 'lit';
import type { EffectControls } from '../../../elements/effect-controls.ts';
import type { AttributeElement } from '../../dom/attribute-element.ts';
import { sceneAround } from '../../dom/membership.ts';
import { setAttributes } from '../../dom/scene-styles.ts';
import inScene from './in-scene.css?inline';
import styles from './panel.css?inline';
import { addRow } from './row.ts';
import { chooseAttributes, findTarget, isControllable } from './target.ts';

/** In milliseconds. What is missing may come later in a page that is still arriving. */
const PATIENCE = 2000;

const [panelSheet, inSceneSheet] = [styles, inScene].map((css) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
});

/** Everything that `<effect-controls>` does. It works only when something has changed. */
export class Panel implements ReactiveController {
  private readonly root: ShadowRoot;
  private readonly page = new MutationObserver(() => this.follow());
  private readonly attributes = new MutationObserver(() => this.changed());
  private target?: Element | null;
  /** Describes the rows that are shown. */
  private layout = '';
  private rows: (() => void)[] = [];
  private isQueued = false;
  private showsCommon = false;
  private complaint?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: EffectControls) {
    this.root = host.attachShadow({ mode: 'open' });
    host.addController(this);
  }

  hostConnected(): void {
    this.root.adoptedStyleSheets = sceneAround(this.host) ? [panelSheet, inSceneSheet] : [panelSheet];
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.hostUpdated();
  }

  hostUpdated(): void {
    const { host, page } = this;
    page.disconnect();
    // The element with that id may come later, or be replaced.
    if (host.isConnected && host.for) {
      page.observe(host.getRootNode(), { subtree: true, childList: true, attributeFilter: ['id'] });
    }
    this.follow();
    this.refresh();
  }

  private follow(): void {
    const target = this.host.isConnected ? findTarget(this.host) : undefined;
    if (target === this.target) return;
    this.attributes.disconnect();
    this.target?.removeEventListener('effect-load', this.changed);
    (this.target as AttributeElement | undefined)?.watchers?.delete(this.changed);
    this.target = target;
    this.layout = '';
    this.changed();
    if (!target) return;
    this.attributes.observe(target, { attributes: true });
    target.addEventListener('effect-load', this.changed);
    ((target as AttributeElement).watchers ??= new Set()).add(this.changed);
    if (target.localName.includes('-')) {
      void target.ownerDocument.defaultView?.customElements.whenDefined(target.localName).then(this.changed);
    }
  }

  private readonly changed = (): void => {
    if (!this.isQueued) queueMicrotask(() => this.refresh());
    this.isQueued = true;
  };

  private refresh(): void {
    const { host, target } = this;
    this.isQueued = false;
    if (!isControllable(target)) {
      this.root.replaceChildren();
      this.layout = '';
      const problem = host.for
        ? `for="${host.for}" is not the id of a scene, a mesh or an effect.`
        : 'has nothing to control: give it for="an-id", or put it inside an effect.';
      return this.complain(host.isConnected && host.target === undefined ? [problem] : []);
    }

    const { main, common, problems } = chooseAttributes(host, target);
    // Its attributes may be in a shader's file that is still on its way.
    if (target.isIncomplete) problems.length = 0;
    const layout = JSON.stringify([problems, [...main, ...common].map((each) => [each.type, each.kind, each.choices])]);
    if (layout !== this.layout) {
      this.layout = layout;
      this.complain(problems);
      this.root.replaceChildren();
      const title = `<${target.localName}>`;
      // lil-gui's own styles would go into the page as a style element, which a strict policy refuses.
      const gui = new GUI({ container: this.root, title, injectStyles: false });
      setAttributes(gui.domElement, { role: 'group', 'aria-label': `Controls for ${target.localName}` });
      gui.$title.part.add('title');
      this.rows = main.map((binding) => addRow(gui, binding));
      if (common.length) {
        const folder = gui.addFolder('Mesh, place and material').open(this.showsCommon);
        folder.onOpenClose(() => (this.showsCommon = !folder._closed));
        this.rows.push(...common.map((binding) => addRow(folder, binding)));
      }
      // Its folding waits for a transition, and these styles have none.
      for (const part of [gui, ...gui.folders]) part.openAnimated = part.open.bind(part);
    }
    for (const update of this.rows) update();
  }

  private complain(problems: string[]): void {
    clearTimeout(this.complaint);
    if (problems.length) this.complaint = setTimeout(() => problems.forEach((text) => this.host.warn(text)), PATIENCE);
  }
}

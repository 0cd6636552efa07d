import { GUI } from 'lil-gui';
import {
  adoptSheets,
  cached,
  elementsByIds,
  findTarget,
  idOf,
  isTarget,
  sceneAround,
  TargetWatcher,
} from '../../core/index.ts';
import type { Binding } from './binding.ts';
import inScene from './in-scene.css?inline';
import { type Offer, offerOf, rowsIn } from './offer.ts';
import styles from './panel.css?inline';
import { previewHover } from './preview.ts';
import { PanelRow } from './row.ts';

/** The heading of the attributes that every node has. */
const COMMON = 'Mesh, place and material';

const describe = ({ refs, type, kind, choices, options }: Binding) => [
  refs.map(({ element }) => idOf(element)),
  type,
  kind,
  choices,
  options,
];

/** Everything that `<effect-controls>` does. */
export class Panel extends TargetWatcher {
  private readonly root = this.host.attachShadow({ mode: 'open', delegatesFocus: true });
  /** Describes the rows that are shown. */
  private layout = '';
  private rows: PanelRow[] = [];
  private isOpen?: boolean;
  private readonly closedFolders = new Set([COMMON]);

  override hostConnected(): void {
    const isInScene = !!sceneAround(this.host);
    adoptSheets(this.host, isInScene ? [styles, inScene] : [styles]);
    // On a phone it would cover the picture.
    this.isOpen ??= !(isInScene && matchMedia('(max-width: 600px)').matches);
    this.host.addEventListener('effect-change', previewHover as EventListener);
    super.hostConnected();
  }

  protected override findElements(): (Element | null | undefined)[] {
    const rows = rowsIn(this.host);
    const named = rows.flatMap((row) => elementsByIds(row, row.for));
    return [findTarget(this.host), ...rows, ...named.map(([, element]) => element)];
  }

  protected override refresh(wasDrawn: boolean): void {
    const { host } = this;
    const target = findTarget(host);
    const offer = offerOf(host, isTarget(target) ? target : undefined);
    const layout = JSON.stringify([offer.problems, [...offer.main, ...offer.common].map(describe)]);
    if (layout !== this.layout) {
      this.layout = layout;
      // A script that sets `target` knows what it is doing.
      this.warnLater(host.target === undefined || isTarget(target) ? offer.problems : []);
      const focused = this.root.activeElement?.closest<HTMLElement>('[data-attribute]')?.dataset.attribute;
      this.build(offer);
      // The keyboard keeps its place among the new rows.
      if (focused) this.root.querySelector<HTMLElement>(`[data-attribute="${focused}"] :is(input, select)`)?.focus();
    }
    for (const row of this.rows) row.update(wasDrawn);
  }

  private build({ main, common }: Offer): void {
    this.root.replaceChildren();
    this.rows = [];
    const tags = new Set(main.flatMap(({ refs }) => refs.map(({ element }) => element.localName)));
    if (!tags.size) return;
    const [tag] = tags.size === 1 && main.every(({ options }) => !options.label) ? tags : [];
    // lil-gui's own styles would go into the page as a style element, which a strict policy refuses.
    const gui = new GUI({ container: this.root, title: tag ? `<${tag}>` : 'Controls', injectStyles: false });
    gui.domElement.setAttribute('role', 'group');
    gui.domElement.setAttribute('aria-label', tag ? `Controls for ${tag}` : 'Controls');
    gui.$title.part.add('title');
    gui.open(this.isOpen);
    const folders = new Map<string, GUI>();
    const parentFor = (title?: string) => (title ? cached(folders, title, () => gui.addFolder(title)) : gui);
    this.rows = [
      ...main.map((binding) => new PanelRow(parentFor(binding.type.group), binding)),
      ...common.map((binding) => new PanelRow(parentFor(COMMON), binding)),
    ];
    for (const [title, folder] of folders) folder.open(!this.closedFolders.has(title));
    gui.onOpenClose(() => {
      this.isOpen = !gui._closed;
      for (const [title, { _closed }] of folders) this.closedFolders[_closed ? 'add' : 'delete'](title);
    });
    // Its folding waits for a transition, and these styles have none.
    for (const part of [gui, ...gui.folders]) part.openAnimated = part.open.bind(part);
  }
}

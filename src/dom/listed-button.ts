import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { addButton } from './buttons.ts';
import { addStyles } from './scene-styles.ts';

/** The page has asked for these, so they show without a hover. */
const STYLES =
  '#row .listed{opacity:1}#row{flex-wrap:wrap;justify-content:end;max-width:calc(100% - 20px)}' +
  '.listed:is([aria-pressed=true],[aria-expanded=true]){background:#2563eb}';

/** Their places in the row, whichever script comes first. Reset is before them, and pause and the steps' after. */
const ORDER = ['measure', 'views', 'ar', 'fullscreen'];

/** A plugin whose button is shown while the scene's `buttons` has its name. */
export abstract class ListedButton implements Plugin {
  protected readonly button: HTMLButtonElement;
  protected readonly setIcon: (title: string, icon: string) => void;

  constructor(
    protected readonly scene: LiveScene,
    private readonly name: string,
  ) {
    ({ button: this.button, setIcon: this.setIcon } = addButton(scene, name, () => this.press()));
    addStyles(scene, STYLES);
    const { button } = this;
    button.classList.add('listed');
    button.style.order = '1';
    const later = ORDER.slice(ORDER.indexOf(name) + 1).map((other) => `[part~=${other}]`);
    const row = button.parentElement!;
    row.insertBefore(button, row.querySelector([...later, '[part~=pause]', '[part~=back]'].join()));
  }

  /** Whether the device can serve it. */
  protected get isAvailable(): boolean {
    return true;
  }

  connect(_signal?: AbortSignal): void {
    this.refresh();
  }

  dispose(): void {
    this.end();
  }

  attributeChanged(name: string): void {
    if (name === 'buttons') this.refresh();
  }

  protected refresh(): void {
    this.button.hidden = !this.isAvailable || !this.scene.values.buttons?.includes(this.name);
    if (this.button.hidden) this.end();
  }

  protected abstract press(): void;

  /** Ends whatever the button has started, since it is going. */
  protected abstract end(): void;
}

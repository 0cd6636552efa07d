import { adoptSheets, findTarget, isTarget, Latest, sceneAround, sceneOf, TargetWatcher } from '../../core/index.ts';
import type { Balloon } from './balloons.ts';
import inScene from './in-scene.css?inline';
import { RowInput } from './row-input.ts';
import { type ListView, SceneLink } from './scene-link.ts';
import styles from './table.css?inline';
import { Table } from './table.ts';

/** How far a list in a scene stands from its edges, as in-scene.css says. */
const CORNER = 10;

/** Everything that `<effect-parts>` does in the page. */
export abstract class PartsList extends TargetWatcher implements ListView {
  readonly element = this.host;
  protected abstract readonly loadBalloon: () => Promise<() => Balloon>;
  private readonly table = new Table(this.host.attachShadow({ mode: 'open' }));
  private readonly input = new RowInput(this.table, () => this.pointerMoved());
  private readonly options = new Latest();
  private readonly visibility = new IntersectionObserver((entries) => {
    this.isNearScreen = entries.at(-1)!.isIntersecting;
    if (this.isNearScreen) this.link?.demand();
  });
  /** Inside a scene, it keeps the model out from under itself. */
  private readonly size = new ResizeObserver(() => {
    const { offsetHeight } = this.host;
    this.link?.scene.framing.reserve(this.link, { bottom: offsetHeight && offsetHeight + CORNER });
  });
  private link?: SceneLink;
  private isNearScreen = false;
  private connection?: AbortController;

  override hostConnected(): void {
    const { host } = this;
    const { signal } = (this.connection = new AbortController());
    adoptSheets(host, sceneAround(host) ? [styles, inScene] : [styles]);
    this.visibility.observe(host);
    const view = host.ownerDocument.defaultView;
    view?.addEventListener('beforeprint', () => this.print(), { signal });
    view?.addEventListener('afterprint', () => this.table.element.classList.remove('unprinted'), { signal });
    super.hostConnected();
  }

  override hostDisconnected(): void {
    this.connection?.abort();
    this.visibility.disconnect();
    this.size.disconnect();
    this.linkTo(undefined);
    super.hostDisconnected();
  }

  rowsChanged(): void {
    // Not in the middle of a frame, nor for each step that a booklet goes through.
    this.changed();
  }

  pointerMoved(): void {
    const { input, link, table } = this;
    const number = input.pointedAt ?? link?.pointedAt ?? input.held;
    table.light(number);
    // The table's `caret-color` holds the accent, since the browser resolves that to a plain colour.
    link?.light(number, number ? getComputedStyle(table.element).caretColor : '');
  }

  /** Only a list that scrolls by itself does. Scrolling the page would take the model from under the pointer. */
  reveal(number: number): void {
    const { host } = this;
    const line = this.table.lineOf(number)?.getBoundingClientRect();
    const { top, bottom } = host.getBoundingClientRect();
    if (line && (line.top < top + line.height || line.bottom > bottom))
      host.scrollBy(0, (line.top + line.bottom - top - bottom) / 2);
  }

  omitFromPrint(): void {
    this.table.element.classList.add('unprinted');
  }

  protected override findElements(): (Element | null | undefined)[] {
    return [findTarget(this.host)];
  }

  protected override refresh(): void {
    const { host, table } = this;
    const target = findTarget(host);
    const lack = host.for ? `for="${host.for}" names no model or scene.` : 'needs for="id", or to stand in a scene.';
    this.warnLater(isTarget(target) || host.target !== undefined ? [] : [lack]);
    this.linkTo(target);
    const { link } = this;
    const { parts, together, thisStep, balloons } = host.values;
    if (this.options.update(JSON.stringify([parts, together, thisStep, balloons]))) link?.scene.restructure();
    if (link && balloons) link.useBalloons(this.loadBalloon);
    if (this.isNearScreen) link?.demand();
    if (!link || link.shown === table.rows) return;
    table.pictures.keepOnly(link.all);
    table.show(link.shown);
    this.pointerMoved();
  }

  private linkTo(target?: Element | null): void {
    const scene = isTarget(target) ? sceneOf(target) : undefined;
    const scope = isTarget(target) ? target.node : undefined;
    const { link } = this;
    if (link?.scene === scene && link?.scope === scope) return;
    link?.scene.plugins.remove(link);
    this.link = scene?.plugins.add(new SceneLink(scene, scope, this));
    this.size.disconnect();
    if (scene && sceneAround(this.host) === scene) this.size.observe(this.host);
    this.table.show([]);
    this.table.pictures.keepOnly([]);
  }

  private print(): void {
    this.link?.demand();
    this.refresh();
    this.table.completeForPrint();
  }
}

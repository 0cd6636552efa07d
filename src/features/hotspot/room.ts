import { cssSize, type LiveScene, type Rect } from '../../core/index.ts';
import type { Columns } from './columns.ts';
import { chooseLayout, fit, isCrowded, type Subject } from './fit.ts';
import type { KeepOut } from './keep-out.ts';
import type { Density, Label, Labelled } from './label.ts';

/** Labels keep this far from the scene's edge, in CSS pixels. */
const PADDING = 6;
/** In a scene that is narrower than this, labels are smaller. */
const NARROW = 480;
/**
 * The share of the picture that dimensions may take on each side, or a phone would have little left for the model:
 * of its shorter side where there are leader labels too, and else of its width and height.
 */
const SURROUND = { shared: 0.08, alone: [0.2, 0.14] };
/** Text is wider than it is high, so a dimension beside the model needs this many times the room of one below it. */
const BESIDE = 2;

/** Chooses how a scene's labels are laid out, and has the automatic camera leave room for them. */
export class LabelRoom {
  /** The labels that stand in columns or rows. */
  leaders = new Set<Label>();
  /** The room that dimensions would like on every side. */
  private margin = 0;

  constructor(
    private readonly scene: LiveScene,
    private readonly columns: Columns,
    private readonly keepOut: KeepOut,
  ) {}

  /** The part of the picture that a caption and buttons leave. */
  get rect(): Rect {
    const { top, bottom } = this.scene.framing.margins;
    const [width, height] = cssSize(this.scene).map(Math.round);
    return [PADDING, top + PADDING, width - PADDING, Math.max(height - bottom - PADDING, top + PADDING + 1)];
  }

  /** Chooses the labels' size, and between columns and rows. Returns whether any needs a new side. */
  plan(members: Labelled[], glides: boolean): boolean {
    const { columns } = this;
    const isNarrow = cssSize(this.scene)[0] < NARROW;
    const setDensity = (density: Density) => {
      for (const { label } of members.filter(({ label }) => label.setDensity(density))) label.measure();
    };
    setDensity(isNarrow ? 'compact' : 'normal');
    // The page's CSS may have taken some away.
    const displayed = members.filter(({ label }) => label.size[0]);
    this.margin = Math.max(0, ...displayed.map(({ margin }) => margin));
    const leaders = displayed.filter(({ hasLeader }) => hasLeader).map(({ label }) => label);
    this.leaders = new Set(leaders);
    if (leaders.length && isCrowded(leaders, this.rect)) setDensity('dense');

    const { across, isOneRow } = this.fitsCamera
      ? chooseLayout(this.subject, isNarrow)
      : { across: columns.across, isOneRow: false };
    if (across !== columns.across || isOneRow !== columns.isOneRow) columns.clear();
    Object.assign(columns, { across, isOneRow });
    this.reserve(glides);
    return leaders.some(({ side }) => !side);
  }

  reserve(glides: boolean): void {
    const { scene, columns, fitsCamera } = this;
    const [across, up] = cssSize(scene).map((length, axis) =>
      Math.min(this.margin * (axis ? 1 : BESIDE), length * SURROUND.alone[axis]),
    );
    const labels = fitsCamera ? fit(this.subject, columns).margins : [across, up, 0];
    const distanceFrom = (angles: number[], target: number[] | null) =>
      fit(this.subject, columns, angles, target).distance;
    const hasChanged = scene.framing.reserve(this, { labels, distanceFrom: fitsCamera ? distanceFrom : undefined });
    if (hasChanged && glides) scene.camera.glide(false);
  }

  /** Whether the automatic camera has leader labels to leave room for. */
  private get fitsCamera(): boolean {
    return this.leaders.size > 0 && !this.scene.values.cameraPosition;
  }

  private get subject(): Subject {
    const { scene, rect } = this;
    const around = Math.min(this.margin, Math.min(...cssSize(scene)) * SURROUND.shared);
    return { labels: [...this.leaders], scene, outline: this.keepOut.outlineOf(scene), room: rect, around };
  }
}

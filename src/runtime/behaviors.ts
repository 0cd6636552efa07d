/** Something that takes part in a scene's frames, such as camera controls. */
export interface Behavior {
  /** Before values are read, so what it sets shows in this frame. */
  update?(): void;
  /** After the draw list has been built anew. */
  rebuilt?(): void;
  /** Once every mesh has its place, before the camera takes its own. */
  placed?(): void;
  /** After the scene's turn in a frame, whether or not it was drawn. */
  finished?(drawn: boolean): void;
  /** The scene has left the screen. */
  hidden?(): void;
  /** The page has set one of the scene's attributes, or with no name, asks for the view that they describe. */
  redirected?(name?: string, raw?: unknown, before?: unknown): void;
  /** Whether it needs the next frame, and `settled()` must wait: an ease or a glide. */
  readonly easing?: boolean;
  /** Whether `settled()` must wait, with no need of frames: a load. It asks for a frame when it is done. */
  readonly waiting?: boolean;
  /** Whether it needs a frame whenever the clock moves. */
  readonly animated?: boolean;
}

type Flag = 'easing' | 'waiting' | 'animated';

/** A scene's behaviours. Every frame goes through them several times, by index, which makes no garbage. */
export class Behaviors {
  private readonly all = new Set<Behavior>();
  /** Made anew after a change, so that a behaviour may come or go in the middle of a round. */
  private listed?: Behavior[];

  private get list(): Behavior[] {
    return (this.listed ??= [...this.all]);
  }

  add(behavior: Behavior): void {
    this.all.add(behavior);
    this.listed = undefined;
  }

  delete(behavior: Behavior): void {
    this.all.delete(behavior);
    this.listed = undefined;
  }

  any(flag: Flag): boolean {
    for (let at = 0; at < this.list.length; at++) if (this.list[at][flag]) return true;
    return false;
  }

  tell(event: 'update' | 'rebuilt' | 'placed' | 'finished' | 'hidden', drawn = false): void {
    for (let at = 0, { list } = this; at < list.length; at++) list[at][event]?.(drawn);
  }

  redirect(name?: string, raw?: unknown, before?: unknown): void {
    for (let at = 0, { list } = this; at < list.length; at++) list[at].redirected?.(name, raw, before);
  }
}

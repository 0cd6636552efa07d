const BUBBLING = { bubbles: true, composed: true };

/** Some of a file has arrived. */
export class EffectProgressEvent extends Event {
  readonly url: string;
  /** In bytes. */
  readonly loaded: number;
  /** In bytes; 0 while unknown. */
  readonly total: number;

  constructor(url: string, loaded: number, total: number) {
    super('effect-progress', BUBBLING);
    this.url = url;
    this.loaded = loaded;
    this.total = total;
  }
}

/** A model or texture is ready. */
export class EffectLoadEvent extends Event {
  readonly url: string;

  constructor(url: string) {
    super('effect-load', BUBBLING);
    this.url = url;
  }
}

/** A scene's first complete picture is on screen. */
export class EffectReadyEvent extends Event {
  constructor() {
    super('effect-ready', BUBBLING);
  }
}

/** A model's clip has played its last round. */
export class EffectFinishEvent extends Event {
  constructor() {
    super('effect-finish', BUBBLING);
  }
}

/** Something cannot be drawn. The rest of the scene still is. */
export class EffectErrorEvent extends Event {
  readonly message: string;

  constructor(message: string) {
    super('effect-error', BUBBLING);
    this.message = message;
  }
}

/** Something is probably a mistake, and has been ignored or replaced. */
export class EffectWarningEvent extends Event {
  readonly message: string;

  constructor(message: string) {
    super('effect-warning', BUBBLING);
    this.message = message;
  }
}

/** The pointer has come onto a mesh or part, left it, or clicked it. */
export class EffectPointerEvent extends Event {
  /** The part's name; `null` for a shape or an unnamed part. */
  readonly part: string | null;
  /** Picks that part alone, in `parts` or `anchor`; `null` for a shape. */
  readonly selector: string | null;
  /** The point on its surface, in world space. */
  readonly position: [number, number, number];

  constructor(
    type: 'effect-enter' | 'effect-leave' | 'effect-click',
    { part, selector, position }: Pick<EffectPointerEvent, 'part' | 'selector' | 'position'>,
  ) {
    super(type, BUBBLING);
    this.part = part;
    this.selector = selector;
    this.position = position;
  }
}

/** Another step has become the current one. */
export class EffectStepEvent extends Event {
  /** Its number, from 1. */
  readonly step: number;
  /** The number of the one before. */
  readonly previous: number;
  /** Its `<effect-step>`. */
  readonly element: HTMLElement;

  constructor(step: number, previous: number, element: HTMLElement) {
    super('effect-step', BUBBLING);
    this.step = step;
    this.previous = previous;
    this.element = element;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'effect-progress': EffectProgressEvent;
    'effect-load': EffectLoadEvent;
    'effect-ready': EffectReadyEvent;
    'effect-finish': EffectFinishEvent;
    'effect-error': EffectErrorEvent;
    'effect-warning': EffectWarningEvent;
    'effect-step': EffectStepEvent;
    'effect-enter': EffectPointerEvent;
    'effect-leave': EffectPointerEvent;
    'effect-click': EffectPointerEvent;
  }
}

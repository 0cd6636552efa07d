export interface DraftOptions {
  signal?: AbortSignal;
  /** Told how much is done, from 0 to 1. */
  onprogress?: (done: number) => void;
}

/** One `<effect-step>`, to go inside the element whose model it was drafted for. */
export interface DraftedStep {
  /** Plain text. */
  caption: string;
  attributes: { adds: string; along?: string; 'camera-orbit'?: string; 'focus-parts'?: string };
  /** Whether its parts pass through others, since no free direction was found. Its caption says so. */
  isBlocked: boolean;
}

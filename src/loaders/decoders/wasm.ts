import { type Bytes, loadFile } from '../download.ts';
import { LoadError } from '../errors.ts';

const MOST_ATTEMPTS = 3;
/** In milliseconds: how long a download may have been silent before a newcomer gives up on it. */
const PATIENCE = 2000;

/** One download of a decoder's WebAssembly, which starts again if it stalls or fails. */
export class WasmDownload {
  private pending?: Promise<Bytes>;
  private attempt?: AbortController;
  private heardAt = 0;

  constructor(
    private readonly url: string,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.attempt?.abort());
  }

  bytes(): Promise<Bytes> {
    return (this.pending ??= this.download().catch((error: unknown) => {
      this.pending = undefined;
      throw error;
    }));
  }

  /** Starts again if nothing has come for a while, so that one model's bad luck does not hold up the next. */
  hurry(): void {
    if (performance.now() - this.heardAt > PATIENCE) this.attempt?.abort();
  }

  private async download(): Promise<Bytes> {
    for (let stalls = 0; stalls < MOST_ATTEMPTS;) {
      this.signal.throwIfAborted();
      const attempt = (this.attempt = new AbortController());
      const meter = () => (this.heardAt = performance.now());
      const onStall = () => {
        stalls++;
        attempt.abort();
      };
      meter();
      try {
        return await loadFile(this.url, attempt.signal, (bytes) => bytes, { meter, onStall });
      } catch (error) {
        if (!attempt.signal.aborted) throw error;
      }
    }
    throw new LoadError(`Could not load ${this.url}: the download stalled ${MOST_ATTEMPTS} times.`, 'network');
  }
}

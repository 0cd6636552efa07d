import { unzipRaw, type ZipEntry } from 'unzipit';
import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import { checkLimit, MAX_FILE_BYTES } from '../limits.ts';
import type { Pacer } from '../pacer.ts';

/** A mesh's XML packs to a fifth or a twentieth of its size, and a bomb to a thousandth. */
const MAX_RATIO = 100;
/** Up to this size anything may be unpacked, however well it packs. */
const ALWAYS_ALLOWED = 2 ** 24;
/** As much as can be parsed between two pauses. */
const PIECE = 2 ** 17;

/** Part names ignore case, and may be written with escapes and a leading slash, or with Windows' slashes. */
export const partName = (path: string): string =>
  new URL(`file:///${path.replace(/^[\\/]+/, '').replace(/[#?]/g, encodeURIComponent)}`).pathname
    .slice(1)
    .toLowerCase();

/** For a `catch` that puts a message for users in place of the library's own. */
const refuse =
  (message: string) =>
  (cause: unknown): never => {
    throw new LoadError(message, 'invalid', { cause });
  };

/** The zip that a 3MF file is. Its parts are unpacked as they are read, within one budget. */
export class Package {
  private unpacked = 0;

  private constructor(
    private readonly entries: Map<string, ZipEntry>,
    private readonly size: number,
    private readonly pacer: Pacer,
  ) {}

  static async open(bytes: Bytes, pacer: Pacer): Promise<Package> {
    const { entries } = await unzipRaw(bytes).catch(refuse('its zip is cut off or damaged, or it is not a 3MF file'));
    return new Package(new Map(entries.map((entry) => [partName(entry.name), entry])), bytes.length, pacer);
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  has(path: string): boolean {
    return this.entries.has(partName(path));
  }

  /** Hands a part to `take` in pieces, pausing between them. */
  async read(path: string, take: (piece: Bytes) => void): Promise<void> {
    const entry = this.entries.get(partName(path));
    if (!entry) throw new LoadError(`it lacks its part "${path}"`);
    if (entry.encrypted) throw new LoadError('it is protected by a password', 'unsupported');
    // The stream fails past the size that an entry states, so a false one gains nothing.
    checkLimit((this.unpacked += entry.size), MAX_FILE_BYTES, 'bytes once unpacked');
    const allowed = Math.max(ALWAYS_ALLOWED, this.size * MAX_RATIO);
    checkLimit(this.unpacked, allowed, `bytes packed into ${this.size.toLocaleString('en')}`);
    const damaged = refuse(`its part "${path}" is damaged`);
    const reader = (await entry.stream().catch(damaged)).getReader();
    try {
      for (;;) {
        const { value } = await reader.read().catch(damaged);
        if (!value) return;
        await this.pacer.each(value.length, (from, to) => take(value.subarray(from, to) as Bytes), PIECE);
      }
    } finally {
      reader.cancel().catch(() => {});
    }
  }

  async bytes(path: string): Promise<Bytes> {
    const pieces: Bytes[] = [];
    await this.read(path, (piece) => pieces.push(piece));
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
  }
}

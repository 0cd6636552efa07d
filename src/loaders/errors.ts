/** Why a file did not load. Code decides by this, never by the message. */
export type ErrorKind =
  /** The server could not be reached, or the download broke off or stalled. */
  | 'network'
  /** The server answered with an error status. */
  | 'http'
  /** One of our own readers or decoders could not be fetched. */
  | 'script'
  /** CORS, the page's Content-Security-Policy or the URL's scheme forbids it. */
  | 'blocked'
  /** A format, version or extension that we don't read. */
  | 'unsupported'
  /** Past one of limits.ts, or the device's memory. */
  | 'limit'
  /** The file is damaged, or is not what was asked for. */
  | 'invalid'
  /** A bug of ours. */
  | 'internal';

/** A `LoadError` as plain data, since a class does not survive `postMessage()`. */
export interface Failure {
  message: string;
  kind: ErrorKind;
}

/** What a reader throws to refuse a file. Its message continues "Could not load URL: ". Any other error is a bug. */
export class LoadError extends Error implements Failure {
  readonly kind: ErrorKind;
  /** With the kind `http`. */
  status?: number;

  constructor(message: string, kind: ErrorKind = 'invalid', options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

/** For the `catch` of a dynamic import, which fails with the same `TypeError` that a bug would. */
export function scriptFailed(cause: Error): never {
  throw new LoadError(`its reader could not be fetched (${cause.message})`, 'script', { cause });
}

/** A path that is no URL is kept as it is, for the download to report. */
export function resolveUrl(path: string, { baseURI }: Node): string {
  try {
    return new URL(path, baseURI).href;
  } catch {
    return path;
  }
}

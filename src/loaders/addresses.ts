import { findDropped } from './dropped.ts';
import { LoadError } from './errors.ts';

/**
 * Where a file that a model names may be, the likeliest place first. The name should be a URI, but many exporters
 * write a path as it is on their disk.
 */
export function addressesOf(uri: string, base: string): string[] {
  if (/^data:/i.test(uri)) return [uri];
  const isWeb = /^https?:/i.test(uri);
  // What was on a drive, a network share or in a folder of a file: URL may now be beside the model.
  const path = uri.replace(/^(\w:|\\\\|file:\/*[^/]).*[\\/]/i, '').replaceAll('\\', '/');
  // A file has no fragments, so "#" is part of its name. "?" and "%20" could be meant either way.
  const asUri = path.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent);
  const asPath = path.replace(/[#%?]/g, encodeURIComponent);
  if (base.startsWith('blob:') && !isWeb) return [findDropped([asUri, asPath], base)];
  try {
    // "/Users/me/wood.png" may be on the server or on a disk.
    const beside = path.startsWith('/') ? [asUri.replace(/.*\//, './')] : [];
    const urls = (isWeb ? [uri] : [...new Set([asUri, asPath, ...beside])]).map((each) => new URL(each, base));
    // An app's own scheme, such as capacitor:, is followed only from a model that came by it.
    if (isWeb || urls[0].protocol === new URL(base).protocol) return urls.map(String);
  } catch {
    // It is no URL at all, or the model is a data URL with nothing beside it.
  }
  throw new LoadError(`"${uri}" is not a relative, http(s) or data URI that can be followed`);
}

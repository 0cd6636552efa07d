// What the block stores in a post. Posts must open for ever, so a change here, or to `save()`, takes a new version
// and an entry in the block's `deprecated` list. render.php reads the same format.
import { blockEditor, h, type View } from './wordpress.ts';

export const VERSION = 1;

/** An attachment, and what the markup calls it. Its URL is looked up when it is shown, so a site can move. */
export interface NamedFile {
  name: string;
  id: number;
}

export interface Stored {
  version?: number;
  /** Percent-encoded, as the files' names are: for most roles, WordPress strips tags even from a block's attributes. */
  markup: string;
  files: NamedFile[];
  posterId?: number;
  posterUrl?: string;
  /** The fingerprint of the scene that the poster shows. */
  posterOf?: string;
  alt: string;
}

/** Tells whether a scene has changed, by FNV-1a. Web Crypto is missing on a site without HTTPS. */
export function fingerprint({ markup, files }: Stored): string {
  let hash = 0x811c9dc5;
  for (const letter of markup + files.map(({ id }) => id).join())
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** The post's own HTML is the poster alone, which needs neither the plugin nor a script. */
export function save({ attributes: { posterUrl, alt } }: { attributes: Stored }): View {
  // WordPress writes a `<` in an attribute as it is, and its own filter then takes that for the start of a tag.
  const image = { src: posterUrl, alt: alt.replaceAll('<', '&lt;'), style: { maxWidth: '100%' } };
  return h('figure', blockEditor.useBlockProps.save(), posterUrl && h('img', image));
}

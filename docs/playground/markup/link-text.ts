// A link's text goes on to the editor, and from there to other pages, so it must hold no script. Whatever else is
// wrong with it, such as a mistyped attribute or an open quote, is its author's work, and stays.
import { allowedTags, sanitise } from './sanitise.ts';

const SHADER_TAG = /^script type=(["']?)x-shader\1>/;
/** Event handlers, and what frameworks run. */
const ACTIVE_NAME = /^(on|data-|v-|x-|hx-|ng-|is$)/;

/** Whether no reading of the text could run script, however its quotes and tags come to be closed. */
function isInert(markup: string): boolean {
  const text = markup.toLowerCase();
  const allowed = new Set(allowedTags());
  const tagsAreInert = text.split('<').every((piece, at) => {
    const [tag] = /^[a-z][^\s/>]*/.exec(piece) ?? [];
    return !at || !tag || (tag === 'script' ? SHADER_TAG.test(piece) : allowed.has(tag));
  });
  const names = [...text.matchAll(/(?<![^\s"'/])([^\s"'/]+)\s*=/g)].map(([, name]) => name);
  const namesAreInert = names.every((name) => /^[a-z][\w-]*$/.test(name) && !ACTIVE_NAME.test(name));
  // A URL's scheme may be written with entities, and broken up by white space.
  const decoded = new DOMParser().parseFromString(markup.replaceAll('<', ''), 'text/html').body.textContent;
  return tagsAreInert && namesAreInert && !/script:/i.test(decoded.replace(/\s/g, ''));
}

/** Less `<tbody>`, which the parser adds to a table that has none. */
const tagsOf = (markup: string) => String(markup.match(/<\/?(?!tbody>)[a-z][^\s/>]*/gi)).toLowerCase();

/** Safe markup as text: the author's own, with its formatting, wherever that is safe. */
export function sanitiseText(markup: string): { text: string; removed: string[] } {
  if (isInert(markup)) return { text: markup, removed: [] };
  const { body, removed } = sanitise(markup);
  const clean = body.innerHTML;
  const parsed = new DOMParser().parseFromString(`<body>${markup}`, 'text/html').documentElement.outerHTML;
  // The parser skips a stray `<td>` or an unfinished tag, which would come alive in another page.
  const isSame = parsed === `<html><head></head><body>${clean}</body></html>` && tagsOf(markup) === tagsOf(clean);
  return { text: isSame ? markup : clean, removed };
}

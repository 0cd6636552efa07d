// GLSL as it comes back from a CMS, a word processor or a Markdown renderer.

const named: Record<string, string> = {
  lt: '<',
  gt: '>',
  amp: '&',
  quot: '"',
  nbsp: ' ',
  ndash: '–',
  mdash: '—',
  times: '*',
};

const decode = (text: string): string =>
  text.replace(/&(?:#(\d{1,5})|#(x[\da-f]{1,4})|([a-z]+));/gi, (all, decimal, hex, name) =>
    name ? (Object.hasOwn(named, name) ? named[name] : all) : String.fromCharCode(hex ? +`0${hex}` : +decimal),
  );

/** Undoes HTML escapes, stray tags and typographic characters, none of which is valid GLSL. Line numbers are kept. */
export function repairGlsl(text: string): string {
  return (
    // Some editors escape what is escaped already.
    decode(decode(text))
      .replace(/\r\n?/g, '\n')
      .replace(/<br ?\/?>\n?/gi, '\n')
      .replace(/<\/?(p|pre|code)>|<!\[CDATA\[|\]\]>(?=\s*(\*\/\s*)?$)|<!--|^\s*-->\s*$(?![^])/gim, '')
      .replace(/[\u200b-\u200d\u2060\ufeff\u00ad]/g, '')
      .replace(/[^\S\n]/g, ' ')
      .replaceAll('×', '*')
      // A long dash was two hyphens where it ends or starts a statement, and one anywhere else.
      .replace(/[–—](?=\s*[);])|(?<=[;{]\s{0,80})[–—](?=[a-z_])/gi, '--')
      .replace(/[‐-—−]/g, '-')
  );
}

/** Line numbers are kept. */
export const withoutComments = (glsl: string): string =>
  glsl.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/.+/g, ' '));

/** A script's GLSL. Line 1 is the one after the opening tag, unless there is text on the tag's own line. */
export const glslOf = (script: Element): string => repairGlsl(script.textContent).replace(/^ *\n/, '');

/** Whether the parser may still add to an element: nothing follows it yet. */
export function isBeingParsed(element: Element): boolean {
  if (element.ownerDocument.readyState !== 'loading') return false;
  for (let node: Node | null = element; node; node = node.parentNode) if (node.nextSibling) return false;
  return true;
}

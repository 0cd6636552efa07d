// Markup from a link is a stranger's. What is left of it can run no script, here or where it is pasted.
// Its styles and its requests are fenced in by the preview's frame.
import DOMPurify from 'dompurify';
import { attributeOf, catalogue } from './catalogue.ts';

const TEXT_TAGS = `#comment a abbr b blockquote br button code dd details div dl dt em figcaption figure h1 h2 h3 h4 h5
  h6 hr i img kbd li mark ol p script section small span strong style sub summary sup ul`.split(/\s+/);
const TEXT_ATTRIBUTES =
  'alt class dir height hidden href id lang open role slot src style tabindex title type width'.split(' ');

const purifier = DOMPurify();

const isShader = (node: Node): node is HTMLScriptElement =>
  node.nodeName === 'SCRIPT' &&
  (node as Element).getAttribute('type')?.toLowerCase() === 'x-shader' &&
  !/<!--|<\/script/i.test(node.textContent!);

/** A shader's uniforms are attributes that no manifest can list. */
const isUniform = (tag: string, name: string) =>
  !!attributeOf(tag, 'shader') &&
  /^(?!on[a-z]+$|is$|data-|v-)[a-z][a-z\d-]*$/.test(name) &&
  !Object.keys(HTMLElement.prototype).some((property) => property.toLowerCase() === name);

// DOMPurify would take the `i<3` of a loop for a tag, so GLSL is kept aside while its script is checked.
const glsl = new WeakMap<Node, string>();
purifier.addHook('uponSanitizeElement', (node, { tagName, allowedTags }) => {
  if (tagName === 'script') allowedTags.script = isShader(node);
});
purifier.addHook('beforeSanitizeElements', (node) => {
  if (!isShader(node)) return;
  glsl.set(node, node.text);
  node.replaceChildren();
});

purifier.addHook('uponSanitizeAttribute', ({ localName: tag }, event) => {
  const { attrName: name, attrValue: value } = event;
  const declared = attributeOf(tag, name);
  if (tag === 'script') event.keepAttr = name === 'type';
  else if (declared?.kind === 'url') {
    const protocol = URL.parse(value, location.href)?.protocol ?? 'https:';
    event.forceKeepAttr = event.keepAttr = /^(https?|data):/.test(protocol);
    // Any other value would be judged as a URL, and `parts="rig:Head"` refused.
  } else if (declared || (!TEXT_ATTRIBUTES.includes(name) && isUniform(tag, name))) event.forceKeepAttr = true;
});

export interface Sanitised {
  /** Inert: it belongs to no page. */
  body: HTMLElement;
  /** What was taken out, such as `<iframe>` or `onclick`. */
  removed: string[];
}

export function sanitise(markup: string): Sanitised {
  const body = purifier.sanitize(markup, {
    ALLOWED_TAGS: [...TEXT_TAGS, ...catalogue.keys()],
    ALLOWED_ATTR: TEXT_ATTRIBUTES,
    // Other libraries run what they find in `data-` attributes.
    ALLOW_DATA_ATTR: false,
    FORCE_BODY: true,
    RETURN_DOM: true,
  }) as HTMLElement;
  for (const script of body.querySelectorAll('script')) script.text = glsl.get(script) ?? '';
  const removed = purifier.removed
    .map((entry) =>
      'element' in entry
        ? `<${entry.element.nodeName.toLowerCase()}>`
        : `${entry.attribute?.name} on <${entry.from.nodeName.toLowerCase()}>`,
    )
    // These two are DOMPurify's own scaffolding.
    .filter((name) => name !== '<remove>' && name !== '<body>');
  return { body, removed: [...new Set(removed)] };
}

const tagsOf = (markup: string) => String(markup.match(/<\/?[a-z][^\s/>]*/gi)).toLowerCase();

/** Safe markup as text: the author's own, with its formatting, if that says nothing more. */
export function sanitiseText(markup: string): { text: string; removed: string[] } {
  const { body, removed } = sanitise(markup);
  const clean = body.innerHTML;
  const parsed = new DOMParser().parseFromString(`<body>${markup}`, 'text/html').documentElement.outerHTML;
  // The parser skips a stray `<td>` or an unfinished tag, which would come alive in another page.
  const isSame = parsed === `<html><head></head><body>${clean}</body></html>` && tagsOf(markup) === tagsOf(clean);
  return { text: isSame ? markup : clean, removed };
}

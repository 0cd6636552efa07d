// Markup may be a stranger's. What is left of it can run no script, here or where it is pasted.
// Its styles and its requests are fenced in by the preview's frame.
import DOMPurify from 'dompurify';
import { attributeOf, catalogue } from './catalogue.ts';

const TEXT_TAGS = `#comment a abbr article aside b blockquote br button caption cite code col colgroup dd del details
  div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd label li main mark nav ol p pre q s
  script section small span strong style sub summary sup table tbody td tfoot th thead tr u ul`.split(/\s+/);
const TEXT_ATTRIBUTES = `alt class colspan dir height hidden href id lang open role rowspan scope slot src style
  tabindex title type width`.split(/\s+/);

/** Enough for a reader's choices. There is no field to type in, and no `action` to send anything to. */
const FORM_TAGS = 'fieldset form input legend optgroup option output select'.split(' ');
const FORM_ATTRIBUTES = 'checked disabled for label multiple name required selected value'.split(' ');
const INPUT_TYPES = /^(checkbox|radio|reset)$/i;

export const allowedTags = (): string[] => [...TEXT_TAGS, ...FORM_TAGS, ...catalogue.keys()];

const purifier = DOMPurify();

const isShader = (node: Node): node is HTMLScriptElement =>
  node.nodeName === 'SCRIPT' &&
  (node as Element).getAttribute('type')?.toLowerCase() === 'x-shader' &&
  !/<!--|<\/script/i.test(node.textContent!);

/** A shader's uniforms are attributes that no manifest can list. */
const isUniform = (tag: string, name: string) =>
  !!attributeOf(tag, 'shader') &&
  /^(?!on[a-z]+$|is$|data-|v-)[a-z_][\w-]*$/.test(name) &&
  !Object.keys(HTMLElement.prototype).some((property) => property.toLowerCase() === name);

// DOMPurify would take the `i<3` of a loop for a tag, so GLSL is kept aside while its script is checked.
const glsl = new WeakMap<Node, string>();
purifier.addHook('uponSanitizeElement', (node, { tagName, allowedTags }) => {
  if (tagName === 'script') allowedTags.script = isShader(node);
  if (tagName === 'input') allowedTags.input = INPUT_TYPES.test((node as Element).getAttribute('type') ?? '');
});
purifier.addHook('beforeSanitizeElements', (node) => {
  if (!isShader(node)) return;
  glsl.set(node, node.text);
  node.replaceChildren();
});

purifier.addHook('uponSanitizeAttribute', ({ localName: tag }, event) => {
  const { attrName: name, attrValue: value } = event;
  const declared = attributeOf(tag, name);
  if (tag === 'script')
    event.forceKeepAttr = event.keepAttr = name === 'type' || (name === 'name' && /\.\w+$/.test(value));
  else if (declared?.kind === 'url') {
    const { protocol } = Object.assign(document.createElement('a'), { href: value });
    event.forceKeepAttr = event.keepAttr = /^(https?|data)?:/.test(protocol);
    // Any other value would be judged as a URL, and `parts="rig:Head"` refused.
  } else if (declared || (!TEXT_ATTRIBUTES.includes(name) && isUniform(tag, name))) event.forceKeepAttr = true;
  else if (FORM_ATTRIBUTES.includes(name)) event.keepAttr = [...FORM_TAGS, 'label', 'button'].includes(tag);
});

export interface Sanitised {
  /** Inert: it belongs to no page. */
  body: HTMLElement;
  /** What was taken out, such as `<iframe>` or `onclick`. */
  removed: string[];
}

export function sanitise(markup: string): Sanitised {
  // Without the tag, a leading style would go to the head, and a frameset would take the body's place.
  const body = purifier.sanitize(`<body>${markup}`, {
    ALLOWED_TAGS: allowedTags(),
    ALLOWED_ATTR: [...TEXT_ATTRIBUTES, ...FORM_ATTRIBUTES],
    // Other libraries run what they find in `data-` attributes.
    ALLOW_DATA_ATTR: false,
    RETURN_DOM: true,
  }) as HTMLElement;
  for (const script of body.querySelectorAll('script')) script.text = glsl.get(script) ?? '';
  const removed = purifier.removed
    .map((entry) =>
      'element' in entry
        ? `<${entry.element.nodeName.toLowerCase()}>`
        : `${entry.attribute?.name} on <${entry.from.nodeName.toLowerCase()}>`,
    )
    .filter((name) => name !== '<body>');
  return { body, removed: [...new Set(removed)] };
}

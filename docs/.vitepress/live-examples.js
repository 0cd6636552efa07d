// A ```html fence that holds a scene is shown running, above its source. ```html static is shown as source alone.
import { playgroundHash } from '../playground/markup/link.ts';
import { tunedOn } from './tuned-on.js';

const isLive = ({ type, info, content }) =>
  type === 'fence' && info.trim() === 'html' && content.includes('<effect-scene');

/** A markdown-it plugin. */
export function liveExamples(md) {
  const renderSource = md.renderer.rules.fence;
  md.renderer.rules.fence = (tokens, index, options, page, renderer) => {
    const source = renderSource(tokens, index, options, page, renderer);
    if (!isLive(tokens[index])) return source;
    // The site has loaded the package already.
    const written = tokens[index].content.replace(/<script[^>]* src=[^>]*><\/script>\s*/g, '');
    const [element = '', script] = /<script type="module">(.*?)<\/script>/s.exec(written) ?? [];
    const markup = written.replace(element, '');
    const tag = tunedOn(page.relativePath);
    const props = {
      markup,
      script,
      hash: playgroundHash(markup),
      tune: index === tokens.findIndex(isLive) ? tag : undefined,
    };
    return `<LiveExample v-bind="${md.utils.escapeHtml(JSON.stringify(props))}">${source}</LiveExample>`;
  };
}

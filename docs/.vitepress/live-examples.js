// A ```html fence that holds a scene is shown running, above its source. ```html static is shown as source alone.

const isLive = ({ info, content }) => info.trim() === 'html' && content.includes('<effect-scene');

/** A markdown-it plugin. */
export function liveExamples(md) {
  const renderSource = md.renderer.rules.fence;
  md.renderer.rules.fence = (tokens, index, ...rest) => {
    const live = isLive(tokens[index]);
    const source = renderSource(tokens, index, ...rest);
    if (!live) return source;
    const markup = md.utils.escapeHtml(JSON.stringify(tokens[index].content));
    return `<LiveExample :markup="${markup}">${source}</LiveExample>`;
  };
}

// The manual's examples, as tests run them.
import { addMarkup, pictureOf } from '../helpers.js';

export async function fencesIn(page, language) {
  const { default: text } = await import(/* @vite-ignore */ `/docs/${page}.md?raw`);
  return Array.from(text.matchAll(RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm')), (match) => match[1]);
}

/** The example's picture, at this second, after `change` has had its way with the scene. */
export async function showExample(markup, time = 1.3, change) {
  const holder = addMarkup(
    markup.replaceAll('"models/', '"/docs/public/models/').replace('<effect-scene', `$& time="${time}" shadows="none"`),
  );
  holder.style.width = '240px';
  change?.(holder.firstChild);
  const picture = await pictureOf(holder.firstChild);
  holder.remove();
  return picture;
}

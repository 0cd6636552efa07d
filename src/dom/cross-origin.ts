// Whether cookies go with the requests for an element's files.
import { type AttributeType, tidy } from './attribute-types.ts';
import { parentOf, scenes } from './membership.ts';

export type CrossOrigin = 'anonymous' | 'use-credentials';

/** As in HTML, any other value means `anonymous`. */
export const crossOrigin = (): AttributeType<CrossOrigin | null> => ({
  kind: 'choice',
  attribute: 'crossorigin',
  fallback: null,
  choices: ['anonymous', 'use-credentials'],
  parse: (value) => (/^use-credentials$/i.test(tidy(value)) ? 'use-credentials' : 'anonymous'),
});

/** By the nearest `crossorigin`, from the element up to its scene. */
export function credentialsOf(element: Element): RequestCredentials {
  for (let at: Element | undefined = element; at; at = scenes.has(at) ? undefined : parentOf(at)) {
    const { crossOrigin } = at as { crossOrigin?: CrossOrigin | null };
    if (crossOrigin) return crossOrigin === 'anonymous' ? 'same-origin' : 'include';
  }
  return 'same-origin';
}

import { type LiveScene, longestSide } from '../../core/index.ts';

/** Shows a scene in the reader's room. It resolves when the page has the scene back, which `signal` asks for. */
export type Viewer = (scene: LiveScene, signal: AbortSignal) => Promise<void>;

/** In metres. What is longer fits no room or yard, and was most likely modelled in millimetres. */
const LONGEST = 30;

/** How many metres a unit of the scene is. */
export const metresOf = ({ values }: LiveScene): number => (values.arScale > 0 ? values.arScale : 1);

export function sizeWarningOf(scene: LiveScene): string | undefined {
  const metres = longestSide(scene.framing.content.box) * metresOf(scene);
  if (!(metres > LONGEST)) return undefined;
  return `In AR this scene is ${Math.round(metres)} m long. If its unit is the millimetre, set ar-scale="0.001".`;
}

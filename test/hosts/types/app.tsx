import { EffectScene } from 'effect-scene';
import { RimHover } from 'effect-scene/classes/rim-hover';

const scene: EffectScene = document.createElement('effect-scene');
export const hover: RimHover = document.querySelector('rim-hover')!;
hover.rimPower = 2;
scene.addEventListener('effect-error', (event) => event.message.trim());
// @ts-expect-error: there is no such method
scene.settle();

export const right = (
  <effect-scene
    camera-controls
    ref={(element) => void element?.settled()}
    oneffect-error={(event) => event.message.trim()}
  >
    <rim-hover shape="box" position="0 1 0" scale={2} rim-power={2} className="lit" />
  </effect-scene>
);
// @ts-expect-error: there is no such shape
export const wrong = <rim-hover shape="blob" />;

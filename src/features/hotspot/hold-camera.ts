import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

const held = new WeakSet<LiveScene>();

/**
 * Has the automatic camera go on framing what it does now, until the captured pointer is let go. A label that drags a
 * part would otherwise see it slip from under the hand.
 */
export function holdCamera(scene: LiveScene): void {
  if (held.has(scene)) return;
  held.add(scene);
  const { framing, behaviors, camera, host } = scene;
  let { focus } = framing;
  const frozen = structuredClone(focus ?? framing.frame);
  const hold: Behavior = {
    // It comes after whatever else says what to frame.
    placed() {
      if (framing.focus !== frozen) focus = framing.focus;
      framing.focus = frozen;
    },
  };
  const release = () => {
    held.delete(scene);
    behaviors.delete(hold);
    framing.focus = focus;
    camera.glide(false);
    scene.reaim();
  };
  behaviors.add(hold);
  // The document hears of it even if the label has gone.
  host.element.ownerDocument.addEventListener('lostpointercapture', release, { capture: true, once: true });
}

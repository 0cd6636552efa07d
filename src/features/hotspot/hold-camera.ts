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
  let { labels } = framing.margins;
  const frozen = { focus: structuredClone(focus ?? framing.frame), labels };
  const hold: Behavior = {
    // It comes after whatever else says what to frame, and how much room to leave.
    placed() {
      if (framing.focus !== frozen.focus) focus = framing.focus;
      if (framing.margins.labels !== frozen.labels) labels = framing.margins.labels;
      framing.focus = frozen.focus;
      framing.margins.labels = frozen.labels;
    },
  };
  const release = () => {
    held.delete(scene);
    behaviors.delete(hold);
    framing.focus = focus;
    framing.margins.labels = labels;
    camera.glide(false);
    scene.reaim();
  };
  behaviors.add(hold);
  // The document hears of it even if the label has gone.
  host.element.ownerDocument.addEventListener('lostpointercapture', release, { capture: true, once: true });
}

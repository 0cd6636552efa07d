// The React and Next.js hosts' component. A click on #live takes away its colour and moves the wall aside.
'use client';
import 'effect-scene';
import { useState } from 'react';

const view = { shading: 'unlit', 'camera-position': '0 0 5', 'camera-target': '0 0 0' };

export default function Scenes({ serverRendered }) {
  const [clicked, setClicked] = useState(false);
  const onClick = () => setClicked(true);
  // React doesn't attach a custom element's handlers when it hydrates.
  const listen = serverRendered
    ? { ref: (scene) => scene?.addEventListener('effect-click', onClick) }
    : { 'oneffect-click': onClick };
  return (
    <>
      <effect-scene id="live" {...view} auto-rotate={false} {...listen}>
        <height-gradient shape="box" scale={0.5} center={5} down-color={clicked ? undefined : 'blue'} />
        <effect-mesh shape="box" color="red" position={clicked ? '3 0 1' : '0 0 1'} hidden={false} />
      </effect-scene>
      <effect-scene id="shapes" {...view}>
        <effect-mesh shape="box" color="gray" position="0 0 1.5" />
        <xray-view shape="sphere" />
      </effect-scene>
      <effect-scene id="model" {...view} camera-controls>
        <effect-mesh src="/green.glb" />
      </effect-scene>
      <effect-scene id="draco" {...view}>
        <effect-mesh src="/blue-draco.glb" />
      </effect-scene>
    </>
  );
}

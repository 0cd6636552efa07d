/**
 * Runs `action` while each frame claims to come 10 ms after the last, so that an ease can be seen part-way on any machine.
 * With an `interval`, they claim to be exactly that many milliseconds apart, as on a slower display.
 */
export async function withSteadyFrames(action, interval) {
  const { requestAnimationFrame } = window;
  let realTime = await new Promise(requestAnimationFrame);
  let time = realTime;
  window.requestAnimationFrame = (callback) =>
    requestAnimationFrame((now) => {
      if (now > realTime) time += interval ?? Math.min(now - realTime, 10);
      realTime = now;
      callback(time);
    });
  try {
    // A frame that was asked for earlier still gets the real time.
    await new Promise(window.requestAnimationFrame);
    time = realTime;
    return await action();
  } finally {
    window.requestAnimationFrame = requestAnimationFrame;
  }
}

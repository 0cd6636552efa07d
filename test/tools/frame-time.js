/** Runs `action` while each frame claims to come 10 ms after the last, so that an ease can be seen part-way on any machine. */
export async function withSteadyFrames(action) {
  const { requestAnimationFrame } = window;
  let realTime = await new Promise(requestAnimationFrame);
  let time = realTime;
  window.requestAnimationFrame = (callback) =>
    requestAnimationFrame((now) => {
      time += Math.min(now - realTime, 10);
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

async function pixelsOf(blob, background) {
  const bitmap = await createImageBitmap(blob);
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.fillStyle = background;
  context.fillRect(0, 0, bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

function show(image) {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d').putImageData(image, 0, 0);
  document.querySelector('main').append(canvas);
}

/** The mean difference in sRGB levels, with our picture on white, where the path tracer's is all but opaque. */
window.measure = async ({ picture, model, environment, position, target }, base) => {
  const truth = await pixelsOf(await (await fetch(base + picture)).blob(), 'transparent');
  const scene = Object.assign(document.createElement('effect-scene'), {
    width: truth.width,
    height: truth.height,
    environment: base + environment,
    cameraPosition: position,
    cameraTarget: target,
  });
  scene.append(Object.assign(document.createElement('effect-mesh'), { src: base + model }));
  document.body.append(scene);
  const ours = await pixelsOf(await scene.toBlob(), 'white');
  scene.remove();

  const difference = new ImageData(truth.width, truth.height);
  let [sum, count] = [0, 0];
  for (let at = 0; at < truth.data.length; at += 4) {
    if (truth.data[at + 3] < 250) continue;
    const gaps = [0, 1, 2].map((channel) => ours.data[at + channel] - truth.data[at + channel]);
    difference.data.set([...gaps.map((gap) => 128 + gap * 4), 255], at);
    for (const gap of gaps) sum += Math.abs(gap);
    count += 3;
  }
  [ours, truth, difference].forEach(show);
  return sum / count;
};

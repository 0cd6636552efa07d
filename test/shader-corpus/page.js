// Draws a shader on a sphere and a box that stand in a floor, before a striped wall.
const scene = document.querySelector('effect-scene');

function painted(paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
  paint(canvas.getContext('2d'));
  return canvas.toDataURL();
}

/** Four colours and a letter, which show which way round it is, and a hole, for shaders that read alpha. */
const texture = painted((context) => {
  ['#e55', '#5c6', '#58e', '#ed5'].forEach((color, at) => {
    context.fillStyle = color;
    context.fillRect((at % 2) * 64, (at >> 1) * 64, 64, 64);
  });
  Object.assign(context, { fillStyle: 'white', font: 'bold 80px sans-serif' });
  context.fillText('F', 40, 92);
  context.clearRect(92, 92, 24, 24);
});
const stripes = painted((context) => {
  for (let at = 0; at < 16; at++) {
    context.fillStyle = at % 2 ? '#456' : '#89a';
    context.fillRect(at * 8, 0, 8, 128);
  }
});

const ROOM = `
  <effect-mesh shape="plane" scale="6" position="0 0 -1" texture="${stripes}" shading="unlit"></effect-mesh>
  <effect-mesh shape="plane" scale="6" position="0 -0.4 0" rotation="-90 0 0" color="#765" shading="unlit"></effect-mesh>`;
const MESHES = `
  <effect-mesh shape="sphere" position="-0.58 0 0" texture="${texture}"></effect-mesh>
  <effect-mesh shape="box" position="0.58 0 0" scale="0.85" rotation="0 -15 0" texture="${texture}"></effect-mesh>`;

async function snapshot(content) {
  await customElements.whenDefined('effect-scene');
  scene.innerHTML = content;
  await scene.settled();
  return scene.toBlob();
}

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer()).join();
const emptyRoom = snapshot(ROOM).then(bytesOf);

window.draw = async (path, attributes) => {
  const empty = await emptyRoom;
  const [errors, warnings] = [[], []];
  const listening = new AbortController();
  scene.addEventListener('effect-error', ({ message }) => errors.push(message), listening);
  scene.addEventListener('effect-warning', ({ message }) => warnings.push(message), listening);
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  const blob = await snapshot(`${ROOM}<shader-lab ${written.join(' ')}>${MESHES}</shader-lab>`);
  listening.abort();

  const figure = document.body.appendChild(document.createElement('figure'));
  const image = figure.appendChild(Object.assign(new Image(), { src: URL.createObjectURL(blob) }));
  const caption = figure.appendChild(document.createElement('figcaption'));
  caption.textContent = path
    .replace(/\.shader$/i, '')
    .split('/')
    .slice(-2)
    .join('/')
    .slice(-50);
  figure.classList.toggle('failed', errors.length > 0);
  await image.decode();
  return { errors, warnings, isSeen: (await bytesOf(blob)) !== empty };
};

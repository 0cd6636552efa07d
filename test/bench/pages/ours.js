import { enter, ROUTES } from './changes.js';
import { watchTextures } from './texture-memory.js';
import { bob, everyFrame, eyeAt, grid, GRID_DISTANCE, MIXED_SHAPES, range, scrollAway, WALL } from './work.js';

export { requests } from './requests.js';

addEventListener('effect-error', ({ message }) => reportError(new Error(message)));

const sceneTag = (content, attributes = '', className = 'full') =>
  `<effect-scene class="${className}" min-render-scale="1" ${attributes}>${content}</effect-scene>`;

const cameraAt = (distance) => `camera-position="0 0 ${distance}" camera-target="0 0 0"`;

const warnings = [];
addEventListener('effect-warning', ({ message }) => warnings.push(message));

/** Fails on markup that isn't understood, since leaving it out is fast. */
async function settle(...scenes) {
  await Promise.all(scenes.map((scene) => scene.settled()));
  const [warning] = warnings.splice(0);
  const unknown = document.querySelector(':not(:defined)');
  if (unknown) throw new Error(`<${unknown.localName}> is not defined.`);
  if (warning) throw new Error(warning);
}

async function show(markup) {
  await customElements.whenDefined('effect-scene');
  document.body.innerHTML = markup;
  const scenes = [...document.querySelectorAll('effect-scene')];
  // The governor would switch shadows off after slow frames, and what is timed would depend on what was timed before.
  for (const { scene } of scenes) scene.plugins.add({ lowerQuality: () => true, raiseQuality: () => true });
  await settle(...scenes);
  return scenes[0];
}

const sway = (scene, distance) => everyFrame((seconds) => (scene.cameraPosition = eyeAt(seconds, distance)));

const placed = ({ position, size }) => `position="${position.join(' ')}" size="${size}"`;

const shapeTags = (places, shapes = ['box']) =>
  places
    .map(
      (place, at) =>
        `<rim-hover shape="${shapes[at % shapes.length]}" ${placed(place)} color="${place.color}"></rim-hover>`,
    )
    .join('');

export async function scenes({ model, count }) {
  await show(sceneTag(`<effect-mesh src="${model}"></effect-mesh>`, 'auto-rotate', 'tile').repeat(count));
}

export async function shapes({ count, mixed, moved, by }) {
  const places = grid(count);
  const scene = await show(sceneTag(shapeTags(places, mixed && MIXED_SHAPES), cameraAt(GRID_DISTANCE)));
  const elements = [...scene.children];
  const move = {
    property: (index, x, y, z) => (elements[index].position = [x, y, z]),
    attribute: (index, x, y, z) => elements[index].setAttribute('position', `${x} ${y} ${z}`),
  }[by];
  sway(scene, GRID_DISTANCE);
  if (moved) everyFrame((seconds) => bob(places, moved, seconds, move));
}

export async function crowd({ model, count, apart }) {
  const wall = `<effect-mesh shape="box" position="${WALL.position.join(' ')}" scale="${WALL.scale.join(' ')}"></effect-mesh>`;
  const xray = (content) => `<xray-view occlusion-color="orange">${content}</xray-view>`;
  // Each has a speed of its own, so that no two share a pose.
  const characters = grid(count).map(
    (place, at) =>
      `<rim-hover active src="${model}" ${placed(place)} animation animation-speed="${1 + at / 100}"></rim-hover>`,
  );
  const content = apart ? characters.map(xray).join('') : xray(characters.join(''));
  sway(await show(sceneTag(wall + content, cameraAt(GRID_DISTANCE))), GRID_DISTANCE);
}

/** Any markup, under a camera that moves. */
export async function markup({ content, distance = 2.5 }) {
  sway(await show(sceneTag(content, cameraAt(distance))), distance);
}

/** A turning model, to which things are added. See changes.js. */
export async function staged({ model, animated }) {
  const content = `<effect-mesh src="${model}" size="1" ${animated ? 'animation' : ''}></effect-mesh>`;
  const scene = await show(sceneTag(content, 'auto-rotate'));
  const mesh = scene.firstElementChild;
  let leave;
  return {
    enter(state, route) {
      leave = enter(scene, mesh, state, ROUTES[route]);
      return settle(scene);
    },
    set(tag, name, text, route) {
      ROUTES[route].set(document.querySelector(tag), name, text);
      return settle(scene);
    },
    /** Gives an element's shader new text through an editor. */
    async edit(tag, text) {
      const target = document.querySelector(tag);
      let source = target.querySelector('effect-source');
      source ??= target.appendChild(Object.assign(document.createElement('effect-source'), { editable: true }));
      while (!source.shadowRoot?.querySelector('.cm-content')) await new Promise((resume) => setTimeout(resume));
      const { effect } = target.node;
      source.editedText = text;
      while (target.node.effect === effect) await new Promise((resume) => setTimeout(resume));
      return settle(scene);
    },
    /** Adds a parts list, unless there is one, and resolves when it has an element that `wanted` selects. */
    async listParts(wanted) {
      if (!leave) {
        const list = Object.assign(document.createElement('effect-parts'), { target: mesh });
        list.style.cssText = 'position: fixed; inset: 0 auto 0 0; width: 300px';
        document.body.append(list);
        leave = () => list.remove();
      }
      const { body } = document;
      while (!body.lastChild.shadowRoot?.querySelector(wanted)) await new Promise((resume) => setTimeout(resume));
    },
    leave() {
      leave?.();
      leave = undefined;
      return scene.settled();
    },
  };
}

export async function textures({ model, side }) {
  const megabytes = watchTextures(side);
  await staged({ model });
  return { megabytes };
}

/** The outermost turns, so that every level has to follow. */
export async function nested({ depth }) {
  const level = '<rim-hover active shape="box" size="0.1" position="0.05 0 0" rotation="0 0 7">';
  const scene = await show(sceneTag(level.repeat(depth) + '</rim-hover>'.repeat(depth), cameraAt(GRID_DISTANCE)));
  everyFrame((seconds) => (scene.firstElementChild.rotation = [0, 0, seconds * 30]));
}

export async function hover({ model }) {
  const scene = await show(sceneTag(`<rim-hover src="${model}" size="1"></rim-hover>`, cameraAt(2.5)));
  let entered = false;
  scene.addEventListener('effect-enter', () => (entered = true));
  return { settle: () => scene.settled(), wasHit: () => entered };
}

export async function rest({ model, moving }) {
  const attributes = `camera-controls ${moving ? 'auto-rotate' : ''}`;
  await show(sceneTag(`<rim-hover src="${model}" ${moving ? 'animation' : ''}></rim-hover>`, attributes));
  if (moving) scrollAway();
}

export async function loading({ model, small }) {
  const scene = await show(sceneTag(`<effect-mesh src="${small}" size="1"></effect-mesh>`, cameraAt(2.5)));
  return { load: () => (scene.innerHTML = `<effect-mesh src="${model}" size="1"></effect-mesh>`) };
}

export async function calls({ count }) {
  const places = grid(count);
  const text = shapeTags(places);
  const scene = await show(sceneTag(text, cameraAt(GRID_DISTANCE)));
  const settling = (change) => () => (change(), scene.settled());
  const create = (set) =>
    settling(() => {
      const make = (at) => {
        const element = document.createElement('rim-hover');
        for (const [name, value] of Object.entries({ shape: 'box', ...places[at] })) set(element, name, value);
        return element;
      };
      scene.replaceChildren(...range(count, make));
    });
  let shift = 0;
  const recolor = (set) =>
    settling(() => {
      shift++;
      [...scene.children].forEach((element, at) => set(element, 'color', places[(at + shift) % count].color));
    });
  const byProperty = (element, name, value) => (element[name] = value);
  const byAttribute = (element, name, value) => element.setAttribute(name, value);
  return {
    createByMarkup: settling(() => (scene.innerHTML = text)),
    createByAttribute: create(byAttribute),
    createByProperty: create(byProperty),
    changeByAttribute: recolor(byAttribute),
    changeByProperty: recolor(byProperty),
    insertOne: settling(() => scene.prepend(scene.lastElementChild)),
    pick: () => scene.pick(innerWidth / 2, innerHeight / 2),
    toBlob: () => scene.toBlob(),
    settled: () => scene.settled(),
  };
}

// These functions run in the site's page.

/** Goes to another page as a link would. Its scenes are small and still, and hidden until their turn. */
export async function visit(path) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    effect-scene { width: 128px !important; height: 96px !important; min-height: 0 !important }
    effect-controls { width: 400px !important; max-width: none !important }
    effect-scene:not(.in-turn) { display: none !important }`);
  document.adoptedStyleSheets = [sheet];
  const title = document.querySelector('h1');
  const link = document.body.appendChild(Object.assign(document.createElement('a'), { href: path }));
  link.click();
  link.remove();
  while (title.isConnected) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  for (const scene of document.querySelectorAll('effect-scene')) scene.time ??= 1.3;
}

/** Counts the controls that change the picture, and names those that don't, with or without a reason on show. */
export async function moveControls() {
  const fire = (target, type) => target.dispatchEvent(new Event(type, { bubbles: true }));

  /** Each of these puts the control somewhere else. */
  function movesOf(row) {
    const slider = row.querySelector('.lil-slider');
    const field = row.querySelector('select, input');
    const slide = (share) => () => {
      const { left, width } = slider.getBoundingClientRect();
      slider.dispatchEvent(new MouseEvent('mousedown', { clientX: left + width * share }));
      dispatchEvent(new MouseEvent('mouseup'));
    };
    const enter = (properties, type) => () => fire(Object.assign(field, properties), type);
    if (slider) return [0.3, 0.8, 0.55, 0, 1].map(slide);
    if (field.options) return [...field.options].map((_, selectedIndex) => enter({ selectedIndex }, 'change'));
    if (field.type === 'color') return ['#ff0000', '#0000ff'].map((value) => enter({ value }, 'input'));
    return [() => field.click(), () => field.click()];
  }

  async function changesPicture(row, scene) {
    const pictures = new Set();
    for (const move of movesOf(row)) {
      move();
      pictures.add(new Uint8Array(await (await scene.toBlob()).arrayBuffer()).join());
      if (pictures.size > 1) return true;
    }
    return false;
  }

  /** Returns a function that puts back the attributes of all that is in a scene. */
  function remember(scene) {
    const before = [scene, ...scene.querySelectorAll('*')].map((element) => [
      element,
      new Map(element.getAttributeNames().map((name) => [name, element.getAttribute(name)])),
    ]);
    return ({ element, attribute }) => {
      const value = before.find(([other]) => other === element)[1].get(attribute);
      if (value === undefined) element.removeAttribute(attribute);
      else element.setAttribute(attribute, value);
    };
  }

  const outcome = { working: 0, dead: [], excused: [] };
  for (const panel of document.querySelectorAll('effect-controls')) {
    const scene = panel.closest('figure').querySelector('effect-scene');
    // Light and shadows are slow in software, so a control gets them only if it does nothing without.
    const { shading, shadows } = scene;
    const looks = [{ shading: 'unlit', shadows: 'none' }, { shading }, { shadows }];
    Object.assign(scene, looks[0]).classList.add('in-turn');
    scene.scrollIntoView({ behavior: 'instant' });
    await panel.updateComplete;
    await scene.settled();
    const restore = remember(scene);
    const changes = [];
    panel.addEventListener('effect-change', (change) => changes.push(change));
    for (const row of panel.shadowRoot.querySelectorAll('.lil-controller')) {
      const name = row.querySelector('.lil-name').textContent.trim();
      let works = false;
      for (const look of looks) {
        Object.assign(scene, look);
        // The panel follows in a microtask.
        await new Promise((resolve) => setTimeout(resolve));
        works = !row.matches('.idle') && (await changesPicture(row, scene));
        changes.splice(0).forEach(restore);
        if (works) break;
      }
      if (works) outcome.working++;
      else outcome[row.matches('.idle') ? 'excused' : 'dead'].push(name);
    }
    scene.classList.remove('in-turn');
  }
  return outcome;
}

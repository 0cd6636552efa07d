/**
 * Runs in the page. Counts the controls that change the picture, and names those that don't, with or without a reason
 * on show. The element of the tag `tuned` gets a panel first, as it does on the site.
 */
export async function moveControls(tuned) {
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

  async function lookAt(scene) {
    const picture = new Uint8Array(await (await scene.toBlob()).arrayBuffer());
    // A cut's grips lie over the picture.
    return `${picture} ${scene.shadowRoot.querySelectorAll('[part~=handle]').length}`;
  }

  async function changesPicture(row, scene, before) {
    for (const move of movesOf(row)) {
      move();
      if ((await lookAt(scene)) !== before) return true;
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

  if (tuned) {
    const target = document.querySelector(tuned);
    document.body.append(Object.assign(document.createElement('effect-controls'), { target }));
  }
  const outcome = { working: 0, dead: [], excused: [] };
  for (const panel of document.querySelectorAll('effect-controls')) {
    const scene = document.querySelector('effect-scene');
    scene.setAttribute('shadows', 'none');
    await panel.updateComplete;
    await scene.settled();
    // Off screen, it draws only the pictures that are asked for.
    scene.style.translate = '-200vw';
    const before = await lookAt(scene);
    const restore = remember(scene);
    const changes = [];
    panel.addEventListener('effect-change', (change) => changes.push(change));
    for (const row of panel.shadowRoot.querySelectorAll('.lil-controller')) {
      const name = row.querySelector('.lil-name').textContent.trim();
      if (row.matches('.idle')) outcome.excused.push(name);
      else if (await changesPicture(row, scene, before)) outcome.working++;
      else outcome.dead.push(name);
      if (/until you reset/.test(row.textContent)) row.querySelector('.reset').click();
      changes.splice(0).forEach(restore);
      // The panel follows in a microtask.
      await new Promise((resolve) => setTimeout(resolve));
    }
    if ((await lookAt(scene)) !== before) throw new Error('The picture has not come back, so a change proves nothing.');
  }
  return outcome;
}

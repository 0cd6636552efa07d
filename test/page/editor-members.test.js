// What an editor, such as the playground, asks of the elements.
import { expect } from '@open-wc/testing';
import { mount } from '../helpers.js';
import { Gltf } from '../load/files.js';

describe('an element in an editor', () => {
  it('tells of a mistake once, and again after resetWarnings()', async () => {
    const scene = await mount('<effect-mesh shape="box"></effect-mesh>');
    const heard = [];
    scene.addEventListener('effect-warning', ({ target, message }) => heard.push([target.localName, message]));
    const mesh = scene.firstChild;
    for (const size of ['big', '1', 'big']) mesh.setAttribute('size', size);
    await scene.settled();
    expect(heard).to.eql([['effect-mesh', 'size="big" is not a number. It is ignored.']]);
    mesh.resetWarnings();
    for (const size of ['1', 'big']) mesh.setAttribute('size', size);
    await scene.settled();
    expect(heard).to.have.length(2);
  });

  it('lists the files that its model has read, and not those that are missing', async () => {
    const file = new Gltf();
    file.square({ material: { pbrMetallicRoughness: { baseColorTexture: file.texture('absent.png') } } });
    const [model, data] = [file.text('data/a%20b.bin'), file.bin].map((part) => URL.createObjectURL(new Blob([part])));
    const hash = new URLSearchParams({ name: 'a.gltf', files: JSON.stringify({ 'a b.bin': data }) });
    const scene = await mount(`<effect-mesh src="${model}#${hash}"></effect-mesh>`);
    expect([...scene.firstChild.modelFiles]).to.eql([['data/a%20b.bin', data]]);
  });
});

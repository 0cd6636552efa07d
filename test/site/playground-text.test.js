// The playground's work on text: links, sanitising, and edits that keep the author's formatting.
import { EditorState } from '@codemirror/state';
import { expect } from '@open-wc/testing';
import { zlibSync } from 'fflate';
import { actionsFor, add } from '../../docs/playground/markup/arrange.ts';
import { catalogue } from '../../docs/playground/markup/catalogue.ts';
import { setAttributes, setText } from '../../docs/playground/markup/edits.ts';
import { sanitiseText } from '../../docs/playground/markup/link-text.ts';
import { MAX_LINK_BYTES, playgroundHash, readHash } from '../../docs/playground/markup/link.ts';
import { readOutline } from '../../docs/playground/markup/outline.ts';
import { toggleParts } from '../../docs/playground/markup/part-lists.ts';
import { splitSelectors } from '../../src/model/names.ts';

before(async () => {
  for (const tagName of 'effect-scene effect-mesh rim-hover xray-view shader-effect effect-hotspot effect-animate'.split(
    ' ',
  )) {
    const [{ attributeTypes }] = Object.values(await import(/* @vite-ignore */ `/elements/${tagName}.ts`));
    const attributes = [...attributeTypes.values()].map((type) => ({ ...type, name: type.attribute }));
    catalogue.set(tagName, { tagName, attributes });
  }
});

let seed = 7;
const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
const pick = (list) => list[random(list.length)];
const AWKWARD = ['a', 'é', '🦊', ' ', ',', '"', "'", '<', '>', '&', '&amp;', '\\', '=', '/'];
const randomText = () => Array.from({ length: 1 + random(12) }, () => pick(AWKWARD)).join('');
const failure = (hash) =>
  readHash(hash).then(
    () => 'no error',
    ({ message }) => message,
  );

describe('a playground link', () => {
  it('gives back any text', async () => {
    for (let round = 0; round < 100; round++) {
      const text = randomText();
      expect(playgroundHash(text)).to.match(/^#v1\.[\w-]+$/);
      expect(await readHash(playgroundHash(text))).to.equal(text);
    }
  });

  it('survives mail and the end of a sentence, and is not an anchor', async () => {
    const hash = playgroundHash('<effect-scene></effect-scene>');
    expect(await readHash(`${hash.slice(0, 12)}%0A${hash.slice(12)}).`)).to.equal('<effect-scene></effect-scene>');
    expect(await readHash('#VPContent')).to.equal(undefined);
  });

  it('says when it is from another version, damaged or too large', async () => {
    const hash = playgroundHash('<effect-scene alt="Some words"></effect-scene>');
    expect(await failure(hash.replace('v1', 'v2'))).to.include('version 2');
    for (let length = 3; length < hash.length; length++)
      expect(await failure(hash.slice(0, length))).to.include('damaged');
    expect(await failure(`${hash.slice(0, 20)}${hash[20] === 'A' ? 'B' : 'A'}${hash.slice(21)}`)).to.include('damaged');
    expect(await failure(`#v1.${btoa(String.fromCharCode(...zlibSync(new Uint8Array(2e7))))}`)).to.include(
      'at most 500 kB',
    );
    expect(() => playgroundHash(' '.repeat(MAX_LINK_BYTES + 1))).to.throw('at most 500 kB');
  });
});

describe("a link's markup", () => {
  it('keeps every character of a harmless scene', () => {
    const markup = `<!-- A note -->
<effect-scene camera-controls   alt='A "robot"'>
  <shader-effect parts="rig:Head, a\\, b" ink-color="teal"
                 src="data:model/stl,solid">
    <script type="x-shader">void color(inout Surface s) { for (int i=0;i<3;i++) s.color *= 0.5; }</script>
    <effect-hotspot anchor="rig:Head"><a href="/more" style="color: red"><b>Head</b></a></effect-hotspot>
  </shader-effect>
</effect-scene>
<table><tr id="row"><th scope="row">Head</th><td colspan="2">1</td></tr></table>
`;
    expect(sanitiseText(markup)).to.eql({ text: markup, removed: [] });
  });

  it('keeps its mistakes', () => {
    const markup = `<effect-scene>\n\t<rim-hover rim-colour=red shape="box>\n<effect-mesh src="a.glb"/></effect-scene><td><p title='`;
    expect(sanitiseText(markup)).to.eql({ text: markup, removed: [] });
  });

  for (const [markup, left] of [
    ['<script>ran()</script><script type="module">ran()</script>', ''],
    ['<script type="x-shader">a</script><script>ran()</script>', '<script type="x-shader">a</script>'],
    ['<script>ran()</script><script type="x-shader">a</script>', '<script type="x-shader">a</script>'],
    ['<script type="x-shader" src="ran.js" onload="ran()"></script>', '<script type="x-shader"></script>'],
    ['<script type="x-shader"><!--<script></script>ran()</script>', ''],
    ['<img src="x" onerror="ran()">', '<img src="x">'],
    ['<a href=" java&#9;script:ran()" target="_top">a</a>', '<a>a</a>'],
    [
      '<effect-mesh src="javascript:ran()" onclick="ran()" data-on="ran()"></effect-mesh>',
      '<effect-mesh></effect-mesh>',
    ],
    [
      '<shader-effect onfocusin="ran()" autofocus popover amount="1"></shader-effect>',
      '<shader-effect amount="1"></shader-effect>',
    ],
    ['<iframe srcdoc="ran()"></iframe><svg onload="ran()"></svg><base href="/x"><meta http-equiv="refresh"><link>', ''],
    ['<body onload="ran()">a', 'a'],
    ['<td onclick="ran()">a', 'a'],
    ['a<img src="x" onerror="ran()" ', 'a'],
    ['<p title="a"/ONCLICK\n=ran()>a', '<p title="a">a</p>'],
    ['<a href="javascript&colon;ran()">a</a>', '<a>a</a>'],
    ['<frameset><a href="javascript:ran()">a</a>', '<a>a</a>'],
    ['<p v-html="ran()" @click="ran()">a</p>', '<p>a</p>'],
  ]) {
    it(`loses what could run in ${markup}`, () => expect(sanitiseText(markup).text).to.equal(left));
  }
});

describe('an edit', () => {
  const apply = (text, plan, index) =>
    EditorState.create({ doc: text })
      .update({ changes: plan(text, readOutline(text).items[index]) })
      .newDoc.toString();
  const act = (action) => (text, item) => actionsFor(text, item)[action]();
  const SCENE = `<effect-scene>
  <!-- The wall -->
  <effect-mesh shape='box'
               color="red"></effect-mesh>
  <rim-hover rim-power="2" src="a.glb"></rim-hover>
</effect-scene>`;

  it('changes one attribute and keeps the formatting', () => {
    const set = (name, value) => apply(SCENE, (text, item) => setAttributes(text, item, { [name]: value }), 1);
    expect(set('shape', 'cone')).to.equal(SCENE.replace('box', 'cone'));
    expect(set('size', '2')).to.equal(SCENE.replace('"red"', '"red"\n               size="2"'));
    expect(set('color', null)).to.equal(SCENE.replace(/\s+color="red"/, ''));
  });

  it('keeps any names as text, and apart', () => {
    for (let round = 0; round < 200; round++) {
      const names = [`x${randomText()}`.trim(), `y${randomText()}`.trim()];
      const list = names.reduce((list, name) => toggleParts(list, [name.replaceAll(',', '\\,')], false), '');
      const text = apply(SCENE, (text, item) => setAttributes(text, item, { parts: list }), 2);
      const element = new DOMParser().parseFromString(text, 'text/html').querySelector('rim-hover');
      expect(splitSelectors(element.getAttribute('parts'))).to.eql(names);
    }
  });

  it('takes one part out of those that a wildcard covers, and puts it back', () => {
    expect(toggleParts('Gear*, Rod', ['Gear 1'], true)).to.equal('Gear*, Rod, !Gear 1');
    expect(toggleParts('Gear*, Rod, !Gear 1', ['Gear 1'], false)).to.equal('Gear*, Rod');
    expect(toggleParts('Gear*, !Gear 1', ['Gear*'], true)).to.equal(null);
    expect(toggleParts('!Rod', ['#2, #3'], true)).to.equal('!Rod, !#2, !#3');
  });

  it('keeps what is typed for a label as text, key by key', () => {
    for (let round = 0; round < 50; round++) {
      let text = '<effect-hotspot>\n  <effect-animate></effect-animate>\n</effect-hotspot>';
      let typed = '';
      for (const key of `x${randomText()}`) {
        text = apply(text, (_, item) => setText(item, (typed += key)), 0);
        expect(readOutline(text).items[0].textNodes.map(({ text }) => text)).to.eql([typed]);
      }
      expect(new DOMParser().parseFromString(text, 'text/html').body.textContent.trim()).to.equal(typed.trim());
    }
  });

  it('is taken back by its opposite', () => {
    const wrapped = apply(SCENE, (text, item) => add(text, 'shader-effect', item), 1);
    expect(readOutline(wrapped).items[2].parent.tag).to.equal('shader-effect');
    expect(apply(wrapped, act('remove'), 1)).to.equal(SCENE);
    expect(apply(apply(SCENE, act('up'), 2), act('down'), 1)).to.equal(SCENE);
    expect(apply(apply(SCENE, act('in'), 2), act('out'), 2)).to.equal(SCENE);
  });

  it('leaves the mesh of an effect that it removes', () => {
    const mesh = '<effect-mesh src="a.glb"></effect-mesh>';
    expect(apply(SCENE, act('remove'), 2)).to.equal(SCENE.replace(/<rim-hover.*/, mesh));
  });

  it('swaps nested effects', () => {
    const nested = (outer, inner) =>
      `<effect-scene><${outer}><${inner}><effect-mesh></effect-mesh></${inner}></${outer}></effect-scene>`;
    expect(apply(nested('xray-view', 'rim-hover'), act('up'), 2)).to.equal(nested('rim-hover', 'xray-view'));
  });

  it('leaves well-formed text with its model in it, after any run of steps', () => {
    let text = SCENE;
    for (let step = 0; step < 300; step++) {
      const { items } = readOutline(text);
      const item = pick(items);
      const { remove, ...moves } = actionsFor(text, item);
      const isMesh = item.tag === 'effect-mesh';
      const tag = pick([...catalogue.keys()].slice(1));
      const plan = pick([() => add(text, tag, item), ...Object.values(moves), ...(remove && !isMesh ? [remove] : [])]);
      text = apply(text, plan, item.index);
      expect(
        readOutline(text).items.every(({ location }) => location.endTag),
        text,
      ).to.equal(true);
      expect(text).to.include('src="a.glb"');
    }
  });
});

// Unity shaders, dropped with their includes and textures.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../../package/support.mjs';
import { BLUE, plain } from './models.mjs';
import { BOX, firstVisit, host, pictureOf, playground, unpack } from './page.mjs';

/** Red by a slider, green by an include's include, and blue by a texture. */
const SHADER = `\ufeffShader "Tests/Mix" {
  Properties {
    _Amount ("Amount", Range(0, 1)) = 1
    _MainTex ("Texture", 2D) = "white" {}
    _NoiseTex ("Noise", 2D) = "black" {}
  }
  SubShader { Pass {
    CGPROGRAM
    #pragma vertex vert_img
    #pragma fragment frag
    #include "UnityCG.cginc"
    #include "Assets/Lib/Green.cginc"
    sampler2D _NoiseTex;
    float _Amount; // Not the end: </script>
    fixed4 frag(v2f_img i) : SV_Target {
      float green = 0;
      for (int n = 0; n<COUNT; n++) green += 0.1;
      return fixed4(_Amount, green, tex2D(_NoiseTex, i.uv).b, 1);
    }
    ENDCG
  } }
}`.replaceAll('\n', '\r\n');
const FILES = {
  'Mix.shader': SHADER,
  'Green.cginc': '#include "count.hlsl"\n',
  'Count.hlsl': '#define COUNT 4\n',
  'cloud_noise.png': BLUE,
};
const MIXED = [255, 102, 255, 255];
const middleOf = async (scene) => (await pictureOf(await scene())).middle;

async function dropEach({ page, scene, drop, dismiss }, folder, names) {
  for (const name of names) {
    await dismiss();
    await drop(join(folder, name));
    await page.waitForFunction(() => notices.some((notice) => !notice.endsWith('…')));
    await scene();
  }
}

test('a shader, its includes, its texture and a model come together in any order', async () => {
  const files = { ...FILES, 'plate.glb': plain([0, 0, 0]) };
  const names = Object.keys(files);
  for (const order of ['01234', '43210', '31402', '24031']) {
    const visit = await playground();
    await dropEach(
      visit,
      scratch(files),
      [...order].map((at) => names[at]),
    );
    assert.deepEqual([await middleOf(visit.scene), await visit.problems()], [MIXED, ''], order);
    assert.match(await visit.text(), /<effect-mesh src="plate.glb" size="1"><\/effect-mesh>\s*<\/shader-lab>/, order);
  }
  const { scene, drop, tells, press, text } = await playground();
  await drop(scratch(files));
  await tells('Set _NoiseTex to cloud_noise.png');
  assert.deepEqual(await middleOf(scene), MIXED);
  await press('Undo');
  assert.equal(await text(), BOX);
});

test('a shader shows on the sample with its sliders, and can be edited, shared and downloaded', async (t) => {
  const folder = scratch({ ...FILES, 'Mix.shader.meta': 'guid: 1' });
  const { page, scene, drop, tells, text, copy, save, writes } = await playground();
  await drop(folder);
  await tells('Opened Mix.shader, Green.cginc and Count.hlsl');
  assert.deepEqual(await middleOf(scene), MIXED);
  await page.locator('.pg-attributes effect-controls >>> [data-attribute$=amount] input').fill('0.2');
  await writes('amount="0.2"');
  await page.$eval('.cm-content', (content) => {
    const { view } = content.cmTile ?? content.cmView;
    const from = view.state.doc.toString().indexOf('COUNT 4') + 6;
    view.dispatch({ changes: { from, to: from + 1, insert: '8' } });
  });
  await (await scene()).frame.waitForFunction(() => document.body.textContent.includes('COUNT 8'));
  const edited = [51, 204, 255, 255];
  assert.deepEqual(await middleOf(scene), edited);

  // A new version of the shader keeps the slider, and the include that was edited.
  await drop(join(folder, 'Mix.shader'));
  await tells('Opened Mix.shader');
  assert.deepEqual(await middleOf(scene), edited);

  const link = await copy('Share link', 'send cloud_noise.png');
  const published = await host(t, { folder: unpack(await save('Download')), width: 320, height: 240 });
  assert.deepEqual((await pictureOf(published)).middle, edited);
  const reader = await firstVisit(t, new URL(link).hash);
  assert.equal(await reader.text(), await text());
  await reader.shows('.pg-problems', 'Drop cloud_noise.png here');
  await reader.drop(join(folder, 'cloud_noise.png'));
  await reader.tells('Added');
  assert.deepEqual(await middleOf(reader.scene), edited);
});

test('a missing include is named, an image of unclear use is asked about, and a file that is no shader is refused', async () => {
  const folder = scratch({ ...FILES, 'IMG_7.png': BLUE, 'notes.shader': 'Nothing here' });
  const visit = await playground();
  const { scene, press, shows, tells, drop, text } = visit;
  await drop(join(folder, 'notes.shader'));
  await tells('is not a Unity shader');
  assert.equal(await text(), BOX);
  await dropEach(visit, folder, ['Mix.shader']);
  await shows('.pg-problems', 'Green.cginc');
  await dropEach(visit, folder, ['Green.cginc', 'Count.hlsl', 'IMG_7.png']);
  await tells('Which texture is IMG_7.png?');
  await press('_NoiseTex');
  assert.deepEqual(await middleOf(scene), MIXED);
});

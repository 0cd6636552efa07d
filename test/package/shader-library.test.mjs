import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, moduleScript } from './scenes.mjs';
import { assertCentre, dist, open, site } from './support.mjs';

const PAGE = `<effect-scene time="0" width="60" shadows="none"><shader-lab shape="box"><script type="x-shader">
  Shader "A" { SubShader { Pass { HLSLPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
    float4 vert(float3 position : POSITION) : SV_POSITION { return TransformObjectToHClip(position); }
    float4 frag() : SV_Target { return float4(0, 1, 0, 1); }
  ENDHLSL } } }
</script></shader-lab></effect-scene>`;

test("a shader says so when URP's library can't be fetched, and draws once it can", async (t) => {
  const files = { '/index.html': html(''), '/urp.html': html(moduleScript(), PAGE) };
  const server = await site(t, { mounts: { '/dist/': dist }, files });
  const page = await open(t, server.url);
  let isBlocked = true;
  await page.setRequestInterception(true);
  page.on('request', (request) =>
    isBlocked && /scriptable/.test(request.url()) ? request.abort() : request.continue(),
  );
  await page.evaluateOnNewDocument(() =>
    addEventListener('effect-error', ({ message }) => (window.said = message), true),
  );
  await page.goto(new URL('/urp.html', server.url).href);
  await page.waitForFunction(() => window.said);
  assert.match(await page.evaluate(() => window.said), /Core\.hlsl" could not be fetched/);
  isBlocked = false;
  await page.waitForFunction(() => !document.querySelector('shader-lab').failures.size);
  await assertCentre(page, 'effect-scene', [0, 255, 0]);
});

<script setup>
import { withBase } from 'vitepress';
import { computed, onBeforeUnmount, onMounted, shallowRef } from 'vue';
import { SavedEdits } from './saved-edits.js';

const props = defineProps({ markup: String, script: String, hash: String, tune: String });

// Snippets are written for a page of their own, beside `models/`.
const running = computed(() =>
  props.markup
    .replace(/="models\//g, `="${withBase('/models/')}`)
    .replace(/<style>(.*?)<\/style>/gs, '<style>@scope {$1}</style>'),
);

const stage = shallowRef();
const tuned = shallowRef();
/** A script that comes as `v-html` would not run, and the site has no import map for the package's name. */
function runScript() {
  const textContent = props.script.replaceAll("'effect-scene'", `'${withBase('/dist/effect-scene.js')}'`);
  stage.value.append(Object.assign(document.createElement('script'), { type: 'module', textContent }));
}

let edits;
const save = () => edits.save();
onMounted(() => {
  if (props.tune) tuned.value = stage.value.querySelector(props.tune).id ||= 'tuned';
  if (props.script) runScript();
  edits = new SavedEdits(stage.value, location.pathname + props.hash);
  void edits.restore();
  addEventListener('pagehide', save);
});
onBeforeUnmount(() => {
  save();
  removeEventListener('pagehide', save);
});

const changedHash = shallowRef();
let source;
async function follow(event) {
  const code = event.currentTarget.querySelector(':scope > .language-html code');
  source ??= import('./example-source.js').then(({ ExampleSource }) => new ExampleSource(stage.value, code));
  changedHash.value = (await source).follow(event);
}
</script>

<template>
  <figure class="example" @effect-change="follow" @effect-edit="follow">
    <div ref="stage" class="example-stage" v-html="running"></div>
    <effect-controls v-if="tuned" :for="tuned"></effect-controls>
    <slot />
    <!-- The playground runs no scripts. -->
    <a v-if="!script" class="example-edit" :href="withBase('/playground.html') + (changedHash ?? hash)"
      >Edit in the playground</a
    >
  </figure>
</template>

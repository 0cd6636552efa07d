<script setup>
import { withBase } from 'vitepress';
import { computed, onMounted, shallowRef } from 'vue';

const props = defineProps({ markup: String, hash: String, tune: String });

// Snippets are written for a page of their own, beside `models/`.
const running = computed(() =>
  props.markup
    .replace(/="models\//g, `="${withBase('/models/')}`)
    .replace(/<style>(.*?)<\/style>/gs, '<style>@scope {$1}</style>'),
);

const stage = shallowRef();
const tuned = shallowRef();
onMounted(() => {
  if (props.tune) tuned.value = stage.value.querySelector(props.tune).id ||= 'tuned';
});
</script>

<template>
  <figure class="example">
    <div ref="stage" class="example-stage" v-html="running"></div>
    <effect-controls v-if="tuned" :for="tuned"></effect-controls>
    <slot />
    <a class="example-edit" :href="withBase('/playground.html') + hash">Edit in the playground</a>
  </figure>
</template>

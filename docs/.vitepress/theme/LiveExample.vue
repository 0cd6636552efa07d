<script setup>
import { withBase } from 'vitepress';
import { computed, onMounted, shallowRef } from 'vue';

const props = defineProps({ markup: String, hash: String, tune: String });

// Snippets are written for a page of their own, beside `models/`.
const running = computed(() =>
  props.markup
    .replace(/="(?:\.{0,2}\/)?(?:models\/)?(\w+\.glb")/g, (_, file) => `="${withBase('/models/')}${file}`)
    .replace(/<style>(.*?)<\/style>/gs, '<style>@scope {$1}</style>'),
);

const stage = shallowRef();
const tuned = shallowRef();
onMounted(() => (tuned.value = props.tune && stage.value.querySelector(props.tune)));
</script>

<template>
  <figure class="example">
    <div ref="stage" class="example-stage" v-html="running"></div>
    <effect-controls v-if="tuned" :element.prop="tuned"></effect-controls>
    <slot />
    <a class="example-edit" :href="withBase('/playground.html') + hash">Edit in the playground</a>
  </figure>
</template>

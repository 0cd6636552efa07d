<script setup>
import { withBase } from 'vitepress';

const { markup } = defineProps({ markup: String });

const running = markup
  // The site has loaded the package already.
  .replace(/<script[^>]* src=[^>]*><\/script>/g, '')
  // Snippets are written for a page beside `models/`, and their styles for a page of their own.
  .replace(/="\/?(models\/)/g, (_, folder) => `="${withBase(`/${folder}`)}`)
  .replace(/<style>(.*?)<\/style>/gs, '<style>@scope {$1}</style>');
</script>

<template>
  <figure class="example">
    <div class="example-stage" v-html="running"></div>
    <slot />
  </figure>
</template>

<script setup lang="ts">
const power = 2;
</script>

<template>
  <effect-scene camera-controls @effect-error="(event) => event.message.trim()">
    <rim-hover shape="box" position="0 1 0" :rim-power="power" class="lit" />
    <!-- @vue-expect-error: there is no such shape -->
    <rim-hover shape="blob" />
  </effect-scene>
</template>

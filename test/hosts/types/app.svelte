<script lang="ts">
  import type { SvelteHTMLElements } from 'svelte/elements';

  // @ts-expect-error: there is no such shape
  const wrong: SvelteHTMLElements['rim-hover'] = { shape: 'blob' };
</script>

<effect-scene camera-controls oneffect-error={(event) => event.message.trim()}>
  <rim-hover shape="box" position="0 1 0" rim-power={2} class="lit"></rim-hover>
</effect-scene>

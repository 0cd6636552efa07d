// WordPress's text filters rewrite `&&`, quotes and brackets even inside a script, so shaders travel percent-encoded.
for (const script of document.querySelectorAll('script[type="x-shader"][data-source]')) {
  script.text = decodeURIComponent(script.dataset.source);
}

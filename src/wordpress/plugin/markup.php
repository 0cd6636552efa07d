<?php
// Turns a scene's markup, which may be anyone's, into HTML that can run no script.

namespace EffectScene;

defined('ABSPATH') || exit;

/** The names of each element's attributes, by tag, from the package's manifest. */
function elements(): array {
  static $elements;
  return $elements ??= wp_json_file_decode(__DIR__ . '/attributes.json', ['associative' => true]);
}

/** What any post may hold, with our elements, and the inputs that a reader's choices need. */
function allowed_html(string $markup): array {
  $allow = fn($names) => array_fill_keys([...$names, 'id', 'class', 'style', 'title', 'hidden', 'slot'], true);
  $allowed = array_map(fn($names) => (is_array($names) ? $names : []) + ['slot' => true], wp_kses_allowed_html('post'));
  // There is no field to type in, and no `action` to send anything to.
  foreach (['form', 'input', 'optgroup', 'option', 'output', 'select'] as $tag) {
    $allowed[$tag] = $allow(['checked', 'disabled', 'for', 'label', 'multiple', 'name', 'required', 'selected', 'value']);
  }
  $allowed['input']['type'] = ['values' => ['checkbox', 'radio', 'reset']];

  // A shader's uniforms are attributes that no manifest can list. Left out are event handlers, and the
  // prefixes under which other libraries run what they find.
  preg_match_all('/\s(?!on[a-z]+\b|is\b|(?:data|v|x|ng|hx)-)([a-z_][\w-]*)(?=[\s=>])/', strtolower($markup), $words);
  foreach (elements() as $tag => $names) {
    $allowed[$tag] = $allow(in_array('shader', $names, true) ? [...$names, ...$words[1]] : $names);
  }
  return $allowed;
}

/** `$urls` has the address of each file that the markup names. */
function safe_html(string $markup, array $urls = []): string {
  // KSES would take a shader's `<` for a tag. Each is set aside, and comes back encoded: see shaders.js.
  $shaders = [];
  $key = wp_generate_uuid4();
  $markup = preg_replace_callback('~<(script|style)\b([^>]*)>(.*?)</\1\s*>~is', function ($found) use (&$shaders, $key) {
    if (!preg_match('/\stype="x-shader"/i', $found[2])) return '';
    $name = preg_match('/\sname="([^"]*)"/i', $found[2], $named) ? ' name="' . esc_attr($named[1]) . '"' : '';
    // A whole tag, so that it cannot stand inside an attribute of what KSES lets through.
    $slot = sprintf('<span id="%s-%d"></span>', $key, count($shaders));
    $shaders[$slot] = sprintf('<script type="x-shader"%s data-source="%s"></script>', $name, rawurlencode($found[3]));
    return $slot;
  }, $markup) ?? '';

  $markup = preg_replace_callback('/(\s(?!alt=|title=|label=)[\w-]+=|=)"([^"]*)"/', function ($found) use ($urls) {
    $url = $found[1] === '=' ? null : $urls[html_entity_decode($found[2])] ?? null;
    // KSES ends a tag at the first `>`, even within quotes.
    return $found[1] . '"' . ($url ? esc_url($url) : strtr($found[2], ['<' => '&lt;', '>' => '&gt;'])) . '"';
  }, $markup) ?? '';

  // KSES keeps comments, in which it would miss what a browser takes for their end.
  $markup = preg_replace('/<!--.*?(-->|$)/s', '', $markup) ?? '';
  $html = strtr(wp_kses($markup, allowed_html($markup)), $shaders);
  // An input that has lost its type would be a text field.
  $html = preg_replace('/<input\b(?![^>]*\stype=)[^>]*>/i', '', $html) ?? '';
  // Shortcodes are expanded after this, also in attributes.
  return strtr($html, ['[' => '&#91;']);
}

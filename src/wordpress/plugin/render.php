<?php
// What the block and the shortcode show.

namespace EffectScene;

defined('ABSPATH') || exit;

/** The newest version of the block's stored format that this code reads. */
const FORMAT = 1;

/** Feeds, mail and the REST API get the poster, since no script comes with them. */
function is_web_page(): bool {
  return did_action('template_redirect') && !is_feed();
}

/** `$poster` is a URL. It is shown until the first scene has loaded, and wherever that cannot be drawn. */
function scene_html(string $markup, array $urls, string $poster): string {
  $html = safe_html($markup, $urls);
  if (str_contains($html, '<script')) wp_enqueue_script('effect-scene-shaders');
  wp_enqueue_script('effect-scene');
  wp_enqueue_style('effect-scene');
  if (!$poster) return $html;
  return preg_replace_callback('/<effect-scene(\s[^>]*)?>/', function ($found) use ($poster) {
    $attributes = $found[1] ?? '';
    $alt = preg_match('/\salt="([^"]*)"/', $attributes, $described) ? $described[1] : '';
    $format = '<effect-scene%1$s poster="%2$s"><img slot="fallback" src="%2$s" alt="%3$s">';
    return sprintf($format, $attributes, esc_url($poster), esc_attr($alt));
  }, $html, 1);
}

/** `$saved` is the figure with the poster, which is all that a post has while the plugin is off. */
function render_block(array $block, string $saved): string {
  if (!is_web_page() || !$block['markup'] || ($block['version'] ?? FORMAT) > FORMAT) return $saved;
  $urls = [];
  foreach ($block['files'] as $file) {
    if (!is_string($file['name'] ?? null)) continue;
    $urls[rawurldecode($file['name'])] = wp_get_attachment_url((int) ($file['id'] ?? -1));
  }
  $poster = empty($block['posterId']) ? '' : (string) wp_get_attachment_url($block['posterId']);
  $html = scene_html(rawurldecode($block['markup']), $urls, $poster);
  return sprintf('<figure %s>%s</figure>', get_block_wrapper_attributes(), $html);
}

/** A file is given by its URL, or by its number in the media library. */
function file_url(string $file): string {
  return ctype_digit($file) ? (string) wp_get_attachment_url((int) $file) : $file;
}

/** `[effect_scene src="…" effects="rim-hover" rim-color="gold" camera-controls]` */
function render_shortcode($given): string {
  $values = [];
  // A flag comes as a value without a name.
  foreach ($given ?: [] as $name => $value) $values[is_int($name) ? strtolower($value) : $name] = is_int($name) ? '' : $value;
  foreach (array_intersect_key($values, array_flip(['src', 'poster', 'texture', 'normal-map', 'environment'])) as $name => $file) {
    $values[$name] = file_url($file);
  }
  $poster = $values['poster'] ?? '';
  $figure = '<figure class="wp-block-effect-scene-scene">%s</figure>';
  if (!is_web_page()) {
    $alt = esc_attr($values['alt'] ?? '');
    return $poster ? sprintf($figure, sprintf('<img src="%s" alt="%s">', esc_url($poster), $alt)) : $alt;
  }

  $elements = elements();
  $effects = wp_parse_list($values['effects'] ?? '');
  $unknown = array_diff($effects, array_keys($elements));
  unset($values['poster'], $values['effects']);
  // An attribute goes to the scene if that has it, or else to the mesh, or else to the first effect that does.
  $wrap = function (string $tag, string $inside) use (&$values, $elements) {
    $own = array_intersect_key($values, array_flip($elements[$tag]));
    $values = array_diff_key($values, $own);
    $pairs = array_map(fn($name, $value) => sprintf(' %s="%s"', $name, esc_attr($value)), array_keys($own), $own);
    return "<$tag" . implode($pairs) . ">$inside</$tag>";
  };
  $scene = $wrap('effect-scene', "\0");
  $markup = $wrap('effect-mesh', '');
  foreach (array_diff($effects, $unknown) as $tag) $markup = $wrap($tag, $markup);

  $html = scene_html(str_replace("\0", $markup, $scene), [], $poster);
  $unknown = [...$unknown, ...array_keys($values)];
  if ($unknown && current_user_can('edit_post', get_the_ID())) {
    $html .= '<figcaption>' . esc_html('This scene has no effect or attribute called: ' . implode(', ', $unknown)) . '</figcaption>';
  }
  return sprintf($figure, $html);
}

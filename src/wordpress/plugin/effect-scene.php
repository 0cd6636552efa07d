<?php
/**
 * Plugin Name: Effect Scene
 * Description: 3D models with shader effects, as a block and as a shortcode.
 * Version: %VERSION%
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: MIT
 * Update URI: false
 */

namespace EffectScene;

defined('ABSPATH') || exit;

const VERSION = '%VERSION%';

require __DIR__ . '/markup.php';
require __DIR__ . '/render.php';
require __DIR__ . '/uploads.php';

add_action('init', function () {
  $url = fn($path) => plugins_url($path, __FILE__);
  wp_register_script('effect-scene-shaders', $url('shaders.js'), [], VERSION, true);
  wp_register_script('effect-scene', $url('dist/effect-scene.classic.js'), [], VERSION, true);
  wp_register_style('effect-scene', $url('style.css'), [], VERSION);

  $packages = ['wp-api-fetch', 'wp-block-editor', 'wp-blocks', 'wp-components', 'wp-core-data', 'wp-data', 'wp-element', 'wp-notices'];
  wp_register_script('effect-scene-editor', $url('editor.js'), $packages, VERSION, true);
  wp_localize_script('effect-scene-editor', 'effectSceneSettings', ['folder' => $url('/'), 'version' => VERSION]);

  register_block_type(__DIR__, ['render_callback' => __NAMESPACE__ . '\render_block']);
  add_shortcode('effect_scene', __NAMESPACE__ . '\render_shortcode');
});

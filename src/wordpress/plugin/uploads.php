<?php
// Lets the media library take models and environments, if their content is what their name says.

namespace EffectScene;

defined('ABSPATH') || exit;

const TYPES = [
  'glb' => 'model/gltf-binary',
  'gltf' => 'model/gltf+json',
  'stl' => 'model/stl',
  'obj' => 'model/obj',
  'ply' => 'model/x-ply',
  '3mf' => 'model/3mf',
  // Not `image/`, or WordPress would try to make thumbnails of them.
  'hdr' => 'application/x-radiance',
  'ktx2' => 'application/x-ktx2',
];

/** Enough for any signature, and for the comments that come before an OBJ's first vertex. */
const HEAD_BYTES = 65536;

function has_format(string $path, string $extension): bool {
  $size = filesize($path);
  $head = (string) file_get_contents($path, false, null, 0, HEAD_BYTES);
  $text = preg_replace('/^(\xEF\xBB\xBF)?\s*/', '', $head);
  // A server that doesn't know the extension sends no type, and a browser then runs what starts like HTML.
  if (str_starts_with($text, '<')) return false;
  $uint32 = fn($at) => strlen($head) >= $at + 4 ? unpack('V', $head, $at)[1] : -1;
  switch ($extension) {
    case 'glb':
      return str_starts_with($head, 'glTF') && substr($head, 16, 4) === 'JSON' && $uint32(8) <= $size;
    case 'gltf':
      return str_starts_with($text, '{') && preg_match('/"asset"\s*:\s*\{/', file_get_contents($path));
    case 'stl':
      // A binary file has an 80-byte header, a count, and 50 bytes for each triangle.
      return ($uint32(80) > 0 && 84 + 50 * $uint32(80) <= $size) || preg_match('/^solid.*\s+facet\s/i', $text);
    case 'obj':
      return !str_contains($head, "\0") && preg_match('/^[ \t]*v\s+[-+.\d]/m', $text);
    case 'ply':
      return (bool) preg_match('/^ply\s.*\bformat\s/is', $text);
    case '3mf':
      // A zip lists its files at its end.
      $tail = file_get_contents($path, false, null, max(0, $size - HEAD_BYTES));
      return str_starts_with($head, "PK\x03\x04") && preg_match('~3D/[^\0]*\.model~i', $head . $tail);
    case 'hdr':
      return str_starts_with($head, '#?') && str_contains($head, 'FORMAT=32-bit_rle');
    default:
      return str_starts_with($head, "\xABKTX 20\xBB");
  }
}

function extension_of(string $name): string {
  return strtolower(pathinfo($name, PATHINFO_EXTENSION));
}

add_filter('upload_mimes', fn($types) => $types + TYPES);

// PHP's own detection knows few of these formats, so WordPress would refuse good files and take any binary one.
add_filter('wp_check_filetype_and_ext', function ($found, $path, $name, $allowed) {
  $extension = extension_of($name);
  if (!isset(TYPES[$extension]) || !is_file($path)) return $found;
  $type = wp_check_filetype($name, $allowed);
  return ($type['ext'] && has_format($path, $extension) ? $type : ['ext' => false, 'type' => false]) + $found;
}, 10, 4);

// WordPress's own message would blame the file's type.
foreach (['wp_handle_upload_prefilter', 'wp_handle_sideload_prefilter'] as $hook) {
  add_filter($hook, function ($file) {
    $extension = extension_of($file['name']);
    if (empty($file['error']) && isset(TYPES[$extension]) && !has_format($file['tmp_name'], $extension)) {
      $file['error'] = sprintf('This is not a whole %s file. Export or download it again.', strtoupper($extension));
    }
    return $file;
  });
}

add_filter('post_mime_types', fn($types) => $types + [
  'model' => ['3D models', 'Manage 3D models', _n_noop('3D model <span class="count">(%s)</span>', '3D models <span class="count">(%s)</span>')],
]);

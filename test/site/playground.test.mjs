// The playground's tests share one browser.
import './playground/links.mjs';
import './playground/work.mjs';
import './playground/tabs.mjs';
import './playground/files.mjs';
import './playground/drops.mjs';
import './playground/downloads.mjs';
import './playground/exports.mjs';
import './playground/cad.mjs';
import './playground/shaders.mjs';
import './playground/editing.mjs';
import './playground/styles.mjs';
import './playground/steps.mjs';
import './playground/guide.mjs';
import './playground/assembly.mjs';
import './playground/choices.mjs';

// The playground's tests share one browser.
import './playground/links.mjs';
import './playground/work.mjs';
import './playground/files.mjs';
import './playground/editing.mjs';
import './playground/styles.mjs';
import './playground/guide.mjs';

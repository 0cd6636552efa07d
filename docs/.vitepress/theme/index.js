import DefaultTheme from 'vitepress/theme';
import LiveExample from './LiveExample.vue';
import './site.css';
import './example.css';
import './front.css';

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    app.component('LiveExample', LiveExample);
  },
};

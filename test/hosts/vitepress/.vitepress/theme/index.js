import 'effect-scene';

export { default } from 'vitepress/theme';

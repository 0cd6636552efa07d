import 'effect-scene/elements/rim-hover';
import 'effect-scene';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import Scenes from './scenes.jsx';

createRoot(document.getElementById('app')).render(
  <StrictMode>
    <Scenes />
  </StrictMode>,
);

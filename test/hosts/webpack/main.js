import 'effect-scene/elements/effect-mesh';
import 'effect-scene/elements/xray-view';

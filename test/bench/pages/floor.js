// What the browser charges for a frame in which next to nothing is drawn.
import { add, everyFrame, range } from './work.js';

function drawDot(canvas, width, height) {
  const gl = Object.assign(canvas, { width, height }).getContext('webgl2');
  const program = gl.createProgram();
  const sources = [
    [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 32.0; }'],
    [gl.FRAGMENT_SHADER, 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }'],
  ];
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return () => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.POINTS, 0, 1);
  };
}

export const dot = () => everyFrame(drawDot(add('canvas', 'full'), innerWidth, innerHeight));

/** Only copies from one GL canvas to each scene's own. */
export function scenes({ count }) {
  const tiles = range(count, () => add('canvas', 'tile'));
  const { clientWidth: width, clientHeight: height } = tiles[0];
  const contexts = tiles.map((tile) => Object.assign(tile, { width, height }).getContext('2d'));
  const atlas = document.createElement('canvas');
  const draw = drawDot(atlas, width * 6, height * Math.ceil(count / 6));
  everyFrame(() => {
    draw();
    contexts.forEach((context, at) => {
      context.clearRect(0, 0, width, height);
      context.drawImage(atlas, (at % 6) * width, Math.floor(at / 6) * height, width, height, 0, 0, width, height);
    });
  });
}

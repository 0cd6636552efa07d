// A three-cylinder engine, put together and set running. Every part is a closed solid and none overlaps another.
import * as housing from './engine-housing.js';
import * as works from './engine-works.js';
import { group, material, part, radians, range } from './parts.js';

const { BORES, VALVES, THROW, ROD, CAM_HEIGHT, CAM_OFFSET, CAM_RADIUS, crankLag, camLag } = works;
const { sin, cos, asin, PI } = Math;

const red = material('Red paint', '#b92b2b', 0.34);
const slate = material('Slate paint', '#394456', 0.45);
const aluminium = material('Aluminium', '#c9ced6', 0.4, { metalness: 1 });
const steel = material('Steel', '#9aa3b0', 0.28, { metalness: 1 });
const brass = material('Brass', '#e6b655', 0.3, { metalness: 1 });
const copper = material('Copper', '#e08d62', 0.28, { metalness: 1 });

export const root = group(null, 'Engine');
const engine = group(root, 'Engine');
// The parts are drawn in centimetres.
engine.scale.setScalar(0.01);

const shell = group(engine, 'Housing');
part(shell, 'Crankcase', housing.crankcase, red);
part(shell, 'Deck', housing.deck, slate, [0, 7.25, 0]);
part(shell, 'Head', housing.head, slate, [0, 20.7, 0]);
part(shell, 'Cam cover', housing.camCover, red);
part(shell, 'Timing plate', housing.timingPlate, slate, [-19.8, 0, 0]);
part(shell, 'Bearing plate', housing.bearingPlate, slate, [19.8, 0, 0]);
part(shell, 'Cam plate', housing.camPlate, slate, [19.8, 0, 0]);
part(shell, 'Filler cap', housing.fillerCap, brass, [11, 31.02, 0]);
BORES.forEach((x, index) => {
  part(shell, `Cylinder ${index + 1}`, housing.cylinder, aluminium, [x, 0, 0]);
  part(shell, `Intake ${index + 1}`, housing.intake, brass, [x, 20.7, 6.02], [90, 0, 0]);
  part(shell, `Hatch ${index + 1}`, housing.hatch, steel, [x, 2.6, 7.42], [90, 0, 0]);
  part(shell, `Exhaust ${index + 1}`, housing.exhaust, copper, [x, 20.7, -6.02]);
});
part(shell, 'Silencer', housing.silencer, steel, [0, 6.4, -11.5], [0, 0, 90]);

const crankshaft = part(engine, 'Crankshaft', works.crankshaft, steel);
const flywheel = part(engine, 'Flywheel', works.flywheel, brass, [23.6, 0, 0]);
const camshaft = part(engine, 'Camshaft', works.camshaft, steel, [0, CAM_HEIGHT, 0]);
VALVES.forEach(
  (x, index) => (part(camshaft, `Cam ${index + 1}`, works.cam, steel, [x, 0, 0]).rotation.x = camLag(index)),
);
const gears = range(4, (index) => {
  const y = (index * CAM_HEIGHT) / 3;
  if (index % 3) part(engine, `Axle ${index}`, works.axle, steel, [-21.5, y, 0]);
  const [shape, look] = index % 2 ? [works.largeGear, brass] : [works.smallGear, copper];
  return part(engine, `Gear ${index + 1}`, shape, look, [-22, y, 0]);
});
const cylinders = BORES.map((x, index) => {
  const piston = part(engine, `Piston ${index + 1}`, works.piston, aluminium, [x, 0, 0]);
  part(piston, `Pin ${index + 1}`, works.pin, steel);
  return { piston, rod: part(engine, `Rod ${index + 1}`, works.rod, copper, [x, 0, 0]) };
});
const valves = VALVES.map((x, index) => part(engine, `Valve ${index + 1}`, works.valve, brass, [x, 0, 0]));

/** One cycle of the four strokes, which is two turns of the crank. */
function pose(phase) {
  const angle = 4 * PI * phase + radians(50);
  crankshaft.rotation.x = flywheel.rotation.x = angle;
  camshaft.rotation.x = -angle / 2;
  // A large gear is half a tooth ahead, so that its gaps meet the small gears' teeth.
  gears.forEach((gear, index) => (gear.rotation.x = index % 2 ? PI / 24 - angle / 2 : angle));
  cylinders.forEach(({ piston, rod }, index) => {
    const crank = angle - crankLag(index);
    rod.rotation.x = -asin((THROW * sin(crank)) / ROD);
    rod.position.y = piston.position.y = THROW * cos(crank) + ROD * cos(rod.rotation.x);
  });
  valves.forEach((valve, index) => {
    valve.position.y = CAM_HEIGHT - CAM_RADIUS - 0.03 + CAM_OFFSET * cos(angle / 2 - camLag(index));
  });
}

pose(0);
export const clips = [{ name: 'Run', duration: 3, steps: 40, pose }];

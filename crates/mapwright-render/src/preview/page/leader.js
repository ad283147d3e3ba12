// A name that stands apart on a plate, with a line to what it names. sheet/names/leader.rs explains the numbers.

const REACHES = [12, 18, 26, 36, 50, 68, 90, 120, 155, 200];
const ROUNDS = 3;
const DIRECTIONS = 24;
const WIDEST_PLATE = 110;
const FOR_SEA = 70;
const FOR_CLEAR_WAY = 60;
const OWN_MARKS = 14;

/** @typedef {{block: Block, target: Point, end: Point, centre: Point}} Leader */

/** A name that is walled in by earlier plates goes first in the next round.
 * @param {CanvasRenderingContext2D} pen @param {Label[]} labels @param {(label: Label) => Point} targetOf
 * @param {Space} space */
function placeLeaders(pen, labels, targetOf, space) {
  const before = space.taken.slice();
  /** @type {Leader[]} */
  let best = [];
  for (let round = 0; round < ROUNDS && best.length < labels.length; round++) {
    space.taken.set(before);
    const led = labels.map((label) => ({ label, leader: placeLeader(pen, label, targetOf(label), space) }));
    led.sort((a, b) => Number(b.label.major) - Number(a.label.major) || Number(!b.leader) - Number(!a.leader));
    labels = led.map(({ label }) => label);
    const placed = led.flatMap(({ leader }) => leader ?? []);
    if (placed.length > best.length) best = placed;
  }
  return best;
}

/** @param {CanvasRenderingContext2D} pen @param {Label} label @param {Point} target @param {Space} space
 * @returns {Leader | undefined} */
function placeLeader(pen, { wraps, major }, target, space) {
  for (const type of TYPE_SIZES.slice(2)) {
    const blocks = wraps.map((lines) => blockOf(pen, lines, type, major));
    const block = blocks.find(({ size }) => size[0] <= WIDEST_PLATE) ?? blocks[blocks.length - 1];
    /** @type {Point} */
    const size = [block.size[0] + 2, block.size[1] + 2];
    const stand = standApart(target, size, space);
    if (!stand) continue;
    for (const step of along(target, stand.end)) space.take(step, [3, 3]);
    space.take(stand.centre, size, Space.WRITTEN);
    return { block: { ...block, size }, target, ...stand };
  }
  return undefined;
}

/** @param {CanvasRenderingContext2D} pen @param {Leader} leader @param {Space} space */
function paintLeader(pen, { block, target, end, centre }, space) {
  pen.beginPath();
  pen.moveTo(...target);
  pen.lineTo(...end);
  strokeCased(pen, "white", 1);
  pen.beginPath();
  pen.arc(...target, 1.2, 0, 2 * Math.PI);
  strokeCased(pen, "white", 1.6);
  pen.fillStyle = `${INK}cd`;
  pen.fillRect(centre[0] - block.size[0] / 2, centre[1] - block.size[1] / 2, ...block.size);
  writeBlock(pen, block, centre, space, false);
}

/** Where the line ends, on the plate's edge, and the plate's middle.
 * @param {Point} target @param {Point} size @param {Space} space */
function standApart(target, size, space) {
  let best;
  let least = Infinity;
  for (const reach of REACHES) {
    for (let direction = 0; direction < DIRECTIONS && reach < least; direction++) {
      const way = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * direction) / DIRECTIONS));
      const end = /** @type {Point} */ (target.map((part, axis) => part + way[axis] * reach));
      const centre = /** @type {Point} */ (
        end.map((part, axis) => part + (Math.min(Math.max(1.5 * way[axis], -1), 1) * size[axis]) / 2)
      );
      if (!space.isFree(centre, [size[0] + 2, size[1] + 2])) continue;
      const steps = along(target, end);
      if (!steps.every((step) => space.isFree(step, [0.1, 0.1], Space.MARKED))) continue;
      const isClear = steps.every(([x, y]) => Math.hypot(x - target[0], y - target[1]) < OWN_MARKS || space.isFree([x, y], [0.1, 0.1]));
      const cost = reach + FOR_SEA * space.landShare(centre, size) + (isClear ? 0 : FOR_CLEAR_WAY);
      if (cost < least) [best, least] = [{ end, centre }, cost];
    }
  }
  return best;
}

/** Points of a line, at most a cell apart. @param {Point} from @param {Point} to @returns {Point[]} */
function along([x1, y1], [x2, y2]) {
  const steps = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / Space.CELL);
  return Array.from({ length: steps }, (_, step) => [x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps]);
}

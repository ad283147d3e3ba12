// A name that stands apart on a plate, with a line to what it names. sheet/names/leader.rs explains the numbers.

const REACHES = [12, 18, 26, 36, 50, 68, 90, 120, 155, 200];
const DIRECTIONS = 24;
const WIDEST_PLATE = 110;
const FOR_SEA = 70;
const FOR_CLEAR_WAY = 60;
const OWN_MARKS = 14;

/** @param {CanvasRenderingContext2D} pen @param {Label} label @param {Point} target @param {Space} space */
function paintLeader(pen, { wraps, major }, target, space) {
  for (const type of TYPE_SIZES.slice(2)) {
    const blocks = wraps.map((lines) => blockOf(pen, lines, type, major));
    const block = blocks.find(({ size }) => size[0] <= WIDEST_PLATE) ?? blocks[blocks.length - 1];
    /** @type {Point} */
    const size = [block.size[0] + 2, block.size[1] + 2];
    const stand = standApart(target, size, space);
    if (!stand) continue;
    const { end, centre } = stand;
    for (const step of along(target, end)) space.take(step, [3, 3]);
    pen.beginPath();
    pen.moveTo(...target);
    pen.lineTo(...end);
    strokeCased(pen, "white", 1);
    pen.beginPath();
    pen.arc(...target, 1.2, 0, 2 * Math.PI);
    strokeCased(pen, "white", 1.6);
    pen.fillStyle = `${INK}cd`;
    pen.fillRect(centre[0] - size[0] / 2, centre[1] - size[1] / 2, ...size);
    return writeBlock(pen, { ...block, size }, centre, space, false);
  }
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

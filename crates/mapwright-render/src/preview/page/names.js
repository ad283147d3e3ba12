// The names, placed again at each zoom by the rules of sheet/names. One that belongs to an area lies wholly
// inside it, or points to it with a leader.

/** @typedef {{lines: string[], type: number, isBold: boolean, size: Point}} Block A name as it is set. */

const TYPE_SIZES = [15, 13, 11.5, 10];
const LEADING = 1.2;
const MOST_LEADERS = 60;
const AREA_OF_A_LEADER = 20000;
/** After that many corners of outlines in one painting, a name is tried at one height only. */
const MOST_VISITS = 20e6;
let visited = 0;

/** @param {CanvasRenderingContext2D} pen @param {Label[]} labels @param {Area[]} areas @param {View} view
 * @param {Space} space */
function paintNames(pen, labels, areas, view, space) {
  const screen = view.box();
  const most = Math.max(MOST_LEADERS, Math.floor((view.size[0] * view.size[1]) / AREA_OF_A_LEADER));
  visited = 0;
  /** @type {Label[]} */
  let rest = [];
  /** @param {Label} label */
  const targetOf = ({ home, at }) => view.pixel(home?.heart ?? at);
  for (const group of [labels.filter(({ home }) => home), labels.filter(({ home, at }) => !home && holds(screen, at))]) {
    for (const label of group) {
      const placed = label.home ? placeInside(pen, label, areas[label.home.area].rings, view, space) : placeBeside(pen, label, view, space);
      if (placed) writeBlock(pen, ...placed, space, true);
      else if (holds([0, 0, ...view.size], targetOf(label))) rest.push(label);
    }
    if (rest.length > most) rest = rest.filter(({ major }) => major).slice(0, most);
    // No later name may hide what a leader points to.
    for (const label of rest) space.take(targetOf(label), [6, 6]);
  }
  if (rest.length === 0) return;
  // Only the land that a plate can reach matters.
  const reach = (REACHES[REACHES.length - 1] + WIDEST_PLATE) / view.zoom;
  const spots = rest.map(({ home, at }) => home?.heart ?? at);
  const around = spots.map(([x, y]) => /** @type {Box} */ ([x - reach, y - reach, x + reach, y + reach]));
  const rings = areas.flatMap(({ rings }) => rings).filter((ring) => around.some((box) => overlaps(boxOf(ring), box)));
  space.setLand(rings.map((ring) => ring.map((corner) => view.pixel(corner))));
  for (const leader of placeLeaders(pen, rest, targetOf, space)) paintLeader(pen, leader, space);
}

/** The widest line of each wrap, in type of one pixel. @type {WeakMap<string[], number>} */
const widths = new WeakMap();

/** @param {CanvasRenderingContext2D} pen @param {string[]} lines @param {number} type @param {boolean} isBold
 * @returns {Block} */
function blockOf(pen, lines, type, isBold) {
  let width = widths.get(lines);
  if (width === undefined) {
    setFont(pen, TYPE_SIZES[1], isBold);
    widths.set(lines, (width = Math.max(...lines.map((line) => pen.measureText(line).width)) / TYPE_SIZES[1]));
  }
  return { lines, type, isBold, size: [width * type + 5, lines.length * LEADING * type + 2] };
}

/** @param {CanvasRenderingContext2D} pen @param {Block} block @param {Point} centre @param {Space} space
 * @param {boolean} hasHalo */
function writeBlock(pen, { lines, type, isBold, size }, [x, y], space, hasHalo) {
  space.take([x, y], size, Space.WRITTEN);
  setFont(pen, type, isBold);
  setStroke(pen, { color: `${INK}d7`, width: 3.4, dash: null });
  pen.fillStyle = "white";
  lines.forEach((line, index) => {
    // Hinting can widen small type, so the width is held to what was measured.
    /** @type {[string, number, number, number]} */
    const text = [line, x, y + (index - (lines.length - 1) / 2) * LEADING * type, size[0] - 4];
    if (hasHalo) pen.strokeText(...text);
    pen.fillText(...text);
  });
}

/** On its spot if that is free, or else close beside it.
 * @param {CanvasRenderingContext2D} pen @param {Label} label @param {View} view @param {Space} space
 * @returns {[Block, Point] | undefined} */
function placeBeside(pen, { at, wraps, major }, view, space) {
  const [block, [x, y]] = [blockOf(pen, wraps[0], TYPE_SIZES[major ? 0 : 1], major), view.pixel(at)];
  const beside = [10, 16].flatMap((gap) => {
    const [across, down] = block.size.map((side) => side / 2 + gap);
    return /** @type {Point[]} */ ([[x, y + down], [x, y - down], [x + across, y], [x - across, y]]);
  });
  const centre = space.find([[x, y], ...beside], block.size);
  return centre && [block, centre];
}

/** The best setting that fits anywhere in the part of the area that shows, as near to its spot as it can be.
 * @param {CanvasRenderingContext2D} pen @param {Label} label @param {Point[][]} rings @param {View} view
 * @param {Space} space @returns {[Block, Point] | undefined} */
function placeInside(pen, { at, wraps, major }, rings, view, space) {
  const screen = view.box();
  const shown = rings.filter((ring) => overlaps(boxOf(ring), screen));
  // Most areas of a crowded map end here.
  const least = TYPE_SIZES[TYPE_SIZES.length - 1];
  const [width] = blockOf(pen, wraps[wraps.length - 1], least, major).size;
  /** @param {Box} box */
  const isRoomy = (box) => (box[2] - box[0]) * view.zoom >= width && (box[3] - box[1]) * view.zoom >= LEADING * least;
  if (!shown.map(boxOf).some(isRoomy)) return undefined;
  const corners = shown.map(boxOf).flatMap(([left, top, right, bottom]) => [view.pixel([left, top]), view.pixel([right, bottom])]);
  const [left, top, right, bottom] = boxOf(corners).map((side, index) => Math.min(Math.max(side, 0), view.size[index % 2]));
  const outline = shown.map((ring) => ring.map((corner) => view.pixel(corner)));
  // A spot that is off screen would press the name against the edge.
  /** @type {Point} */
  const near = holds([0, 0, ...view.size], view.pixel(at)) ? view.pixel(at) : [(left + right) / 2, (top + bottom) / 2];
  for (const type of TYPE_SIZES.slice(major ? 0 : 1)) {
    for (const lines of wraps) {
      const block = blockOf(pen, lines, type, major);
      const centre = block.size[0] <= right - left && nearestInside(outline, top, bottom, near, block.size, space);
      if (centre) return [block, centre];
    }
  }
  return undefined;
}

/** Where a box is inside the outline and covers nothing.
 * @param {Point[][]} outline @param {number} top @param {number} bottom @param {Point} near @param {Point} size
 * @param {Space} space */
function nearestInside(outline, top, bottom, near, size, space) {
  const [across, down] = size.map((side) => side / 2);
  /** @type {Point | undefined} */
  let best;
  let least = Infinity;
  for (const y of outwards(near[1], top + down, bottom - down)) {
    if (Math.abs(y - near[1]) >= least) break;
    for (const [left, right] of stretches(outline, y - down, y + down)) {
      for (const x of outwards(near[0], Math.max(left, 0) + across, Math.min(right, space.size[0]) - across)) {
        const distance = Math.hypot(x - near[0], y - near[1]);
        if (distance >= least) break;
        if (space.isFree([x, y], size)) [best, least] = [[x, y], distance];
      }
    }
    for (const ring of outline) visited += ring.length;
    if (visited > MOST_VISITS) break;
  }
  return best;
}

/** Places from `low` to `high`, from the nearest to `start` outwards. The steps grow, so there are few.
 * @param {number} start @param {number} low @param {number} high */
function* outwards(start, low, high) {
  if (low > high) return;
  const first = Math.min(Math.max(start, low), high);
  yield first;
  for (let offset = 2; offset <= high - low; offset += Math.max(offset / 8, 2)) {
    if (first + offset <= high) yield first + offset;
    if (first - offset >= low) yield first - offset;
  }
}

/** The stretches of a band that lie wholly inside the rings, as in inside.rs.
 * @param {Point[][]} rings @param {number} top @param {number} bottom */
function stretches(rings, top, bottom) {
  const middle = (top + bottom) / 2;
  const walls = [];
  for (const ring of rings) {
    for (let index = 0; index < ring.length; index++) {
      const [x1, y1] = ring[index];
      const [x2, y2] = ring[(index + 1) % ring.length];
      if (Math.max(y1, y2) <= top || Math.min(y1, y2) >= bottom) continue;
      const [a, b] =
        y1 === y2 ? [x1, x2] : [y1, y2].map((y) => x1 + ((x2 - x1) * (Math.min(Math.max(y, top), bottom) - y1)) / (y2 - y1));
      walls.push({ left: Math.min(a, b), right: Math.max(a, b), crosses: y1 > middle !== y2 > middle });
    }
  }
  /** @type {Point[]} */
  const found = [];
  let [reach, isWithin] = [-Infinity, false];
  for (const { left, right, crosses } of walls.sort((a, b) => a.left - b.left)) {
    if (isWithin && left > reach) found.push([reach, left]);
    [reach, isWithin] = [Math.max(reach, right), isWithin !== crosses];
  }
  return found;
}

// Type, and the findings' pins, which are placed again at each zoom so that none covers another.

const INK = "#11151b";
const MOST_PINS = 60;
const RING_RADIUS = 10;
const BADGE_RADIUS = 12;

/** @param {CanvasRenderingContext2D} pen @param {number} size @param {boolean} isBold */
function setFont(pen, size, isBold) {
  pen.font = `${isBold ? "bold " : ""}${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
}

/** Strokes the current path on a dark edge.
 * @param {CanvasRenderingContext2D} pen @param {string} color @param {number} width */
function strokeCased(pen, color, width) {
  setStroke(pen, { color: `${INK}aa`, width: width + 2, dash: null });
  pen.stroke();
  setStroke(pen, { color, width, dash: null });
  pen.stroke();
}

/** A ring around each spot, with the finding's number on a stalk where there is room. The chosen one is first.
 * @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {View} view @param {Space} space */
function paintPins(pen, { notes, chosen }, view, space) {
  const screen = view.box();
  const pins = notes.flatMap((note, index) =>
    note.spots.filter((spot) => holds(screen, spot)).map((spot) => ({ note, number: index + 1, at: view.pixel(spot) })),
  );
  pins.sort((a, b) => Number(b.note === chosen) - Number(a.note === chosen));
  const isFirst = firstOnPatch(6);
  // A number may cover a marker, but no other pin.
  const clear = new Space(view.size);
  pins.forEach(({ note, at }, index) => {
    if (!isFirst(at)) return;
    const [radius, width] = index < MOST_PINS ? [RING_RADIUS, 2.6] : [3, 1.4];
    pen.beginPath();
    pen.arc(...at, radius, 0, 2 * Math.PI);
    strokeCased(pen, note === chosen ? "white" : note.color, width);
    if (index < MOST_PINS) for (const each of [space, clear]) each.take(at, [2 * radius, 2 * radius]);
  });
  for (const { note, number, at } of pins.slice(0, MOST_PINS)) paintBadge(pen, number, note.color, at, space, clear);
}

/** @param {CanvasRenderingContext2D} pen @param {number} number @param {string} color @param {Point} at
 * @param {Space} space @param {Space} clear */
function paintBadge(pen, number, color, [x, y], space, clear) {
  /** @param {number} angle @param {number} reach @returns {Point} */
  const away = (angle, reach) => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  const places = [-1, -3, 1, 3, -2, 0, 4].map((eighths) => away((eighths * Math.PI) / 4, 42));
  /** @type {Point} */
  const size = [2 * BADGE_RADIUS, 2 * BADGE_RADIUS];
  const centre = space.find(places, size) ?? clear.find(places, size);
  if (!centre) return;
  for (const each of [space, clear]) each.take(centre, size);
  pen.beginPath();
  pen.moveTo(...away(Math.atan2(centre[1] - y, centre[0] - x), RING_RADIUS));
  pen.lineTo(...centre);
  strokeCased(pen, color, 2);
  pen.beginPath();
  pen.arc(...centre, BADGE_RADIUS, 0, 2 * Math.PI);
  strokeCased(pen, color, 1);
  pen.fillStyle = color;
  pen.fill();
  setFont(pen, number < 100 ? 14 : 9, true);
  pen.fillStyle = INK;
  pen.fillText(String(number), centre[0], centre[1] + 1);
}

// The part of the drawing that is on screen.

/** A window of `size` pixels onto the drawing, with `centre` in its middle. */
class View {
  /** @param {Point} centre @param {number} zoom Pixels for one unit of the drawing. @param {Point} size */
  constructor(centre, zoom, size) {
    this.centre = centre;
    this.zoom = zoom;
    this.size = size;
  }

  /** @param {Box} box @param {Point} size @param {number} share How much of the window the box fills. */
  static of([left, top, right, bottom], size, share) {
    const zoom = share * Math.min(size[0] / (right - left), size[1] / (bottom - top));
    return new View([(left + right) / 2, (top + bottom) / 2], zoom, size);
  }

  /** @param {Point} point @returns {Point} */
  pixel([x, y]) {
    return [(x - this.centre[0]) * this.zoom + this.size[0] / 2, (y - this.centre[1]) * this.zoom + this.size[1] / 2];
  }

  /** @param {Point} pixel @returns {Point} */
  point([x, y]) {
    return [(x - this.size[0] / 2) / this.zoom + this.centre[0], (y - this.size[1] / 2) / this.zoom + this.centre[1]];
  }

  /** The view at another zoom in which `point` lies under `pixel`.
   * @param {Point} point @param {Point} pixel @param {number} zoom */
  pinned(point, pixel, zoom) {
    const [x, y] = new View([0, 0], zoom, this.size).point(pixel);
    return new View([point[0] - x, point[1] - y], zoom, this.size);
  }

  /** What is on screen, and a margin for strokes and symbols. @returns {Box} */
  box() {
    return [...this.point([-20, -20]), ...this.point([this.size[0] + 20, this.size[1] + 20])];
  }
}

/** @type {WeakMap<Point[], Box>} */
const boxes = new WeakMap();

/** @param {Point[]} points @returns {Box} */
function boxOf(points) {
  let box = boxes.get(points);
  if (!box) {
    box = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [x, y] of points) {
      box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
    }
    boxes.set(points, box);
  }
  return box;
}

/** @param {Box} a @param {Box} b */
function overlaps(a, b) {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

/** @param {Box} box @param {Point} point */
function holds(box, [x, y]) {
  return box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3];
}

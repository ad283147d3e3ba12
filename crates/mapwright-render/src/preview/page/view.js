"use strict";
// The drawing's shape, and the part of it that is on screen.

/**
 * @typedef {[number, number]} Point
 * @typedef {{color: string, width: number, dash: Point | null}} Stroke
 * @typedef {{corners: Point[], radius: number, fill: string, edge: Stroke}} Shape
 * @typedef {{rings: Point[][], fill: string | null, tip: string[]}} Area
 * @typedef {{at: Point, facing: Point, tip: string[]}} Marker
 * @typedef {{at: Point, wraps: string[][], major: boolean, home: {area: number, heart: Point} | null}} Label
 * @typedef {{rows: Point[][], decimals: number}} Heights
 * @typedef {{kind: "raster", url: string, corners: [Point, Point], crisp: boolean, rows: Point[][],
 *   tips: string[][], heights: Heights | null, image: HTMLImageElement}} Raster
 * @typedef {{kind: "areas", areas: Area[]}} Areas
 * @typedef {{kind: "lines", strokes: Stroke[], lines: Point[][]}} Lines
 * @typedef {{kind: "markers", symbol: Shape, markers: Marker[]}} Markers
 * @typedef {Raster | Areas | Lines | Markers | {kind: "labels", labels: Label[]}} Item
 * @typedef {{name: string, states: number, items: Item[]}} Layer
 * @typedef {{color: string, code: string, message: string, spots: Point[],
 *   others: {label: string, at: Point | null}[]}} Note
 * @typedef {{size: Point, origin: Point, scale: Point, axes: {names: string[], unit: string, negated: boolean}}} Frame
 * @typedef {{frame: Frame | null, layers: Layer[], state: number, notes: Note[]}} Drawing
 * @typedef {{items: Item[], notes: Note[], chosen: Note | undefined, areas: Area[]}} Scene What is switched on,
 *   and the areas that names belong to.
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 */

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

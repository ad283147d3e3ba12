// One pixel of an image among those around it, as the file has them.

class Closeup {
  /** How many of the image's pixels fill the view. */
  static SPAN = 36;

  /** @param {Frame} frame @param {PixelPlace} pixel */
  constructor(frame, pixel) {
    this.at = pixel.at;
    /** @type {Point} The size of one pixel in the drawing. */
    this.unit = [frame.size[0] / pixel.size[0], frame.size[1] / pixel.size[1]];
    /** @type {CanvasRenderingContext2D | undefined} */
    this.square = undefined;
    this.radius = 0;
  }

  /** @param {Closeups[]} closeups @param {Point} square */
  async load(closeups, [image, index]) {
    const { side, inASheet, sheets } = closeups[image];
    const url = sheets[Math.floor(index / inASheet)];
    if (!url) return;
    const pen = make("canvas", { width: side, height: side }).getContext("2d", { willReadFrequently: true });
    pen?.drawImage(await loadImage(url), 0, -side * (index % inASheet));
    [this.square, this.radius] = [pen ?? undefined, (side - 1) / 2];
  }

  /** The pixel and so many on each side of it. @param {number} radius @returns {Box} */
  box(radius) {
    const [[x, y], [width, height]] = [this.at, this.unit];
    return [(x - radius) * width, (y - radius) * height, (x + radius + 1) * width, (y + radius + 1) * height];
  }

  /** @param {View} view */
  shows(view) {
    return Math.max(...this.unit) * view.zoom >= 3;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @param {Space} space */
  paint(pen, view, space) {
    if (!this.shows(view)) return;
    /** @param {number} radius @returns {[number, number, number, number]} */
    const rectangle = (radius) => {
      const [left, top, right, bottom] = this.box(radius);
      return [...view.pixel([left, top]), (right - left) * view.zoom, (bottom - top) * view.zoom];
    };
    const [left, top, width, height] = rectangle(this.radius);
    if (this.square) {
      pen.fillStyle = "#39424f";
      pen.fillRect(left, top, width, height);
      pen.imageSmoothingEnabled = false;
      pen.drawImage(this.square.canvas, left, top, width, height);
      pen.beginPath();
      for (let line = 0, lines = 2 * this.radius + 1; line < lines; line++) {
        pen.rect(left + (line * width) / lines, top, width / lines, height);
        pen.rect(left, top + (line * height) / lines, width, height / lines);
      }
      setStroke(pen, { color: `${INK}38`, width: 1, dash: null });
      pen.stroke();
      pen.beginPath();
      pen.rect(left, top, width, height);
      strokeCased(pen, "#9ba7b6", 1);
    }
    space.take([left + width / 2, top + height / 2], [width, height], Space.WRITTEN);
    const own = rectangle(0);
    pen.beginPath();
    pen.rect(own[0] - 2, own[1] - 2, own[2] + 4, own[3] + 4);
    strokeCased(pen, "white", 2);
    writeBlock(pen, blockOf(pen, [this.at.join(", ")], 15, true), [own[0] + own[2] / 2, own[1] - 16], space, true);
  }

  /** @param {Point} point @param {View} view */
  tip(point, view) {
    const [x, y] = point.map((part, axis) => Math.floor(part / this.unit[axis]));
    if (!this.square || !this.shows(view) || Math.max(Math.abs(x - this.at[0]), Math.abs(y - this.at[1])) > this.radius) return [];
    const [red, green, blue, alpha] = this.square.getImageData(x - this.at[0] + this.radius, y - this.at[1] + this.radius, 1, 1).data;
    const color = `#${[red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    // A canvas rounds the colour of a pixel that is not opaque.
    return [`Pixel ${x}, ${y}`, alpha === 255 ? color : alpha === 0 ? "Transparent" : `About ${color}, alpha ${alpha}`, ""];
  }
}

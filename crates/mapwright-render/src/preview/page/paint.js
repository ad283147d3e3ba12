// Images, areas, lines and markers.

/** Clears a canvas and fits it to a view. An opaque one is far cheaper to move where there is no GPU.
 * @param {HTMLCanvasElement} canvas @param {View} view @param {boolean} isOpaque */
function begin(canvas, view, isOpaque) {
  const [width, height] = view.size;
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  canvas.hidden = false;
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: !isOpaque }));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  pen.fillStyle = getComputedStyle(canvas).getPropertyValue("--backdrop");
  if (isOpaque) pen.fillRect(0, 0, width, height);
  return pen;
}

/** @param {CanvasRenderingContext2D} pen @param {Stroke} stroke */
function setStroke(pen, { color, width, dash }) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.setLineDash(dash ?? []);
}

/** Starts a path through lines of the drawing, without the steps too short to see.
 * @param {CanvasRenderingContext2D} pen @param {Point[][]} lines @param {View} view @param {boolean} isClosed */
function trace(pen, lines, view, isClosed) {
  const [left, top] = view.pixel([0, 0]);
  pen.beginPath();
  for (const line of lines) {
    let [lastX, lastY] = line[0];
    pen.moveTo(left + lastX * view.zoom, top + lastY * view.zoom);
    for (let index = 1; index < line.length; index++) {
      const [x, y] = line[index];
      if (index + 1 < line.length && (Math.abs(x - lastX) + Math.abs(y - lastY)) * view.zoom < 1.5) continue;
      pen.lineTo(left + x * view.zoom, top + y * view.zoom);
      [lastX, lastY] = [x, y];
    }
    if (isClosed) pen.closePath();
  }
}

/** Paints everything but markers and labels.
 * @param {CanvasRenderingContext2D} pen @param {Item} item @param {View} view */
function paintGround(pen, item, view) {
  const screen = view.box();
  /** @param {Point[]} line */
  const shows = (line) => overlaps(boxOf(line), screen);
  if (item.kind === "raster") {
    const [[left, top], [right, bottom]] = item.corners.map((corner) => view.pixel(corner));
    pen.imageSmoothingEnabled = !item.crisp || right - left < item.image.width;
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(item.image, left, top, right - left, bottom - top);
  } else if (item.kind === "areas") {
    for (const { rings, fill } of item.areas) {
      if (!fill || !rings.some(shows)) continue;
      trace(pen, rings, view, true);
      pen.fillStyle = fill;
      pen.fill("evenodd");
    }
  } else if (item.kind === "lines") {
    const lines = item.lines.filter(shows);
    for (const stroke of item.strokes) {
      setStroke(pen, stroke);
      // One path of thousands of lines takes far longer to fill than many short ones.
      for (let first = 0; first < lines.length; first += 8) {
        trace(pen, lines.slice(first, first + 8), view, false);
        pen.stroke();
      }
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Markers} item @param {View} view @param {Space} space */
function paintMarkers(pen, { symbol, markers }, view, space) {
  const screen = view.box();
  const isFirst = firstOnPatch(symbol.radius);
  setStroke(pen, symbol.edge);
  pen.fillStyle = symbol.fill;
  for (const { at, facing } of markers) {
    if (!holds(screen, at)) continue;
    const [[left, top], [dx, dy]] = [view.pixel(at), facing];
    if (!isFirst([left, top])) continue;
    pen.beginPath();
    for (const [x, y] of symbol.corners) pen.lineTo(left - x * dy - y * dx, top + x * dx - y * dy);
    pen.closePath();
    pen.fill();
    pen.stroke();
    space.take([left, top], [1.7 * symbol.radius, 1.7 * symbol.radius]);
  }
}

/** Marks of one radius on one patch would all but hide each other, so the first is enough.
 * @param {number} radius @returns {(pixel: Point) => boolean} */
function firstOnPatch(radius) {
  const side = Math.max(radius / 2, 2);
  const seen = new Set();
  return ([x, y]) => seen.size < seen.add(Math.round(y / side) * 65536 + Math.round(x / side)).size;
}

// The map on screen.

/**
 * While the view moves, finished canvases are only shifted and scaled, which costs the same for any map.
 * The detail is painted again once it rests. Until then the overview fills in around it.
 */
class Stage extends EventTarget {
  static REST = 90;
  /** A hand that pauses in a drag is likely to go on. */
  static REST_WHILE_HELD = 400;
  static OVERVIEW_DELAY = 1000;
  /** @type {Frame} Until there is a map. */
  static NO_FRAME = { size: [1, 1], origin: [0, 0], scale: [1, 1], pixels: null, axes: { names: [], unit: "", negated: false } };

  element = element("stage");
  frame = Stage.NO_FRAME;
  /** @type {Scene} */
  scene = { items: [], notes: [], areas: [] };
  view = this.whole();
  /** @type {Tool | undefined} */
  tool;
  /** @type {Point | undefined} Where the pointer is, while it is over the map. */
  pointer;
  /** @type {"middle" | Hit & {at: Point} | undefined} What is told of without a pointer. */
  aim;
  isHeld = false;
  /** @type {Map<HTMLCanvasElement, View>} The view for which each canvas was painted. */
  painted = new Map();
  /** @type {Item[] | undefined} */
  inOverview;
  /** @type {Point[][] | undefined} */
  highlighted;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;

  /** @returns {Point} */
  size() {
    return [Math.max(this.element.clientWidth, 1), Math.max(this.element.clientHeight, 1)];
  }

  whole() {
    return View.of([0, 0, ...this.frame.size], this.size(), 0.96);
  }

  isWhole() {
    const { centre, zoom } = View.of([0, 0, ...this.frame.size], this.view.size, 0.96);
    return this.view.zoom === zoom && String(this.view.centre) === String(centre);
  }

  /** The same part of the world stays in view. @param {Frame} frame */
  setFrame(frame) {
    if (JSON.stringify(frame) === JSON.stringify(this.frame)) return;
    const [old, isKept] = [this.frame, !this.isWhole() && frame.axes.unit === this.frame.axes.unit];
    [this.frame, this.inOverview] = [frame, undefined];
    const centre = fromWorld(frame, toWorld(old, this.view.centre));
    this.view = isKept ? new View(centre, (this.view.zoom * old.scale[0]) / frame.scale[0], this.size()) : this.whole();
  }

  settle() {
    clearTimeout(this.timer);
    if (!this.inOverview) this.paintOverview();
    const { scene, view } = this;
    const [pen, space] = [this.begin(element("detail"), view, true), new Space(view.size)];
    for (const { offsetLeft, offsetTop, offsetWidth, offsetHeight } of /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll(".covers"))) {
      space.take([offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2], [offsetWidth, offsetHeight], Space.WRITTEN);
    }
    for (const item of scene.items) {
      if (item.kind === "markers") paintMarkers(pen, item, view, space);
      else paintGround(pen, item, view);
    }
    paintPins(pen, scene, view, space);
    this.tool?.paint?.(pen, view, space);
    scene.closeup?.paint(pen, view, space);
    paintNames(pen, scene.items.flatMap((item) => (item.kind === "labels" ? item.labels : [])), scene.areas, view, space);
    this.element.ariaBusy = "false";
    this.highlight(undefined);
    this.tell();
    this.dispatchEvent(new Event("settle"));
    if (this.inOverview !== scene.items) this.timer = setTimeout(() => this.paintOverview(), Stage.OVERVIEW_DELAY);
  }

  paintOverview() {
    const view = this.whole();
    const pen = this.begin(element("overview"), view, true);
    for (const item of (this.inOverview = this.scene.items)) paintGround(pen, item, view);
  }

  /** Clears a canvas that moves with the map. @param {HTMLCanvasElement} canvas @param {View} view @param {boolean} isOpaque */
  begin(canvas, view, isOpaque) {
    this.painted.set(canvas, view);
    this.shift();
    return begin(canvas, view, isOpaque);
  }

  shift() {
    for (const [canvas, view] of this.painted) {
      const [x, y] = this.view.pixel(view.point([0, 0]));
      canvas.style.transform = `translate(${x}px, ${y}px) scale(${this.view.zoom / view.zoom})`;
    }
  }

  /** @param {View} view */
  show({ centre, zoom }) {
    if (this.frame === Stage.NO_FRAME) return;
    const [x, y] = centre.map((part, axis) => Math.min(Math.max(part, 0), this.frame.size[axis]));
    this.view = new View([x, y], this.allowed(zoom), this.size());
    this.element.ariaBusy = "true";
    element("tip").hidden = true;
    this.highlight(undefined);
    this.shift();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), this.isHeld ? Stage.REST_WHILE_HELD : Stage.REST);
  }

  /** Near enough for any pixel of the map's image to show. @param {number} zoom */
  allowed(zoom) {
    const pixel = this.scene.closeup?.unit[0] ?? this.frame.size[0] / (this.frame.pixels?.[0] ?? 1);
    return Math.min(Math.max(zoom, this.whole().zoom / 2), Math.max(2, 48 / pixel));
  }

  /** Moves what is under one pixel to another, and zooms around it.
   * @param {Point} from @param {Point} to @param {number} factor */
  move(from, to, factor) {
    this.show(this.view.pinned(this.view.point(from), to, this.allowed(this.view.zoom * factor)));
  }

  /** Pans by pixels, and zooms around the middle. @param {number} x @param {number} y @param {number} factor */
  nudge(x, y, factor) {
    const [left, top] = this.view.pixel(this.view.centre);
    this.move([left + x, top + y], [left, top], factor);
  }

  /** Shows a box with some of the map around it. @param {Box} box */
  showBox([left, top, right, bottom]) {
    const share = Math.max(16, 2 * Math.sqrt(this.scene.areas.length));
    const margin = Math.max(Math.max(...this.frame.size) / share, (right - left) / 4, (bottom - top) / 4);
    const view = View.of([left - margin, top - margin, right + margin, bottom + margin], this.size(), 0.8);
    this.show(view.zoom > this.whole().zoom ? view : this.whole());
  }

  /** Tells what is under the pointer, or else what is aimed at. */
  tell() {
    if (this.element.ariaBusy === "true") return;
    const { aim, pointer, view } = this;
    const pixel = pointer ?? (aim && view.pixel(aim === "middle" ? view.centre : aim.at));
    const hit = !pointer && typeof aim === "object" ? aim : pixel && hitAt(this.scene, view, pixel);
    const tip = element("tip");
    element("crosshair").hidden = Boolean(pointer) || aim !== "middle";
    element("position").textContent = pixel ? describePosition(this.frame, view, pixel) : "";
    tip.hidden = !hit || !holds([0, 0, ...view.size], pixel ?? [0, 0]);
    // Only the keyboard's user is read each tip.
    tip.ariaLive = pointer ? "off" : "polite";
    if (pixel && hit) {
      tip.textContent = hit.tip.slice(0, this.tool?.isBrief ? 2 : undefined).join("\n").trim();
      const [x, y] = [tip.offsetWidth, tip.offsetHeight].map((side, axis) =>
        pixel[axis] + side + 24 < view.size[axis] ? pixel[axis] + 16 : Math.max(pixel[axis] - side - 16, 0),
      );
      tip.style.transform = `translate(${x}px, ${y}px)`;
    }
    // An outline is simplified, and would mislead among exact pixels.
    this.highlight(this.scene.closeup?.shows(view) ? undefined : hit?.rings);
    this.tool?.hover?.(pixel, hit);
  }

  /** @param {Point[][] | undefined} rings */
  highlight(rings) {
    if (rings === this.highlighted) return;
    this.highlighted = rings;
    element("highlight").hidden = !rings;
    if (!rings) return;
    const pen = begin(element("highlight"), this.view, false);
    trace(pen, rings, this.view, true);
    strokeCased(pen, "white", 2);
  }
}

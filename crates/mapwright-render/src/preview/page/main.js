// The page's state, and the input that changes it.

/** @template {HTMLElement} [T=HTMLElement] @param {string} id */
function element(id) {
  return /** @type {T} */ (document.getElementById(id));
}

/**
 * While the view moves, two finished canvases are only shifted and scaled, which costs the same for any map.
 * The detail is painted again once it rests. Until then the overview fills in around it.
 */
class Viewer {
  static REST = 90;
  static MOST_ZOOM = 2;

  stage = element("stage");
  switches = [...document.querySelectorAll("input")];
  /** @type {HTMLSelectElement | null} */
  state = element("state");
  /** @type {Map<HTMLCanvasElement, View>} The view for which each canvas was painted. */
  painted = new Map();
  /** @type {Scene} */
  scene = { items: [], notes: [], chosen: undefined, areas: [] };
  /** @type {Point[][] | undefined} */
  highlighted;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;

  /** @param {Drawing} drawing @param {Frame} frame */
  constructor(drawing, frame) {
    this.drawing = drawing;
    this.frame = frame;
    this.scene.areas = drawing.layers.flatMap((layer) => layer.items).find((item) => item.kind === "areas")?.areas ?? [];
    this.view = this.whole();
    this.restore();
    this.choose();
  }

  /** @returns {Point} */
  size() {
    return [Math.max(this.stage.clientWidth, 1), Math.max(this.stage.clientHeight, 1)];
  }

  whole() {
    return View.of([0, 0, ...this.frame.size], this.size(), 0.96);
  }

  /** Takes up the switches. */
  choose() {
    const on = new Set(this.switches.filter((input) => input.checked).map((input) => input.name));
    const state = Number(this.state?.value ?? this.drawing.state);
    const layers = this.drawing.layers.filter((layer) => on.has(layer.name) && (layer.states >> state) & 1);
    this.scene.items = layers.flatMap((layer) => layer.items);
    this.scene.notes = on.has("Findings") ? this.drawing.notes : [];
    /** @type {HTMLCanvasElement} */
    const overview = element("overview");
    const [view, pen] = [this.whole(), begin(overview, this.whole(), true)];
    for (const item of this.scene.items) paintGround(pen, item, view);
    this.painted.set(overview, view);
    this.settle();
  }

  settle() {
    paintScene(element("detail"), this.scene, this.view);
    this.painted.set(element("detail"), this.view);
    this.shift();
    this.remember();
    this.stage.ariaBusy = "false";
  }

  shift() {
    for (const [canvas, view] of this.painted) {
      const [x, y] = this.view.pixel(view.point([0, 0]));
      canvas.style.transform = `translate(${x}px, ${y}px) scale(${this.view.zoom / view.zoom})`;
    }
  }

  /** @param {View} view */
  show({ centre, zoom }) {
    const [x, y] = centre.map((part, axis) => Math.min(Math.max(part, 0), this.frame.size[axis]));
    this.view = new View([x, y], this.allowed(zoom), this.size());
    this.stage.ariaBusy = "true";
    this.hover(undefined);
    this.shift();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), Viewer.REST);
  }

  /** @param {number} zoom */
  allowed(zoom) {
    return Math.min(Math.max(zoom, this.whole().zoom / 2), Viewer.MOST_ZOOM);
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

  /** @param {Note} note @param {Point[]} spots */
  jumpTo(note, spots) {
    const [left, top, right, bottom] = boxOf(spots);
    const margin = Math.max(...this.frame.size) / 16;
    this.scene.chosen = note;
    this.show(View.of([left - margin, top - margin, right + margin, bottom + margin], this.size(), 0.8));
  }

  /** @param {Point | undefined} pixel */
  hover(pixel) {
    const hit = pixel && hitAt(this.scene, this.view, pixel);
    const tip = element("tip");
    tip.hidden = !hit;
    element("position").textContent = pixel ? describePosition(this.frame, this.view, pixel) : "";
    if (pixel && hit) {
      tip.textContent = hit.tip.join("\n");
      const [x, y] = [tip.offsetWidth, tip.offsetHeight].map((side, axis) =>
        pixel[axis] + side + 24 < this.view.size[axis] ? pixel[axis] + 16 : Math.max(pixel[axis] - side - 16, 0),
      );
      tip.style.transform = `translate(${x}px, ${y}px)`;
    }
    if (hit?.rings === this.highlighted) return;
    this.highlighted = hit?.rings;
    element("highlight").hidden = !this.highlighted;
    if (!this.highlighted) return;
    const pen = begin(element("highlight"), this.view, false);
    trace(pen, this.highlighted, this.view, true);
    strokeCased(pen, "white", 2);
  }

  /** Keeps the view in the address, in the map's own coordinates, so that it outlasts a reload and a new frame. */
  remember() {
    const kept = new URLSearchParams();
    const whole = this.whole();
    if (this.view.zoom !== whole.zoom || String(this.view.centre) !== String(whole.centre)) {
      kept.set("view", [...toWorld(this.frame, this.view.centre), this.view.zoom * this.frame.scale[0]].join("_"));
    }
    for (const input of this.switches) if (input.checked !== input.defaultChecked) kept.set(input.name, String(input.checked));
    if (this.state && Number(this.state.value) !== this.drawing.state) kept.set("layer", this.state.value);
    history.replaceState(null, "", `#${kept}`);
  }

  restore() {
    const kept = new URLSearchParams(location.hash.slice(1));
    const [x, y, zoom] = (kept.get("view") ?? "").split("_").map(Number);
    const { origin, scale } = this.frame;
    if (Number.isFinite(x + y + zoom)) {
      this.show(new View([(x - origin[0]) * scale[0], (y - origin[1]) * scale[1]], zoom / scale[0], this.size()));
    }
    for (const input of this.switches) if (kept.has(input.name)) input.checked = kept.get(input.name) === "true";
    for (const option of this.state?.options ?? []) if (option.value === kept.get("layer")) option.selected = true;
  }
}

/** Dragging pans, two fingers and the wheel zoom, and a resting pointer asks what is there. @param {Viewer} viewer */
function followPointers(viewer) {
  const { stage } = viewer;
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @param {MouseEvent} event @returns {Point} */
  const pixelOf = (event) => [event.clientX - stage.offsetLeft, event.clientY - stage.offsetTop];
  stage.onpointerdown = (event) => {
    if (event.target !== stage || event.button !== 0) return;
    stage.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    viewer.hover(pixelOf(event));
  };
  stage.onlostpointercapture = (event) => pressed.delete(event.pointerId);
  stage.onpointerleave = (event) => event.pointerType === "touch" || viewer.hover(undefined);
  stage.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!from) return viewer.hover(to);
    const other = [...pressed.values()].find((pixel) => pixel !== from);
    pressed.set(event.pointerId, to);
    if (!other) return viewer.move(from, to, 1);
    const [before, after] = [from, to].map(([x, y]) => Math.max(Math.hypot(x - other[0], y - other[1]), 1));
    viewer.move(other, other, after / before);
  };
  stage.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    viewer.move(pixelOf(event), pixelOf(event), Math.exp(-pixels / (event.ctrlKey ? 100 : 400)));
  };
}

/** @param {Viewer} viewer */
function followControls(viewer) {
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => viewer.nudge(-80, 0, 1),
    ArrowRight: () => viewer.nudge(80, 0, 1),
    ArrowUp: () => viewer.nudge(0, -80, 1),
    ArrowDown: () => viewer.nudge(0, 80, 1),
    "+": () => viewer.nudge(0, 0, 1.5),
    "-": () => viewer.nudge(0, 0, 1 / 1.5),
    0: () => viewer.show(viewer.whole()),
  };
  viewer.stage.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  };
  for (const [id, key] of [["zoom-in", "+"], ["zoom-out", "-"], ["fit", "0"]]) element(id).onclick = () => keys[key]?.();
  addEventListener("change", () => viewer.choose());
  addEventListener("resize", () => viewer.show(viewer.view));
}

/** A click on a finding shows all its places, and one on a place shows that. @param {Viewer} viewer */
function followFindings(viewer) {
  const list = element("findings");
  /** @param {Event} event */
  const follow = (event) => {
    const target = /** @type {Element} */ (event.target).closest("[role]");
    const entry = target?.closest("li");
    if (!(target instanceof HTMLElement) || !entry) return;
    event.preventDefault();
    document.querySelector(".chosen")?.classList.remove("chosen");
    target.classList.add("chosen");
    const note = viewer.drawing.notes[[...list.children].indexOf(entry)];
    const at = note.others[Number(target.dataset.index)]?.at;
    viewer.jumpTo(note, at ? [at] : note.spots);
  };
  list.onclick = follow;
  list.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") follow(event);
  };
}

async function start() {
  /** @type {Drawing} */
  const drawing = JSON.parse(element("drawing").textContent ?? "");
  if (!drawing.frame) return element("stage").remove();
  const rasters = drawing.layers.flatMap((layer) => layer.items).filter((item) => item.kind === "raster");
  for (const raster of rasters) raster.image = Object.assign(new Image(), { src: raster.url });
  await Promise.all(rasters.map(({ image }) => new Promise((loaded) => (image.onload = loaded))));
  const viewer = new Viewer(drawing, drawing.frame);
  followPointers(viewer);
  followControls(viewer);
  followFindings(viewer);
}

start();

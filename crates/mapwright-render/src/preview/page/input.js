// The pointers and keys that move the map, or work its tool.

/** Pixels that a pointer may stray in a click. */
const CLICK_SLACK = 4;

/** Dragging pans unless the tool takes it, two fingers and the wheel zoom, and a resting pointer asks what is there.
 * @param {Stage} stage */
function followPointers(stage) {
  const surface = stage.element;
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {{pixel: Point, isForTool: boolean, isRepeat?: boolean} | undefined} A press that may yet be a click. */
  let still;
  /** @type {Drag | undefined} */
  let drag;
  let isSpaceHeld = false;
  /** @param {MouseEvent} event @returns {Point} */
  const pixelOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const cancel = () => {
    drag?.cancel();
    drag = still = undefined;
  };
  /** @param {Point | undefined} pixel */
  const point = (pixel) => {
    stage.pointer = pixel;
    stage.tell();
  };

  surface.onpointerdown = (event) => {
    if (event.target !== surface || (event.button === 2 && !stage.tool)) return;
    surface.setPointerCapture(event.pointerId);
    cancel();
    pressed.set(event.pointerId, pixelOf(event));
    if (pressed.size === 1) still = { pixel: pixelOf(event), isForTool: event.button === 0 && !isSpaceHeld };
    [stage.isHeld, stage.aim] = [true, undefined];
    point(pixelOf(event));
  };
  // A double click is one click to a tool, or it would add two of a thing.
  surface.onmousedown = ({ detail }) => void (still && (still.isRepeat = detail > 1));
  surface.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!from) return point(event.target === surface ? to : undefined);
    if (still && Math.hypot(to[0] - still.pixel[0], to[1] - still.pixel[1]) < CLICK_SLACK) return;
    if (still?.isForTool) drag = stage.tool?.drag?.(still.pixel, event);
    still = undefined;
    const other = [...pressed.values()].find((pixel) => pixel !== from);
    pressed.set(event.pointerId, (stage.pointer = to));
    if (drag) {
      element("tip").hidden = true;
      element("position").textContent = describePosition(stage.frame, stage.view, to);
      stage.highlight(undefined);
      return drag.move(to);
    }
    if (!other) return stage.move(from, to, 1);
    const [before, after] = [from, to].map(([x, y]) => Math.max(Math.hypot(x - other[0], y - other[1]), 1));
    stage.move(other, other, after / before);
  };
  surface.onpointerup = (event) => {
    if (still?.isForTool && !still.isRepeat) stage.tool?.click(still.pixel, event);
    drag?.end(pixelOf(event));
    drag = still = undefined;
  };
  surface.onlostpointercapture = (event) => {
    cancel();
    pressed.delete(event.pointerId);
    stage.isHeld = pressed.size > 0;
    if (surface.ariaBusy === "true") stage.show(stage.view);
  };
  surface.onpointerleave = (event) => event.pointerType === "touch" || point(undefined);
  surface.oncontextmenu = (event) => event.target !== surface || !stage.tool;
  surface.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    stage.pointer = pixelOf(event);
    stage.move(stage.pointer, stage.pointer, Math.exp(-pixels / (event.ctrlKey ? 100 : 400)));
  };
  addEventListener("keydown", ({ key }) => {
    isSpaceHeld ||= key === " ";
    if (key === "Escape") cancel();
  });
  addEventListener("keyup", ({ key }) => (isSpaceHeld &&= key !== " "));
  addEventListener("blur", () => (isSpaceHeld = false));
}

/** The keyboard works on the middle of the view. @param {Stage} stage */
function followKeys(stage) {
  /** @type {Record<string, ((step: number, event: KeyboardEvent) => void) | undefined>} */
  const keys = {
    ArrowLeft: (step) => stage.nudge(-step, 0, 1),
    ArrowRight: (step) => stage.nudge(step, 0, 1),
    ArrowUp: (step) => stage.nudge(0, -step, 1),
    ArrowDown: (step) => stage.nudge(0, step, 1),
    "+": () => stage.nudge(0, 0, 1.5),
    "=": () => stage.nudge(0, 0, 1.5),
    "-": () => stage.nudge(0, 0, 1 / 1.5),
    0: () => stage.show(stage.whole()),
    Enter: (_, event) => stage.tool?.click(stage.view.pixel(stage.view.centre), event),
  };
  stage.element.onkeydown = (event) => {
    const act = keys[event.key];
    if (!act || !isPlain(event) || (event.key === "Enter" && event.target !== stage.element)) return;
    event.preventDefault();
    if (/^Arrow|^Enter/.test(event.key)) [stage.aim, stage.pointer] = ["middle", undefined];
    act(event.shiftKey ? 8 : 60, event);
    stage.tell();
  };
  stage.element.onkeyup = ({ key, target }) => {
    if (key !== "Tab" || target !== stage.element) return;
    [stage.aim, stage.pointer] = ["middle", undefined];
    stage.tell();
  };
  stage.element.onblur = () => {
    if (stage.aim === "middle") stage.aim = undefined;
    stage.tell();
  };
  element("zoom-in").onclick = () => stage.nudge(0, 0, 1.5);
  element("zoom-out").onclick = () => stage.nudge(0, 0, 1 / 1.5);
  element("fit").onclick = () => stage.show(stage.whole());
  new ResizeObserver(() => {
    if (String(stage.size()) !== String(stage.view.size)) stage.show(stage.isWhole() ? stage.whole() : stage.view);
  }).observe(stage.element);
}

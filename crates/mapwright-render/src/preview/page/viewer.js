// The viewer: a stage, and the panel beside it.

class Viewer {
  address = new Address();
  parts = new Parts();
  stage = new Stage();
  findings = new Findings(this.stage);
  search = new Search(this.stage);
  /** @type {Drawing | undefined} */
  drawing;

  constructor() {
    const { address, findings, stage } = this;
    followPointers(stage);
    followKeys(stage);
    stage.addEventListener("settle", () => this.remember());
    element("switches").onchange = ({ target }) => {
      if (target instanceof HTMLSelectElement) address.set("layer", target.value);
      if (target instanceof HTMLInputElement) address.set(target.name, String(target.checked));
      this.choose();
    };
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    // Browsers limit how often the address may change.
    element("list").onscroll = () => (clearTimeout(timer), (timer = setTimeout(() => this.remember(), 100)));
    addEventListener("keydown", (event) => {
      if (isTyping(event) || !isPlain(event)) return;
      if (event.key === "/") this.search.field.select();
      else if (event.key === "n" || event.key === "p") findings.step(event.key === "n" ? 1 : -1);
      else if (event.key === "Escape") [stage.aim] = [undefined, findings.close()];
      else return;
      event.preventDefault();
      stage.tell();
    });
    const roomy = matchMedia("(min-width: 761px) and (min-height: 700px)");
    for (const fold of /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("#report footer details"))) {
      const key = `${fold.children[0].textContent} open`;
      fold.open = (address.get(key) ?? String(roomy.matches)) === "true";
      fold.ontoggle = () => address.set(key, fold.open === roomy.matches ? undefined : String(fold.open));
      roomy.addEventListener("change", () => (fold.open = roomy.matches));
    }
  }

  /** Shows a map, or a new version of it under the same view. @param {Data} data */
  async load(data) {
    const [isFirst, drawing] = [!this.drawing, await this.parts.resolve(data)];
    const { address, findings, stage } = this;
    const isFramed = Boolean(this.drawing?.frame) && drawing.frame?.axes.unit === stage.frame.axes.unit;
    const [length, scrolled] = (isFirst && address.numbers("list")) || [findings.length];
    this.drawing = drawing;
    document.body.classList.toggle("without-map", !drawing.frame);
    if (drawing.frame) stage.setFrame(drawing.frame);
    if (typeof stage.aim === "object") stage.aim = undefined;
    if (isFirst) {
      const [name, [stop]] = [address.get("finding"), address.numbers("place") ?? [0]];
      Object.assign(findings, { length, chosen: name && { index: 0, stop, name } });
    }
    showVerdict(drawing);
    await findings.setDrawing(drawing);
    const [x, y, zoom] = (!isFramed && address.numbers(this.viewKey())) || [];
    if (zoom) stage.show(new View(fromWorld(stage.frame, [x, y]), zoom / stage.frame.scale[0], stage.size()));
    this.choose(scrolled);
    if (isFirst) stage.element.focus({ preventScroll: true });
  }

  /** Makes the next `load` that of another map, for which nothing has been chosen yet. */
  forget() {
    for (const key of [...this.address.kept.keys()]) this.address.set(key, undefined);
    this.drawing = undefined;
    this.search.field.value = "";
    this.stage.setFrame(Stage.NO_FRAME);
    this.findings.length = Findings.CHUNK;
    this.findings.setNotes([]);
    element("list").scrollTop = 0;
  }

  /** Lists the findings of a version whose map is still being drawn. @param {Data} data */
  foretell({ drawing }) {
    showVerdict(drawing);
    this.findings.setNotes(drawing.notes);
  }

  /** Takes up the switches. @param {number} [scrolled] Where the list is to be. */
  choose(scrolled) {
    const { address, drawing, stage } = this;
    if (!drawing) return;
    const switches = switchesOf(drawing);
    /** @param {string} name */
    const isOn = (name) => (address.get(name) ?? String(switches.get(name))) === "true";
    const state = drawing.states.find(({ number }) => String(number) === address.get("layer"))?.number ?? drawing.state;
    showHeading(drawing, state);
    showSwitches(drawing, isOn, state);
    if (scrolled !== undefined) element("list").scrollTop = scrolled;
    const layers = drawing.layers.filter((layer) => (layer.states >> state) & 1);
    const items = layers.flatMap((layer) => layer.items);
    this.search.setItems(items);
    stage.scene.areas = items.find((item) => item.kind === "areas")?.areas ?? [];
    stage.scene.items = layers.filter((layer) => isOn(layer.name)).flatMap((layer) => layer.items);
    stage.scene.notes = isOn("Findings") ? drawing.notes : [];
    stage.settle();
  }

  /** A map whose size is unknown is framed in pixels, and has a view of its own. */
  viewKey() {
    return this.stage.frame.axes.unit === "pixels" ? "pixel-view" : "view";
  }

  /** The view is kept in the map's own coordinates, so that it outlasts a new frame. */
  remember() {
    const { address, findings, stage } = this;
    if (!this.drawing) return;
    const view = [...toWorld(stage.frame, stage.view.centre), stage.view.zoom * stage.frame.scale[0]];
    if (this.drawing.frame) address.set(this.viewKey(), stage.isWhole() ? undefined : view);
    // The list of a broken map is another, and soon gone.
    if (this.drawing.stale) return;
    const scrolled = Math.round(element("list").scrollTop);
    address.set("list", scrolled > 0 ? [findings.length, scrolled] : undefined);
    address.set("finding", findings.chosen?.name);
    address.set("place", findings.chosen?.stop ? [findings.chosen.stop] : undefined);
  }
}

// The list of findings, and the tour of the places of the chosen one.

class Findings {
  static CHUNK = 100;

  list = element("findings");
  /** @type {Note[]} */
  notes = [];
  /** @type {Drawing | undefined} The one whose notes have their places on the map. The list may be ahead of it. */
  drawing;
  /** How many entries have been made. */
  length = Findings.CHUNK;
  /** @type {{index: number, stop: number, name: string} | undefined} */
  chosen;
  /** @type {((finding: number, fix: number) => void) | undefined} With this, fixes are offered. */
  onfix;
  /** @type {((note: Note, stop: Stop | undefined) => void) | undefined} */
  onchoose;
  /** @type {WeakMap<Element, string>} */
  contents = new WeakMap();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    whenNear(element("rest"), () => {
      if (this.length >= this.notes.length) return false;
      this.length += Findings.CHUNK;
      this.setNotes(this.notes);
      return true;
    });
    element("tour-back").onclick = () => this.step(-1);
    element("tour-on").onclick = () => this.step(1);
    element("tour-all").onclick = () => this.stage.scene.chosen && this.stage.showBox(boxOf(this.stage.scene.chosen.spots));
    element("tour-close").onclick = () => this.close();
  }

  /** An entry that says the same stays, with its focus and its folds. @param {Note[]} notes */
  setNotes(notes) {
    this.notes = notes;
    const entries = [...this.list.children];
    const shown = notes.slice(0, this.length);
    shown.forEach((note, index) => {
      const content = JSON.stringify([note.heading, note.message, note.help, note.place, note.excerpt, note.fixes]);
      if (entries[index] && this.contents.get(entries[index]) === content) return;
      const entry = this.entry(note, index);
      this.contents.set(entry, content);
      if (entries[index]) entries[index].replaceWith(entry);
      else this.list.append(entry);
    });
    for (const entry of entries.slice(shown.length)) entry.remove();
    this.mark();
  }

  /** The chosen finding stays so while it exists. @param {Drawing} drawing */
  setDrawing(drawing) {
    this.drawing = drawing;
    const index = drawing.notes.findIndex((note) => Findings.nameOf(note) === this.chosen?.name);
    this.chosen = this.chosen && index >= 0 ? { ...this.chosen, index } : undefined;
    this.setNotes(drawing.notes);
    for (const places of this.list.querySelectorAll("details[open]")) places.dispatchEvent(new Event("toggle"));
    return this.present();
  }

  /** @param {Note} note */
  static nameOf({ heading, message }) {
    return `${heading} ${message.slice(0, 100)}`;
  }

  /** @param {Note} note @param {number} index */
  entry({ heading, color, message, help, place, excerpt, fixes }, index) {
    const line = excerpt && make("code", {}, excerpt[0], make("mark", {}, excerpt[1]), excerpt[2]);
    const head = make("div", {}, make("b", {}, String(index + 1)), make("h2", {}, heading), make("p", {}, place));
    head.append(make("p", { className: "message" }, message), line ?? "", make("p", {}, help));
    const buttons = this.onfix && fixes.map((title, fix) => make("button", { onclick: () => this.onfix?.(index, fix) }, title));
    const places = make("details", {}, make("summary"));
    places.ontoggle = () => this.fillPlaces(places, index);
    const entry = make("li", {}, Findings.clickable(head, "button", () => this.choose(index)));
    entry.append(buttons?.length ? make("p", { className: "fixes" }, ...buttons) : "", places);
    entry.style.setProperty("--mark", color);
    return entry;
  }

  /** @param {HTMLElement} target @param {string} role @param {() => void} onclick */
  static clickable(target, role, onclick) {
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => (event.key === "Enter" || event.key === " " ? (onclick(), false) : true);
    return Object.assign(target, { role, tabIndex: 0, onclick, onkeydown });
  }

  /** @param {HTMLDetailsElement} places @param {number} index */
  fillPlaces(places, index) {
    const { stops, leftOut, message } = this.notes[index];
    const end = make("p", {}, leftOut > 0 && `and ${counted(leftOut, "more place")} that this page leaves out`);
    let made = 0;
    const reveal = () => {
      const lines = stops.slice(made, made + Findings.CHUNK).map(({ place, label, at }, offset) => {
        const [line, stop] = [make("p", {}, place && `${place}: `, label ?? message), made + offset];
        return at ? Findings.clickable(line, "link", () => this.choose(index, stop)) : line;
      });
      end.before(...lines);
      made += lines.length;
      return lines.length > 0;
    };
    places.replaceChildren(places.children[0], places.open ? end : "");
    if (places.open && reveal()) whenNear(end, reveal);
  }

  /** Brings the entries in line with what has a place and what is chosen. */
  mark() {
    if (this.notes !== this.drawing?.notes) return;
    [...this.list.children].forEach((entry, index) => {
      const { spots, stops, leftOut } = this.notes[index];
      entry.classList.toggle("ringed", spots.length > 0);
      entry.classList.toggle("chosen", index === this.chosen?.index);
      const places = /** @type {HTMLElement} */ (entry.lastElementChild);
      places.hidden = stops.length + leftOut < 2;
      places.children[0].textContent = counted(stops.length + leftOut, "place");
    });
  }

  /** Goes to one of a finding's places, by default the first that is on the map. @param {number} index @param {number} [stop] */
  async choose(index, stop) {
    const note = this.drawing?.notes[index];
    if (!note || Findings.nameOf(note) !== Findings.nameOf(this.notes[index])) return;
    this.chosen = { index, stop: stop ?? Math.max(note.stops.findIndex(({ at }) => at), 0), name: Findings.nameOf(note) };
    this.stage.element.ariaBusy = "true";
    const place = await this.present();
    const { closeup } = this.stage.scene;
    this.stage.aim = this.stage.pointer = undefined;
    if (closeup) this.stage.show(View.of(closeup.box(Closeup.SPAN / 2), this.stage.size(), 1));
    else if (place?.at) this.stage.showBox([...place.at, ...place.at]);
    else this.stage.show(this.stage.view);
    this.onchoose?.(note, place);
  }

  /** To the next or the last place, and from a finding's end to the next finding. @param {1 | -1} way */
  step(way) {
    const notes = this.drawing?.notes ?? [];
    const all = notes.flatMap(({ stops }, index) => stops.flatMap(({ at }, stop) => (at ? [{ index, stop }] : [])));
    const { index, stop } = this.chosen ?? { index: -1, stop: 0 };
    if (way < 0) all.reverse();
    const next = all.find((other) => way * (other.index - index || other.stop - stop) > 0) ?? all[0];
    if (!next) return;
    this.length = Math.max(this.length, next.index + 1);
    this.setNotes(this.notes);
    this.list.children[next.index]?.scrollIntoView({ block: "nearest" });
    this.choose(next.index, next.stop);
  }

  async close() {
    if (!this.chosen) return;
    this.chosen = undefined;
    await this.present();
    this.stage.settle();
  }

  /** Marks the chosen place in the list, above the map and in the scene. */
  async present() {
    const { chosen, drawing, stage } = this;
    const note = chosen && drawing?.notes[chosen.index];
    const stop = chosen && note?.stops[chosen.stop];
    const placed = note?.stops.filter(({ at }) => at) ?? [];
    this.mark();
    element("tour").hidden = !note;
    element("tour-steps").hidden = placed.length < 2;
    element("tour-count").textContent = stop ? `${placed.indexOf(stop) + 1} of ${placed.length}` : "";
    element("tour-place").textContent = stop?.at ? stop.place : "This finding has no place on the map.";
    element("tour-label").textContent = stop?.label ?? note?.message ?? "";
    const closeup = stop?.pixel ? new Closeup(stage.frame, stop.pixel) : undefined;
    Object.assign(stage.scene, { chosen: note, closeup });
    if (drawing && stop?.pixel?.square) await closeup?.load(drawing.closeups, stop.pixel.square);
    return stop;
  }
}

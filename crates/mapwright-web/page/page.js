// The page: takes files, says what the games make of them, and shows one map at a time in the viewer.

/** @typedef {import("../js/mapwright.js").Results} Results */
/** @typedef {import("../js/mapwright.js").Report} MapReport */

class Page {
  static GAMES = { coilbox: "Coilbox", ironlark: "Ironlark", league: "League" };

  checker = new Checker();
  viewer = new Viewer();
  job = new AbortController();
  /** @type {HTMLSelectElement} */
  picker = element("maps");
  /** The map that was shown last. Dropped again after a fix, it keeps its view. */
  shown = "";

  constructor() {
    for (const kind of ["folder", "files"]) {
      const input = /** @type {HTMLInputElement} */ (element(kind));
      element(`choose-${kind}`).onclick = () => input.click();
      input.onchange = () => {
        const files = chosenFiles(/** @type {FileList} */ (input.files));
        // Or else the same choice again would be no change.
        input.value = "";
        this.work((signal) => this.check(files, signal));
      };
    }
    element("another").onclick = () => this.work(async () => this.clear(""));
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element("folder").hidden = false;
    });
    element("folder").ondragleave = () => (element("folder").hidden = true);
    addEventListener("drop", (event) => {
      const transfer = event.dataTransfer;
      // The input has to be there still when the browser hands it the folder.
      setTimeout(() => (element("folder").hidden = true));
      if (!transfer?.types.includes("Files") || (isForInput(transfer) && event.target === element("folder"))) return;
      event.preventDefault();
      this.work((signal) => this.check(droppedFiles(transfer, signal), signal));
    });
  }

  /** Gives up whatever is going on, for this. @param {(signal: AbortSignal) => Promise<void>} task */
  async work(task) {
    this.job.abort();
    const { signal } = (this.job = new AbortController());
    document.body.ariaBusy = "true";
    await task(signal).catch(({ message }) => {
      if (signal.aborted) return;
      this.clear("No verdict");
      this.list([["Not checked", message, true]]);
    });
    if (!signal.aborted) document.body.ariaBusy = "false";
  }

  /** @param {string} summary */
  clear(summary) {
    document.body.classList.add("without-viewer");
    document.title = "mapwright: check a map";
    Object.assign(element("summary"), { textContent: summary, className: "" });
    [element("bar").hidden, this.picker.hidden] = [!summary, true];
    this.list([]);
  }

  /** @param {[label: string, text: string, isFailure: boolean][]} problems */
  list(problems) {
    const items = problems.map(([label, text, isFailure]) => make("li", { className: isFailure ? "failed" : "" }, make("b", {}, `${label}: `), text));
    element("problems").replaceChildren(...items);
    element("problems").hidden = items.length === 0;
  }

  /** @param {Dropped | Promise<Dropped>} dropped @param {AbortSignal} signal */
  async check(dropped, signal) {
    this.clear("Checking…");
    const files = await dropped;
    /** @type {Results} */
    const results = await this.checker.call("check", files, {}, signal).catch((failure) => failure.result ?? Promise.reject(failure));
    const { maps, failures, skipped } = results;
    Object.assign(element("summary"), { textContent: Page.summary(results), className: results.ok ? "" : "failed" });
    /** @type {Parameters<Page["list"]>[0]} */
    const problems = [];
    for (const { message } of failures) problems.push(["Not checked", message, true]);
    for (const { path, reason } of skipped) problems.push(["Skipped", `${path}: ${reason}`, false]);
    this.list(problems);
    if (maps.length === 0) return;

    const marks = maps.map(({ ok, diagnostics }) => (!ok ? "✗" : diagnostics.length > 0 ? "⚠" : "✓"));
    this.picker.replaceChildren(...maps.map((map, index) => make("option", {}, `${marks[index]} ${Page.nameOf(map)}`)));
    this.picker.hidden = maps.length === 1;
    const choices = [
      maps.findIndex((map) => Page.nameOf(map) === this.shown),
      maps.findIndex((map) => !map.ok),
      // A game comes before the maps that it carries, and has no picture.
      /\.sd[dz7]$/i.test(maps[0].path) && maps.length > 1 ? 1 : 0,
    ];
    this.picker.selectedIndex = choices.find((index) => index >= 0) ?? 0;
    /** @param {AbortSignal} signal */
    const show = (signal) => {
      this.list(problems);
      return this.show(files, maps[this.picker.selectedIndex], signal).catch(({ message }) => {
        if (!signal.aborted) this.list([["Not drawn", message, true], ...problems]);
      });
    };
    // The viewer takes the focus, and the arrow keys should go on picking.
    this.picker.onchange = () => this.work(show).then(() => this.picker.focus());
    await show(signal);
  }

  /** @param {Dropped} files @param {MapReport} map @param {AbortSignal} signal */
  async show(files, map, signal) {
    const { path, format, layer } = map;
    document.body.classList.add("without-viewer");
    const data = await this.checker.call("view", files, { report: { path, format, layer } }, signal);
    document.body.classList.remove("without-viewer");
    if (this.shown !== Page.nameOf(map)) this.viewer.forget();
    this.shown = Page.nameOf(map);
    await this.viewer.load(data);
  }

  /** @param {MapReport} map */
  static nameOf({ path, format, layer }) {
    return `${layer ? `Layer ${layer} of ` : ""}${path === "." ? "The map" : path.replace(/^\.\//, "")} (${Page.GAMES[format]})`;
  }

  /** @param {Results} results */
  static summary({ maps, failures }) {
    const refused = maps.filter((map) => !map.ok).length;
    if (maps.length === 0) return "No verdict";
    const all = refused > 0 ? `Errors in ${refused} of ${maps.length}` : `All ${maps.length} pass`;
    const verdict = maps.length > 1 ? all : `${Page.nameOf(maps[0])} ${refused > 0 ? "has errors" : "passes"}`;
    return failures.length > 0 ? `${verdict}; ${counted(failures.length, "other path")} could not be checked` : verdict;
  }
}

new Page();

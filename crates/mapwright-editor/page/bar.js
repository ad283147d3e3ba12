// Undo, redo, packing, and what the changes mean for players.

import { sentence } from "./elements.js";

/** @typedef {import("./client.js").Players} Players */

export class Bar {
  /** @type {Players | undefined} */
  players;
  /** @type {string | null} The last one that the map had. A map with errors has none. */
  fingerprint = null;
  revision = -1;
  zipName = "map.zip";

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    for (const ask of ["undo", "redo"]) element(ask).onclick = () => editor.act({ ask }, { reorders: true });
    element("pack").onclick = () => this.pack();
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      // A field that is being typed in has an undo of its own.
      const isOwn = document.querySelector("dialog[open]") ?? /** @type {Element} */ (event.target).closest(".typed, #search, .filter");
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !"zys".includes(key) || (isOwn && key !== "s")) return;
      event.preventDefault();
      if (editor.stage.isHeld) return;
      if (key !== "s") return element(key === "z" && !event.shiftKey ? "undo" : "redo").click();
      if (event.target instanceof HTMLElement && isOwn) event.target.blur();
      else editor.say("each change is saved as you make it");
    });
  }

  /** @param {import("./client.js").State} state */
  showState({ undo, redo, takesFixes, packs }) {
    element("actions").hidden = !takesFixes;
    element("pack").hidden = !packs;
    for (const [id, title, step] of /** @type {const} */ ([["undo", "Undo (Ctrl+Z)", undo], ["redo", "Redo (Ctrl+Y)", redo]])) {
      Object.assign(element(id), { disabled: step === null, title: step ? `${title}: ${this.editor.describe(step)}` : title });
    }
  }

  /** @param {import("./client.js").About} about */
  showView({ id, players, revision }) {
    this.zipName = `${id?.replace(/[^\w-]/g, "-") ?? "map"}.zip`;
    if (!players || revision === this.revision) return;
    const { fingerprint, firstFingerprint, losses } = players;
    const isChanged = fingerprint !== null && fingerprint !== firstFingerprint;
    const text = losses.length > 0 ? "Affects saved games" : isChanged ? "Fingerprint changed" : fingerprint ? "Fingerprint unchanged" : "No fingerprint with errors";
    Object.assign(element("players"), { textContent: text, hidden: !firstFingerprint && losses.length === 0 });
    element("players").classList.toggle("changed", isChanged || losses.length > 0);
    element("impact").replaceChildren(...Bar.impact(players));
    if (this.players) this.warn(players, this.players);
    [this.players, this.revision, this.fingerprint] = [players, revision, fingerprint ?? this.fingerprint];
  }

  /** Adds to what is said of the last change. @param {Players} now @param {Players} before */
  warn({ fingerprint, firstFingerprint, lastLosses, losses }, before) {
    const lines = [];
    if (fingerprint && this.fingerprint && fingerprint !== this.fingerprint) {
      lines.push(fingerprint === firstFingerprint ? "The fingerprint is as it was at the start." : "This changes the fingerprint.");
    }
    // Taking back what was added since the start costs no player anything.
    const isLoss = lastLosses.length > 0 && losses.length > 0 && String(losses) !== String(before.losses);
    if (isLoss) lines.push(...lastLosses.map((loss) => `A saved game would lose ${loss}.`));
    if (lines.length > 0) this.editor.add(lines, isLoss ? "warning" : "");
  }

  /** @param {Players} players */
  static impact({ fingerprint, firstFingerprint, losses }) {
    const now = !fingerprint
      ? "A map with errors has no fingerprint."
      : fingerprint === firstFingerprint
        ? `It is still ${fingerprint}, so challenge codes still match.`
        : `It has changed from ${firstFingerprint} to ${fingerprint}, so challenge codes of that version no longer match.`;
    return [
      make("h2", {}, "Fingerprint"),
      make("p", {}, now),
      make("h2", {}, "What a saved game would lose"),
      losses.length > 0 ? make("ul", {}, ...losses.map((loss) => make("li", {}, sentence(loss)))) : make("p", {}, "Nothing."),
      make("small", {}, "Both compare with the map as it was when the editor started."),
    ];
  }

  async pack() {
    /** @type {HTMLButtonElement} */
    const button = element("pack");
    button.disabled = true;
    try {
      const { zip, done, refusal } = await this.editor.client.pack();
      if (!zip) return this.editor.say(refusal ?? "", "error");
      const href = URL.createObjectURL(zip);
      make("a", { href, download: this.zipName }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      this.editor.say(`${done}\nThe browser saves it as ${this.zipName}.`);
    } finally {
      button.disabled = false;
    }
  }
}

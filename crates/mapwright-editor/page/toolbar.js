// The tools above the map, and the tabs beside it.

import { refill, sentence } from "./elements.js";

/** @typedef {import("./editor.js").EditorTool} EditorTool */

export class Toolbar {
  /** @type {Map<EditorTool, HTMLButtonElement>} */
  tools = new Map();
  /** @type {EditorTool | undefined} */
  tool;
  /** @type {Map<import("./editor.js").Tab, HTMLButtonElement>} */
  tabs = new Map();

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.addEventListener("view", () => (this.showChoices(), this.updateTab()));
    editor.addEventListener("select", () => (editor.selection.length > 0 ? this.open([...this.tabs.keys()][0]) : this.updateTab()));
    const rename = () => editor.selection.length > 0 && /** @type {HTMLInputElement | null} */ (document.querySelector(".renames input"))?.select();
    editor.stage.element.ondblclick = ({ target }) => target === editor.stage.element && this.tool?.isReadOnly && rename();
    addEventListener("keydown", (event) => {
      if (isTyping(event) || !isPlain(event) || !this.tool || editor.stage.isHeld) return;
      if (event.key === "F2") rename();
      const [first] = this.tools.keys();
      for (const [{ key }, button] of this.tools) if (key === event.key.toUpperCase()) button.click();
      if (/^[1-9]$/.test(event.key)) element("choices").querySelectorAll("button")[Number(event.key) - 1]?.click();
      // Anywhere else, the key is meant for something other than the selection.
      const isOnSelection = /** @type {Element} */ (event.target).closest("#stage, .selects");
      if ((event.key === "Delete" || event.key === "Backspace") && isOnSelection && editor.isEditable()) editor.remove();
      if (event.key === "Escape") this.tool === first ? editor.select([]) : this.use(first);
    });
  }

  /** @param {import("./editor.js").Format} format */
  offer({ tools, tabs }) {
    for (const tool of tools) {
      const onclick = () => (this.use(tool), this.editor.stage.element.focus({ preventScroll: true }));
      this.tools.set(tool, make("button", { onclick, title: `${tool.hint} (${tool.key})`, ariaLabel: tool.name }, tool.name, make("kbd", {}, tool.key)));
    }
    for (const tab of tabs) {
      this.tabs.set(tab, make("button", { role: "tab", onclick: () => this.open(tab) }, tab.name));
      element("inspector").append(Object.assign(tab.element, { role: "tabpanel", ariaLabel: tab.name }));
    }
    element("tools").append(...this.tools.values());
    element("tabs").append(...this.tabs.values());
    this.use(tools[0]);
    this.open(tabs[0], false);
    if (this.editor.client.state) this.showState(this.editor.client.state);
  }

  /** @param {import("./client.js").State} state */
  showState({ readOnly }) {
    for (const [tool, button] of this.tools) button.disabled = readOnly !== null && !tool.isReadOnly;
    for (const fields of element("inspector").querySelectorAll("fieldset")) fields.disabled = readOnly !== null;
    element("hint").textContent = sentence(readOnly ?? this.tool?.hint ?? "");
  }

  /** @param {EditorTool} tool */
  use(tool) {
    const { editor, tool: old } = this;
    old?.leave?.();
    this.tool = tool;
    editor.sketch();
    const isReady = () => document.body.ariaBusy !== "true" && (tool.isReadOnly || editor.isEditable());
    editor.stage.tool = {
      isBrief: !tool.isReadOnly,
      click: (pixel, event) => isReady() && tool.click(pixel, event),
      drag: (pixel, event) => (isReady() ? tool.drag?.(pixel, event) : undefined),
      hover: (pixel, hit) => tool.hover?.(pixel, hit),
      paint: (pen, view, space) => tool.paint?.(pen, view, space),
    };
    editor.stage.element.style.setProperty("--cursor", tool.cursor ?? "crosshair");
    for (const [own, button] of this.tools) button.ariaPressed = String(own === tool);
    if (editor.client.state) this.showState(editor.client.state);
    this.showChoices();
    if (old?.paint || tool.paint) editor.stage.settle();
    else editor.paintMarks();
  }

  showChoices() {
    refill(element("choices"), this.tool?.choices?.() ?? []);
  }

  /** @param {import("./editor.js").Tab} tab */
  open(tab, isUpdated = true) {
    for (const [own, button] of this.tabs) [own.element.hidden, button.ariaSelected] = [own !== tab, String(own === tab)];
    if (isUpdated) this.updateTab();
  }

  updateTab() {
    for (const tab of this.tabs.keys()) if (!tab.element.hidden) tab.update();
    if (this.editor.client.state) this.showState(this.editor.client.state);
  }
}

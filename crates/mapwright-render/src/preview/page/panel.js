// The heading, the switches and the legend.

/** @param {Drawing} drawing */
function showVerdict({ verdict: [text, color], rest }) {
  Object.assign(element("verdict"), { textContent: text }).style.color = color;
  element("rest").textContent = rest;
}

/** @param {Drawing} drawing @param {number} state */
function showHeading({ title, facts, states, remarks, stale, legend, frame }, state) {
  document.title = element("title").textContent = title;
  element("facts").textContent = (states.find(({ number }) => number === state)?.facts ?? facts).join(" · ");
  element("remarks").replaceChildren(...remarks.map((remark) => make("p", {}, `Note: ${remark}`)), make("p", {}, !frame && stale));
  Object.assign(element("stale"), { textContent: stale, hidden: !stale });
  const keys = legend.map(([label, svg]) => {
    const swatch = make("i");
    swatch.style.backgroundImage = `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
    return make("span", {}, swatch, label);
  });
  element("legend").replaceChildren(...keys);
  /** @type {HTMLElement} */ (element("legend").parentElement).hidden = keys.length === 0;
}

/** A switch for each layer, and one for the rings. @param {Drawing} drawing */
function switchesOf({ layers, notes }) {
  const switches = new Map(layers.map(({ name, shown }) => [name, shown]));
  return notes.some(({ spots }) => spots.length > 0) ? switches.set("Findings", true) : switches;
}

/** @param {Drawing} drawing @param {(name: string) => boolean} isOn @param {number} state */
function showSwitches(drawing, isOn, state) {
  const [holder, names] = [element("switches"), [...switchesOf(drawing).keys()]];
  const offered = drawing.states.length > 1 ? drawing.states.map(({ number }) => number) : [];
  if (holder.dataset.made !== String([names, offered])) {
    const options = offered.map((number) => make("option", { value: String(number) }, `Layer ${number}`));
    const select = make("select", { id: "state", ariaLabel: "Layer of the map" }, ...options);
    const boxes = names.map((name) => make("input", { type: "checkbox", name }));
    holder.replaceChildren(options.length > 0 ? select : "", ...boxes.map((box) => make("label", {}, box, box.name)));
    holder.dataset.made = String([names, offered]);
  }
  for (const input of holder.querySelectorAll("input")) input.checked = isOn(input.name);
  for (const select of holder.querySelectorAll("select")) select.value = String(state);
  /** @type {HTMLElement} */ (holder.parentElement).hidden = names.length === 0;
}

// Elements. A map's text only ever becomes a text node or a property, never markup.

/** @template {HTMLElement} [T=HTMLElement] @param {string} id */
function element(id) {
  return /** @type {T} */ (document.getElementById(id));
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string | false | null | undefined)[]} children @returns {NoInfer<HTMLElementTagNameMap[Tag]>} */
function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** Whether a key goes to a field, and so is no shortcut. @param {KeyboardEvent} event */
function isTyping({ target }) {
  const isField = target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=range], [type=color])");
  return isField || Boolean(document.querySelector("dialog[open]"));
}

/** @param {KeyboardEvent} event */
function isPlain(event) {
  return !event.ctrlKey && !event.metaKey && !event.altKey;
}

/** @param {number} number @param {string} noun */
function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Calls `reveal` whenever the marker comes near the view, to make more of a long list.
 * @param {HTMLElement} marker @param {() => boolean} reveal Tells whether it made any. */
function whenNear(marker, reveal) {
  const observer = new IntersectionObserver(([{ isIntersecting }]) => {
    if (!isIntersecting || !reveal()) return;
    // It may be in view still, which is no change to the observer.
    observer.unobserve(marker);
    observer.observe(marker);
  });
  observer.observe(marker);
}

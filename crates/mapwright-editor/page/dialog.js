// A small form over the page, for what a new entry needs.

import { sentence } from "./elements.js";

/** Stays open, with the reason, while the server refuses. Resolves to whether something was done.
 * @param {string} title @param {Record<string, HTMLElement>} fields By their labels.
 * @param {() => Promise<import("./client.js").Outcome>} submit @returns {Promise<boolean>} */
export function ask(title, fields, submit) {
  const rows = Object.entries(fields).map(([label, field], index) => {
    field.id = `dialog-${index}`;
    return make("div", { className: "field" }, make("label", { htmlFor: field.id }, label), make("div", {}, field));
  });
  const fault = make("p", { className: "fault", role: "alert" });
  const accept = make("button", { className: "accept" }, "OK");
  const cancel = make("input", { type: "button", value: "Cancel", onclick: () => dialog.close() });
  const form = make("form", {}, make("h2", {}, title), ...rows, fault, make("div", { className: "buttons" }, cancel, accept));
  const dialog = document.body.appendChild(make("dialog", { ariaLabel: title }, form));
  form.onsubmit = async (event) => {
    event.preventDefault();
    accept.disabled = true;
    const { refusal } = await submit();
    [fault.textContent, accept.disabled] = [sentence(refusal ?? ""), false];
    if (!refusal) dialog.close("done");
  };
  // The second half of a double click may land on it, and must not take the focus from the first field.
  dialog.onmousedown = ({ target }) => /** @type {Element} */ (target).matches("input, select, option, button");
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => (dialog.remove(), resolve(dialog.returnValue === "done"))));
}

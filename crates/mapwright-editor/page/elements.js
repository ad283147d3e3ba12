// Small pieces of the page that many parts use.

/** Leaves the old children if they look the same, so that none loses the focus or a click.
 * @param {HTMLElement} holder @param {HTMLElement[]} children */
export function refill(holder, children) {
  if (children.map(({ outerHTML }) => outerHTML).join("") !== holder.innerHTML) holder.replaceChildren(...children);
}

/** With a capital, unless it starts with the name of a file. @param {string} text */
export function sentence(text) {
  return text.replace(/^[a-z](?=[a-z]*[ ,:])/, (letter) => letter.toUpperCase());
}

/** Buttons of which one is pressed. @template T @param {{value: T, label: string, color?: string}[]} options
 * @param {T} chosen @param {(value: T) => void} choose */
export function chips(options, chosen, choose) {
  const buttons = options.map(({ value, label, color }, index) => {
    const onclick = () => {
      buttons.forEach((button, other) => (button.ariaPressed = String(other === index)));
      choose(value);
    };
    const title = index < 9 ? `${label} (${index + 1})` : label;
    return make("button", { ariaPressed: String(value === chosen), value: JSON.stringify(value), title, onclick }, color && swatch(color), label);
  });
  return buttons;
}

/** @param {string} color */
export function swatch(color) {
  const square = make("i", { className: "swatch" });
  square.style.backgroundColor = color;
  return square;
}

// What the user has chosen, kept in the address so that it outlasts a reload. A value stays even while the map has
// no use for it.

class Address {
  kept = new URLSearchParams(location.hash.slice(1));

  /** @param {string} key */
  get(key) {
    return this.kept.get(key) ?? undefined;
  }

  /** @param {string} key */
  numbers(key) {
    const numbers = this.get(key)?.split("_").map(Number);
    return numbers?.every(Number.isFinite) ? numbers : undefined;
  }

  /** @param {string} key @param {string | number[] | undefined} value */
  set(key, value) {
    const text = Array.isArray(value) ? value.join("_") : value;
    if (text === this.get(key)) return;
    if (text === undefined) this.kept.delete(key);
    else this.kept.set(key, text);
    history.replaceState(null, "", `#${this.kept}`);
  }
}

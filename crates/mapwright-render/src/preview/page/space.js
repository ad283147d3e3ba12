// Which parts of the screen are taken, so that nothing is written over anything else.

class Space {
  static CELL = 2;
  /** What a cell can hold, the weightiest last. */
  static MARKED = 1;
  static WRITTEN = 2;

  /** @param {Point} size */
  constructor(size) {
    this.size = size;
    this.columns = Math.ceil(size[0] / Space.CELL);
    this.rows = Math.ceil(size[1] / Space.CELL);
    this.taken = new Uint8Array(this.columns * this.rows);
    this.land = new Uint8Array(0);
  }

  /** Whether `test` holds for each cell under a box. It is not asked past the first for which it does not.
   * @param {Point} centre @param {Point} size @param {(cell: number) => unknown} test */
  every([x, y], [width, height], test) {
    const left = Math.max(0, Math.floor((x - width / 2) / Space.CELL));
    const right = Math.min(this.columns, Math.ceil((x + width / 2) / Space.CELL));
    const bottom = Math.min(this.rows, Math.ceil((y + height / 2) / Space.CELL));
    for (let row = Math.max(0, Math.floor((y - height / 2) / Space.CELL)); row < bottom; row++) {
      for (let column = left; column < right; column++) if (!test(row * this.columns + column)) return false;
    }
    return true;
  }

  /** @param {Point} centre @param {Point} size */
  take(centre, size, use = Space.MARKED) {
    this.every(centre, size, (cell) => (this.taken[cell] = Math.max(this.taken[cell], use)));
  }

  /** Whether a box is wholly on screen, and holds nothing weightier than `most`.
   * @param {Point} centre @param {Point} size */
  isFree(centre, size, most = 0) {
    const isOnScreen = centre.every((part, axis) => part >= size[axis] / 2 && part <= this.size[axis] - size[axis] / 2);
    return isOnScreen && this.every(centre, size, (cell) => this.taken[cell] <= most);
  }

  /** Takes the first of the places where a box is free. @param {Point[]} centres @param {Point} size */
  find(centres, size) {
    const centre = centres.find((centre) => this.isFree(centre, size));
    if (centre) this.take(centre, size);
    return centre;
  }

  /** Notes what the rings enclose. Each edge flips the cells to its right. @param {Point[][]} rings */
  setLand(rings) {
    const land = (this.land = new Uint8Array(this.taken.length));
    for (const ring of rings) {
      ring.forEach(([x1, y1], index) => {
        const [x2, y2] = ring[(index + 1) % ring.length];
        const end = Math.min(Math.ceil(Math.max(y1, y2) / Space.CELL), this.rows);
        for (let row = Math.max(Math.ceil(Math.min(y1, y2) / Space.CELL), 0); row < end; row++) {
          const column = Math.max(Math.round((x1 + ((x2 - x1) * (row * Space.CELL - y1)) / (y2 - y1)) / Space.CELL), 0);
          if (column < this.columns) land[row * this.columns + column] ^= 1;
        }
      });
    }
    for (let cell = 0; cell < land.length; cell++) if (cell % this.columns) land[cell] ^= land[cell - 1];
  }

  /** @param {Point} centre @param {Point} size */
  landShare(centre, size) {
    let [land, all] = [0, 0];
    this.every(centre, size, (cell) => ((land += this.land[cell]), ++all));
    return land / Math.max(all, 1);
  }
}

// Moving things with the pointer and the arrow keys. They move at once, and the server is told after.

const PAUSE_MS = 300;

export class Mover {
  #timer;
  #nudged;

  constructor(session) {
    this.session = session;
    this.overlay = session.overlay;
    this.viewer = session.viewer;
  }

  canMove(thing) {
    return Number.isInteger(thing?.tile) && this.session.root.dataset.movable.split(" ").includes(thing.kind);
  }

  #cellOf(thing) {
    return this.viewer.map.cellOf(this.overlay.moving.get(thing.id) ?? thing.tile);
  }

  #hover(thing, column, row) {
    const cell = this.viewer.map.cell(column, row);
    if (cell) this.overlay.moving.set(thing.id, cell.tile);
    this.viewer.redraw();
    return cell;
  }

  async #commit(id) {
    const { moving } = this.overlay;
    const tile = moving.get(id);
    if (tile === undefined) return;
    await this.session.edit(`${id}/move/`, { tile });
    if (moving.get(id) === tile) moving.delete(id);
    this.viewer.redraw();
  }

  /** For `MapViewer.grab`. The selected thing wins over those above it. */
  grab(point) {
    const things = this.overlay.thingsAt(point).filter((thing) => this.canMove(thing));
    const thing = things.find(({ id }) => id === this.overlay.selected) ?? things[0];
    if (!thing) return null;
    this.flush();
    const { map } = this.viewer;
    const start = this.#cellOf(thing);
    const cells = (now, axis, length) => Math.floor(now[axis] / length) - Math.floor(point[axis] / length);
    return {
      move: (now) => {
        if (this.overlay.selected !== thing.id && !this.session.hasTypedWork) this.session.select(thing.id);
        this.#hover(thing, start.column + cells(now, "x", map.tileWidth), start.row + cells(now, "y", map.tileHeight));
      },
      drop: () => (this.#cellOf(thing).tile === start.tile ? this.overlay.moving.delete(thing.id) : this.#commit(thing.id)),
      cancel: () => this.overlay.moving.delete(thing.id),
    };
  }

  /** A run of key presses becomes one action. */
  nudge(thing, across, down) {
    if (this.#nudged !== thing.id) this.flush();
    const { column, row } = this.#cellOf(thing);
    const cell = this.#hover(thing, column + across, row + down);
    if (cell) this.viewer.reveal(cell);
    this.#nudged = thing.id;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
  }

  /** Sends the move that is waiting for more key presses. */
  flush() {
    clearTimeout(this.#timer);
    if (this.#nudged) this.#commit(this.#nudged);
    this.#nudged = null;
  }
}

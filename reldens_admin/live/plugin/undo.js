/** The changes of one release, so that a failed step can take back all those before it. */
class Undo {
  /** @type {(() => unknown)[]} */
  steps = [];

  /**
   * @template T
   * @param {(undo: Undo) => Promise<T>} job
   */
  static async onFailure(job) {
    const undo = new Undo();
    try {
      return await job(undo);
    } catch (error) {
      for (const step of undo.steps.reverse()) {
        try {
          await step();
        } catch (fault) {
          console.error("Reldens Admin: A step could not be taken back.", fault);
        }
      }
      throw error;
    }
  }

  /** @param {() => unknown} step */
  add(step) {
    this.steps.push(step);
  }

  /**
   * Set a property, or delete it if the value is undefined.
   * @param {any} target
   * @param {string} key
   * @param {unknown} value
   */
  set(target, key, value) {
    const before = Object.getOwnPropertyDescriptor(target, key);
    this.add(() => (before ? Object.defineProperty(target, key, before) : delete target[key]));
    if (value === undefined) delete target[key];
    else target[key] = value;
  }

  /**
   * @param {any} target
   * @param {object} values
   */
  assign(target, values) {
    for (const [key, value] of Object.entries(values)) this.set(target, key, value);
  }

  /**
   * Give an object these contents and no others. Whoever holds it sees them.
   * @param {any} target
   * @param {object} values
   */
  refill(target, values) {
    for (const key of Object.keys(target)) this.set(target, key, undefined);
    this.assign(target, values);
  }
}

module.exports = { Undo };

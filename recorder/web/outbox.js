/** @typedef {{ kind: string } & Record<string, unknown>} Action */

/** Delivers actions to the recorder in order. One that does not arrive is kept for another try. */
export class Outbox {
  /** @type {Action[]} */
  #waiting = [];
  #isBusy = false;
  #onChange;
  /** Why the first of the waiting actions did not arrive. */
  trouble = '';

  /** @param {() => void} onChange Called whenever `trouble` may have changed. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Action} action */
  add(action) {
    // A person who was told of a loss and does something else no longer means what was lost.
    if (this.trouble && !this.#isBusy) this.#waiting = [];
    this.#waiting.push(action);
    void this.deliver();
  }

  async deliver() {
    if (this.#isBusy) return;
    [this.#isBusy, this.trouble] = [true, ''];
    while (this.#waiting.length > 0 && !this.trouble) {
      const headers = { 'Content-Type': 'application/json' };
      const request = { method: 'POST', headers, body: JSON.stringify(this.#waiting[0]) };
      const reply = await fetch('action', request).catch(() => undefined);
      if (reply?.ok) this.#waiting.shift();
      else this.trouble = reply ? 'The device is busy; try again.' : 'That did not arrive; try again.';
    }
    this.#isBusy = false;
    this.#onChange();
  }
}

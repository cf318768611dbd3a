/** @typedef {import('./outbox.js').Action} Action */

/** Text goes to the app once no key has been pressed for this long. */
const PAUSE_MS = 400;

/**
 * Takes the computer's keys, and its input methods, in a box that lies over the app's focused field.
 * A password goes to the app only when it is whole, so that it becomes one secret.
 */
export class Keyboard {
  #box;
  #send;
  /** The box holds keys that the app has not been given. */
  #isAhead = false;
  /** Some text has been sent since the person last did something else. */
  #hasSent = false;
  /** The app has not shown what came of the last action, so the box does not hold the field's own text yet. */
  #isBlind = false;
  #timer = 0;

  /**
   * @param {HTMLInputElement} box
   * @param {(action: Action) => void} send
   */
  constructor(box, send) {
    this.#box = box;
    this.#send = send;
    box.addEventListener('input', (event) => this.#typed(event instanceof InputEvent && event.isComposing));
    box.addEventListener('compositionend', () => this.#typed(false));
    box.addEventListener('blur', () => this.#flush());
    box.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      this.finish();
      send({ kind: 'enter' });
    });
  }

  /** @param {{ text: string, isPassword: boolean } | undefined} field The app's focused field, as it is now. */
  show(field) {
    const box = this.#box;
    box.classList.toggle('on-field', field !== undefined);
    box.tabIndex = field ? 0 : -1;
    box.type = field?.isPassword ? 'password' : 'text';
    const own = field && !field.isPassword ? field.text : '';
    if (!this.#isAhead && !this.#hasSent) box.value = own;
    else if (this.#isBlind && !this.#hasSent) box.value = own + box.value;
    this.#isBlind = false;
  }

  /** Sends what is left, because the person now does something else. */
  finish() {
    this.#flush();
    [this.#hasSent, this.#isBlind, this.#box.value] = [false, true, ''];
  }

  /** @param {boolean} isComposing */
  #typed(isComposing) {
    this.#isAhead = true;
    clearTimeout(this.#timer);
    if (isComposing) return;
    this.#timer = setTimeout(() => this.#box.type === 'password' || this.#flush(), PAUSE_MS);
  }

  #flush() {
    clearTimeout(this.#timer);
    if (!this.#isAhead) return;
    this.#send({ kind: 'type', text: this.#box.value, is_more: this.#hasSent });
    [this.#isAhead, this.#hasSent] = [false, true];
  }
}

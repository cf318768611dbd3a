/** Listeners for what happens in the UI. */
export { off, on } from '../input/observer';

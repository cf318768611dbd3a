// What components may ask of the window that shows them. `navigation/window.ts` provides it.

import type { Element, UiCode } from './element';
import type { UiNode } from './node';
import type { LocalStorage } from './storage';

/** Something that floats above the page. */
export interface Floating {
  close(): void;
}

export interface UiHost {
  readonly uiContext: object;
  /** The storage given to `loadContent`. */
  readonly storage: LocalStorage | undefined;
  /** The page on the screen. */
  readonly topPage: UiNode | undefined;
  pageOf(node: UiNode): UiNode | undefined;
  pressBack(): void;
  /** Shows the month of a `CalendarPicker`. */
  showCalendar(options: Record<string, unknown>): void;
  /** Shows the app's own keyboard for a text field. */
  showKeyboard(content: UiCode, field: Element): Floating;
}

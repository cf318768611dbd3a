/** The widgets that the user has put on the home screen. */
import { keep, recall } from './kept';

const KEY = 'widgets';

export interface Placed {
  formId: string;
  abilityName: string;
  moduleName: string;
  formName: string;
  dimension: number;
  /** Its page, from the module's `src/main`. */
  src: string;
  /** What the app has sent it so far. */
  data: Record<string, unknown>;
}

export const placedWidgets = (): Placed[] => recall(KEY, []);
export const placeWidgets = (all: Placed[]): void => keep(KEY, all);

/** `binding` is what `createFormBindingData` gave. */
export function sendToWidget(id: string, binding: unknown): void {
  const { data } = Object(binding) as { data?: unknown };
  const news = typeof data === 'string' && data.startsWith('{') ? (JSON.parse(data) as object) : {};
  placeWidgets(placedWidgets().map((it) => (it.formId === id ? { ...it, data: { ...it.data, ...news } } : it)));
}

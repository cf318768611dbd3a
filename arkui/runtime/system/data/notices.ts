/** Where a tap on the app's latest notification or reminder leads. */
import type { Want } from '../ability/abilities';
import { keep, recall } from './kept';

const KEY = 'last notice';

export interface AgentInfo {
  wants: Want[];
  operationType?: number;
  actionType?: number;
  requestCode?: number;
}

/** What each `WantAgent` was made from. */
export const agents = new WeakMap<object, AgentInfo>();

export const lastNotice = (): Want | undefined => recall(KEY, undefined);

export function noteNotice(want: Want | undefined): void {
  if (want) keep(KEY, want);
}

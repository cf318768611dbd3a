/** The work that the app has asked to have started later. */
import { keep, recall } from './kept';

const KEY = 'scheduled work';

export interface Work {
  workId: number;
  abilityName?: string;
}

export const scheduledWork = (): Work[] => recall(KEY, []);
export const schedule = (all: Work[]): void => keep(KEY, all);

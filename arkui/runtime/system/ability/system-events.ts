/** What the system and the user do to an app from outside its window. */
import { launch, runningAbilities, warnOfMemory } from './abilities';
import { backUp, extensionsOf } from './extensions';
import { addWidgets, removeWidgets, tapWidget, updateWidgets } from './widgets';
import { lastNotice } from '../data/notices';
import { scheduledWork } from '../data/scheduled-work';
import { after } from '../../host/clock';
import { whenClosed } from '../../host/signs';
import { runJobs } from '../../host/tasks';

const WORK_MS = 2000;

function close(): void {
  for (const ability of runningAbilities().toReversed()) ability.terminate();
  runJobs();
  for (const look of whenClosed) look();
}

function runWork(): void {
  for (const work of scheduledWork()) {
    const owner = extensionsOf('workScheduler').find(({ declared }) => declared.name === work.abilityName);
    owner?.call(['onWorkStart'], work);
    after(WORK_MS, () => owner?.call(['onWorkStop'], work));
  }
}

function openNotification(): void {
  const want = lastNotice();
  if (want) launch(want);
}

/** By the names that `src/device/system.rs` lists. */
export const SYSTEM_EVENTS: Record<string, () => void> = {
  close,
  'low-memory': warnOfMemory,
  'open-notification': openNotification,
  'add-widgets': addWidgets,
  'update-widgets': updateWidgets,
  'tap-widget': tapWidget,
  'remove-widgets': removeWidgets,
  'back-up': backUp,
  'run-work': runWork,
};

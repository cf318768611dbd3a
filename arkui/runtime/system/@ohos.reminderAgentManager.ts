/** Reminders. They are kept until they are cancelled, and never ring. */
import { acknowledged, asynchronous, businessError, parameterError } from '../host/errors';
import { isNotificationEnabledSync } from './@ohos.notificationManager';
import type { Want } from './ability/abilities';
import { demand } from './ability/permissions';
import { keep, recall } from './data/kept';
import { noteNotice } from './data/notices';

interface Reminder {
  reminderId: number;
  reminderReq: { reminderType?: number; wantAgent?: Want };
}

const [REMINDERS, LAST_ID] = ['reminders', 'last reminder'];
const MOST_REMINDERS = 30;

const all = (): Reminder[] => recall(REMINDERS, []);

function without(id: number): Reminder[] {
  const others = all().filter(({ reminderId }) => reminderId !== id);
  if (others.length === all().length) throw businessError(1700003, 'The reminder does not exist.');
  return others;
}

export const publishReminder = asynchronous((reminderReq: Reminder['reminderReq']) => {
  demand('PUBLISH_AGENT_REMINDER');
  if (typeof reminderReq?.reminderType !== 'number') throw parameterError('The reminder has no type.');
  if (!isNotificationEnabledSync()) throw businessError(1700001, 'Notification is not enabled.');
  if (all().length >= MOST_REMINDERS) throw businessError(1700002, 'The number of reminders exceeds the limit.');
  const reminderId = recall(LAST_ID, 0) + 1;
  keep(LAST_ID, reminderId);
  noteNotice(reminderReq.wantAgent);
  keep(REMINDERS, [...all(), { reminderId, reminderReq }]);
  return reminderId;
});

export const updateReminder = asynchronous((reminderId: number, reminderReq: object) =>
  keep(REMINDERS, [...without(reminderId), { reminderId, reminderReq }]),
);
export const cancelReminder = asynchronous((id: number) => keep(REMINDERS, without(id)));
export const cancelAllReminders = asynchronous(() => keep(REMINDERS, []));
export const getAllValidReminders = asynchronous(all);
export const getValidReminders = asynchronous(() =>
  all().map(({ reminderId, reminderReq }) => ({ ...reminderReq, reminderId })),
);
export const addNotificationSlot = acknowledged;
export const removeNotificationSlot = acknowledged;

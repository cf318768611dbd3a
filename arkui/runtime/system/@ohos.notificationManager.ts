/** Notifications. They are kept, and not shown. The user is asked once whether the app may post them. */
import { acknowledged, asynchronous, businessError, parameterError } from '../host/errors';
import { appLabel, askToAllow, say } from './ability/ask';
import { detached, keep, recall } from './data/kept';
import { agents, noteNotice } from './data/notices';

interface Request {
  id?: number;
  label?: string;
  groupName?: string;
  content?: object;
  wantAgent?: object;
}

const [ENABLED, ACTIVE, SLOTS] = ['notifications enabled', 'notifications', 'notification slots'];
const MOST_ACTIVE = 24;

const active = (): Request[] => recall(ACTIVE, []);
const slots = (): number[] => recall(SLOTS, []);
const describeSlot = (type: number): object => ({ type, notificationType: type, level: 3, enabled: true });

function without(id: number | undefined, label: string | undefined): Request[] {
  return active().filter((each) => (each.id ?? 0) !== (id ?? 0) || (each.label ?? '') !== (label ?? ''));
}

export const isNotificationEnabledSync = (): boolean => recall(ENABLED, false);
export const isNotificationEnabled = asynchronous(isNotificationEnabledSync);

async function askToEnable(): Promise<void> {
  keep(
    ENABLED,
    await askToAllow(say(`允许“${appLabel()}”向你发送通知？`, `Allow ${appLabel()} to send you notifications?`)),
  );
}

let asking: Promise<void> | undefined;

export const requestEnableNotification = asynchronous(async () => {
  if (recall(ENABLED, undefined) === undefined) await (asking ??= askToEnable());
  if (!isNotificationEnabledSync()) throw businessError(1600004, 'Notification disabled.');
});

export const openNotificationSettings = asynchronous(askToEnable);

export const publish = asynchronous((request: Request) => {
  if (typeof request?.content !== 'object') throw parameterError('The notification has no content.');
  if (!isNotificationEnabledSync()) throw businessError(1600004, 'Notification disabled.');
  const { id, label, groupName, content, wantAgent = {} } = request;
  noteNotice(agents.get(wantAgent)?.wants[0]);
  keep(ACTIVE, [...without(id, label), detached({ id, label, groupName, content })].slice(-MOST_ACTIVE));
});

export const cancel = asynchronous((id: number, label?: string) => {
  if (without(id, label).length === active().length) throw businessError(1600007, 'The notification does not exist.');
  keep(ACTIVE, without(id, label));
});

export const cancelAll = asynchronous(() => keep(ACTIVE, []));
export const cancelGroup = asynchronous((name: string) =>
  keep(
    ACTIVE,
    active().filter((each) => each.groupName !== name),
  ),
);
export const getActiveNotifications = asynchronous(active);
export const getActiveNotificationCount = asynchronous(() => active().length);
export const addSlot = asynchronous((type: number) => keep(SLOTS, [...new Set([...slots(), type])]));
export const getSlot = asynchronous((type: number) => (slots().includes(type) ? describeSlot(type) : null));
export const getSlots = asynchronous(() => slots().map(describeSlot));
export const removeSlot = asynchronous((type: number) =>
  keep(
    SLOTS,
    slots().filter((each) => each !== type),
  ),
);
export const removeAllSlots = asynchronous(() => keep(SLOTS, []));
export const isSupportTemplate = asynchronous((name: string) => name === 'downloadTemplate');
export const isDistributedEnabled = asynchronous(() => false);
export const getNotificationSetting = asynchronous(() => ({ vibrationEnabled: false, soundEnabled: false }));
export const setBadgeNumber = acknowledged;

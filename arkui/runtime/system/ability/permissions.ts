/** Permissions: those granted at install, and those that the user is asked for, once. */
import { Emitter, emit } from '../../core/emitter';
import { permissionError } from '../../host/errors';
import { isRequested, manifest } from '../../host/manifest';
import { manifestText } from '../../host/resources';
import { here, sign } from '../../host/signs';
import { appLabel, askToAllow, say } from './ask';

export const tokenId = 0x20100000 + (__host.uid % 0x10000);

export const permissionEvents = new Emitter();

/** What the user grants, in the groups that share one prompt: Chinese name, English name, members. */
const GROUPS = [
  ['位置', 'location', 'LOCATION APPROXIMATELY_LOCATION LOCATION_IN_BACKGROUND'],
  ['相机', 'camera', 'CAMERA'],
  ['麦克风', 'microphone', 'MICROPHONE'],
  ['日历', 'calendar', 'READ_CALENDAR WRITE_CALENDAR READ_WHOLE_CALENDAR WRITE_WHOLE_CALENDAR'],
  ['通讯录', 'contacts', 'READ_CONTACTS WRITE_CONTACTS'],
  ['图片和视频', 'photos and videos', 'READ_IMAGEVIDEO WRITE_IMAGEVIDEO MEDIA_LOCATION'],
  ['音乐和音频', 'music and audio', 'READ_AUDIO WRITE_AUDIO'],
  ['文件', 'files', 'READ_MEDIA WRITE_MEDIA READ_DOCUMENT WRITE_DOCUMENT'],
  ['文件夹', 'folders', 'READ_WRITE_DOWNLOAD_DIRECTORY READ_WRITE_DOCUMENTS_DIRECTORY READ_WRITE_DESKTOP_DIRECTORY'],
  ['运动数据', 'motion data', 'ACTIVITY_MOTION'],
  ['身体传感器', 'body sensors', 'READ_HEALTH_DATA'],
  ['附近的设备', 'nearby devices', 'DISTRIBUTED_DATASYNC ACCESS_BLUETOOTH ACCESS_NEARLINK'],
  ['剪贴板', 'clipboard', 'READ_PASTEBOARD'],
  ['跨应用关联', 'activity in other apps', 'APP_TRACKING_CONSENT'],
  ['电话', 'calls', 'ANSWER_CALL MANAGE_VOICEMAIL READ_CALL_LOG WRITE_CALL_LOG'],
  ['信息', 'messages', 'READ_MESSAGES SEND_MESSAGES RECEIVE_SMS RECEIVE_MMS'],
].map(([chinese, english, members]) => ({
  chinese,
  english,
  members: members.split(' ').map((name) => `ohos.permission.${name}`),
}));

function needsUser(name: string): boolean {
  return GROUPS.some(({ members }) => members.includes(name));
}

/** `granted`, `denied`, or `undefined` before the user was asked. */
export function decision(name: string): string | undefined {
  return __host.setting(`permission ${name}`);
}

export function isGranted(name: string): boolean {
  return isRequested(name) && (!needsUser(name) || decision(name) === 'granted');
}

/** Throws error 201 unless the app holds `ohos.permission.<name>`. */
export function demand(name: string): void {
  if (!isGranted(`ohos.permission.${name}`)) throw permissionError();
  // Each request is logged already.
  if (name !== 'INTERNET') noteUse(name);
}

/** Tells a run that the app's call makes use of a permission, if the app holds it. */
export function noteUse(name: string): void {
  if (isGranted(`ohos.permission.${name}`)) sign('permission', name, here());
}

/** Shows one prompt for each group that holds one of `names`. */
export async function prompt(names: string[]): Promise<void> {
  const groups = GROUPS.filter(({ members }) => members.some((name) => names.includes(name)));
  for (const [index, { chinese, english, members }] of groups.entries()) {
    const asked = members.filter((name) => names.includes(name));
    const declared = manifest.modules.flatMap((module) => module.requestPermissions ?? []);
    const allowed = await askToAllow(
      say(`允许“${appLabel()}”访问你的${chinese}？`, `Allow ${appLabel()} to access your ${english}?`),
      manifestText(declared.find(({ name }) => name === asked[0])?.reason),
      groups.length > 1 ? `${index + 1} / ${groups.length}` : undefined,
    );
    for (const name of asked) {
      __host.setSetting(`permission ${name}`, allowed ? 'granted' : 'denied');
      if (allowed) emit(permissionEvents, 'change', { change: 1, tokenID: tokenId, permissionName: name });
    }
  }
}

const Result = { granted: 0, denied: -1, invalid: 2 };

/** A permission that the user has denied is not asked for again. */
export async function request(names: string[]): Promise<object> {
  const undecided = names.filter((name) => isRequested(name) && needsUser(name) && decision(name) === undefined);
  await prompt(undecided);
  const result = (name: string): number =>
    isGranted(name) ? Result.granted : isRequested(name) ? Result.denied : Result.invalid;
  return {
    permissions: [...names],
    authResults: names.map(result),
    dialogShownResults: names.map((name) => undecided.includes(name)),
    errorReasons: names.map((name) => (isRequested(name) ? 0 : 2)),
  };
}

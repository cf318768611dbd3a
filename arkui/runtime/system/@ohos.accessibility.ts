/** No screen reader or other assistive app is on. */
import { acknowledged, asynchronous } from '../host/errors';

const isOff = (): boolean => false;
const none = (): object[] => [];

export const [isOpenAccessibilitySync, isOpenTouchGuideSync, isScreenReaderOpenSync] = [isOff, isOff, isOff];
export const isOpenAccessibility = asynchronous(isOff);
export const isOpenTouchGuide = asynchronous(isOff);
export const getTouchModeSync = (): string => 'none';
export const getAccessibilityExtensionListSync = none;
export const getAccessibilityExtensionList = asynchronous(none);
export const getAbilityLists = asynchronous(none);
export const sendAccessibilityEvent = acknowledged;
export const sendEvent = acknowledged;

/** The states never change. */
export function on(): void {}
export function off(): void {}

export class EventInfo {
  constructor(type: string | object, bundleName?: string, triggerAction?: string) {
    Object.assign(this, typeof type === 'object' ? type : { type, bundleName, triggerAction });
  }
}

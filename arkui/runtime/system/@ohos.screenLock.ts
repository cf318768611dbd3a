/** The screen is never locked, and has no password. */
import { asynchronous } from '../host/errors';

export const isLocked = (): boolean => false;
export const isScreenLocked = asynchronous(isLocked);
export const isSecureMode = asynchronous(() => false);
export const unlock = asynchronous(() => true);
export const unlockScreen = asynchronous((): void => undefined);

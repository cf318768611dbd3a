/** Recovery from a crash, which is accepted and never done, so that the crash is seen. Restarting is a gap. */
export function enableAppRecovery(): void {}

export function setRestartWant(): void {}

export const saveAppState = (): boolean => false;

/** Calls. `makeCall` hands a number to a dialler that is not shown, and no call is ever under way. */
import { acknowledged, asynchronous } from '../host/errors';

const IDLE = 0;
const EMERGENCY_NUMBERS = ['110', '112', '119', '120', '122', '911', '999'];

export const makeCall = acknowledged;
export const hasVoiceCapability = (): boolean => true;
export const hasCallSync = (): boolean => false;
export const hasCall = asynchronous(hasCallSync);
export const getCallStateSync = (): number => IDLE;
export const getCallState = asynchronous(getCallStateSync);
export const isEmergencyPhoneNumber = asynchronous((number: string) => EMERGENCY_NUMBERS.includes(number));

/** Which hand holds the phone. None does, so listeners hear nothing. */
import { moduleEvents } from '../core/emitter';

const UNKNOWN_STATUS = 0;

export const { on, off } = moduleEvents();
export const getRecentOperatingHandStatus = (): number => UNKNOWN_STATUS;

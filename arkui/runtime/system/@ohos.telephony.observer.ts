/** Listeners for calls, SIM cards and the mobile network, none of which ever changes. */
import { moduleEvents } from '../core/emitter';

export const { on, off } = moduleEvents();

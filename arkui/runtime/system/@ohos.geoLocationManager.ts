/** Location. The device stands still in the middle of Shanghai. Geocoding needs a server, and is a gap. */
import { after, nanosecondsSinceBoot, now } from '../host/clock';
import { emit, moduleEvents } from '../core/emitter';
import { asynchronous } from '../host/errors';
import { simulated, simulation } from '../host/invention';
import { demand, noteUse } from './ability/permissions';

const FIX_MS = 200;

function locate(): object {
  demand('APPROXIMATELY_LOCATION');
  noteUse('LOCATION');
  const motion = { altitude: 4, accuracy: 10, speed: 0, direction: 0 };
  return {
    latitude: 31.2304,
    longitude: 121.4737,
    ...motion,
    timeStamp: now(),
    timeSinceBoot: nanosecondsSinceBoot(),
  };
}

export const getLastLocation = simulated('@ohos.geoLocationManager.getLastLocation', locate);
export const getCurrentLocation = asynchronous(simulated('@ohos.geoLocationManager.getCurrentLocation', locate));
export const isLocationEnabled = (): boolean => true;
export const isGeocoderAvailable = (): boolean => false;

const events = moduleEvents();
export const { off } = events;

const following = simulation('@ohos.geoLocationManager.on');

export function on(type: string, ...rest: unknown[]): void {
  const location = type === 'locationChange' ? locate() : undefined;
  events.on(type, ...rest);
  if (!location) return;
  following()();
  after(FIX_MS, () => emit(events.source, type, location));
}

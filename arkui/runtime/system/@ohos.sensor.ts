/** The sensors of a phone that lies still, face up, in a lit room. The geometric helpers are gaps. */
import { after, nanosecondsSinceBoot } from '../host/clock';
import { Emitter, emit, listenerCount } from '../core/emitter';
import type { Listener } from '../core/emitter';
import { asynchronous, businessError, parameterError } from '../host/errors';
import { simulated } from '../host/invention';
import { demand } from './ability/permissions';

interface Kind {
  name: string;
  /** Absent for a sensor that only reports an event, and so stays silent. */
  reading?: object;
  /** It reports at intervals, and not only when its value changes. */
  repeats?: true;
  permission?: string;
}

/** The default interval. A shorter one would only repeat the same reading more often. */
const INTERVAL_MS = 200;
const STILL = { x: 0, y: 0, z: 0 };
const DOWN = { x: 0, y: 0, z: 9.8 };
const FIELD = { x: -3, y: 33, z: -35 };
const UNBIASED = { biasX: 0, biasY: 0, biasZ: 0 };

const KINDS: Readonly<Record<number, Kind | undefined>> = {
  1: { name: 'accelerometer', reading: DOWN, repeats: true, permission: 'ACCELEROMETER' },
  2: { name: 'gyroscope', reading: STILL, repeats: true, permission: 'GYROSCOPE' },
  5: { name: 'ambient light', reading: { intensity: 300 } },
  6: { name: 'magnetic field', reading: FIELD, repeats: true },
  8: { name: 'barometer', reading: { pressure: 1013 }, repeats: true },
  10: { name: 'hall', reading: { status: 0 } },
  12: { name: 'proximity', reading: { distance: 5 } },
  13: { name: 'humidity', reading: { humidity: 50 } },
  256: { name: 'orientation', reading: { alpha: 0, beta: 0, gamma: 0 }, repeats: true },
  257: { name: 'gravity', reading: DOWN, repeats: true },
  258: { name: 'linear accelerometer', reading: STILL, repeats: true, permission: 'ACCELEROMETER' },
  259: { name: 'rotation vector', reading: { ...STILL, w: 1 }, repeats: true },
  260: { name: 'ambient temperature', reading: { temperature: 22 } },
  261: { name: 'raw magnetic field', reading: { ...FIELD, ...UNBIASED }, repeats: true },
  263: { name: 'raw gyroscope', reading: { ...STILL, ...UNBIASED }, repeats: true, permission: 'GYROSCOPE' },
  264: { name: 'significant motion' },
  265: { name: 'pedometer detection', permission: 'ACTIVITY_MOTION' },
  266: { name: 'pedometer', reading: { steps: 4200 }, permission: 'ACTIVITY_MOTION' },
  278: { name: 'heart rate', reading: { heartRate: 72 }, permission: 'READ_HEALTH_DATA' },
  280: { name: 'wear detection', reading: { value: 0 } },
  281: { name: 'raw accelerometer', reading: { ...DOWN, ...UNBIASED }, repeats: true, permission: 'ACCELEROMETER' },
};

const events = new Emitter();
const reporting = new Set<number>();

function kindOf(id: number): Kind {
  const kind = KINDS[id];
  if (!kind) throw businessError(14500102, 'The sensor is not supported by the device.');
  return kind;
}

function report(id: number): void {
  const { reading, repeats } = kindOf(id);
  if (!reading || reporting.has(id)) return;
  reporting.add(id);
  after(INTERVAL_MS, () => {
    reporting.delete(id);
    emit(events, id, { ...reading, timestamp: nanosecondsSinceBoot(), accuracy: 3 });
    if (repeats && listenerCount(events, id) > 0) report(id);
  });
}

function listening(how: 'on' | 'once'): (id: number | string, listener: Listener) => void {
  return (id, listener) => {
    if (typeof listener !== 'function') throw parameterError('The callback must be a function.');
    if (typeof id === 'string') return;
    const { permission } = kindOf(id);
    if (permission) demand(permission);
    events[how](id, listener);
    report(id);
  };
}

export const on = simulated('@ohos.sensor.on', listening('on'));
export const once = simulated('@ohos.sensor.once', listening('once'));

/** A description of the sensor may come before the listener. */
export function off(id: number | string, ...rest: unknown[]): void {
  events.off(id, rest.find((each) => typeof each === 'function') as Listener | undefined);
}

export function getSingleSensorSync(sensorId: number): object {
  const versions = { vendorName: 'virtual', firmwareVersion: '1.0', hardwareVersion: '1.0' };
  const limits = { maxRange: 1000, minSamplePeriod: 5e6, maxSamplePeriod: 1e9, precision: 0.01, power: 0.2 };
  return { sensorId, sensorName: kindOf(sensorId).name, ...versions, ...limits };
}

export const getSensorListSync = (): object[] => Object.keys(KINDS).map((id) => getSingleSensorSync(Number(id)));
export const getSensorList = asynchronous(getSensorListSync);
export const getSingleSensor = asynchronous(getSingleSensorSync);

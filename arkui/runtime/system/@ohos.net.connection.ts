/** The network's state: Wi-Fi, or none while the device is offline. */
import { after } from '../host/clock';
import { Emitter, emit } from '../core/emitter';
import { hold, letGo } from '../host/handles';
import { asynchronous, businessError, permissionError } from '../host/errors';
import { isRequested } from '../host/manifest';
import { simulated } from '../host/invention';
import { watchConnection } from '../host/network';
import { lacksPackage } from '../host/system-modules';

interface Handle {
  netId: number;
}

const [WIFI_ID, BEARER_WIFI] = [100, 1];
const CAPABILITIES = { notMetered: 11, internet: 12, notVpn: 15, validated: 16 };

/** A build adds the permissions of an app's libraries to its own, so one that is missing may have asked for this. */
function demandPermission(): void {
  if (!isRequested('ohos.permission.GET_NETWORK_INFO') && !lacksPackage()) throw permissionError();
}

function isOnline(): boolean {
  demandPermission();
  return __network.isOnline();
}

function check(handle: Handle): void {
  if (!isOnline() || handle?.netId !== WIFI_ID) throw businessError(2100001, 'Invalid parameter value.');
}

export const hasDefaultNetSync = (): boolean => isOnline();
export const getDefaultNetSync = (): Handle => ({ netId: isOnline() ? WIFI_ID : 0 });
export const getAllNetsSync = (): Handle[] => (isOnline() ? [getDefaultNetSync()] : []);
export const isDefaultNetMeteredSync = (): boolean => (demandPermission(), false);

export function getNetCapabilitiesSync(handle: Handle): object {
  check(handle);
  const networkCap = Object.values(CAPABILITIES);
  return { linkUpBandwidthKbps: 0, linkDownBandwidthKbps: 0, networkCap, bearerTypes: [BEARER_WIFI] };
}

function properties(handle: Handle): object {
  check(handle);
  const linkAddresses = [{ address: { address: '192.0.2.2', family: 1, port: 0 }, prefixLength: 24 }];
  return { interfaceName: 'wlan0', domains: '', linkAddresses, dnses: [], routes: [], mtu: 1500 };
}

export const getConnectionPropertiesSync = simulated('@ohos.net.connection.getConnectionPropertiesSync', properties);
export const hasDefaultNet = asynchronous(hasDefaultNetSync);
export const getDefaultNet = asynchronous(getDefaultNetSync);
export const getAllNets = asynchronous(getAllNetsSync);
export const isDefaultNetMetered = asynchronous(isDefaultNetMeteredSync);
export const getNetCapabilities = asynchronous(getNetCapabilitiesSync);
export const getConnectionProperties = asynchronous(
  simulated('@ohos.net.connection.getConnectionProperties', properties),
);
export const getDefaultHttpProxy = asynchronous(() => ({ host: '', port: 0, exclusionList: [] }));

class NetConnection extends Emitter {
  private _unwatch: (() => void) | undefined;

  register = asynchronous(() => {
    demandPermission();
    hold(this, 'listeners');
    this._unwatch ??= watchConnection((isUp) => (isUp ? this._announce() : emit(this, 'netLost', { netId: WIFI_ID })));
    after(5, () => (__network.isOnline() ? this._announce() : emit(this, 'netUnavailable')));
  });

  unregister = asynchronous(() => {
    letGo(this);
    this._unwatch?.();
    this._unwatch = undefined;
  });

  private _announce(): void {
    const netHandle = getDefaultNetSync();
    emit(this, 'netAvailable', netHandle);
    emit(this, 'netCapabilitiesChange', { netHandle, netCap: getNetCapabilitiesSync(netHandle) });
  }
}

export const createNetConnection = (): NetConnection => new NetConnection();

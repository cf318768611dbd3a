/** Finding other devices, of which there are none. It serves the older `distributedHardware.deviceManager` too. */
import { Emitter } from '../core/emitter';
import { asynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { ODID, marketName } from './@ohos.deviceInfo';

const PHONE = 0x0e;

class DeviceManager extends Emitter {
  getAvailableDeviceListSync = (): object[] => [];
  getAvailableDeviceList = asynchronous(this.getAvailableDeviceListSync);
  getTrustedDeviceListSync = this.getAvailableDeviceListSync;
  getTrustedDeviceList = this.getAvailableDeviceList;
  getLocalDeviceId = (): string => ODID;
  getLocalDeviceNetworkId = this.getLocalDeviceId;
  getLocalDeviceName = (): string => marketName;
  getLocalDeviceType = (): number => PHONE;
  getLocalDeviceInfoSync = (): object => ({
    deviceId: ODID,
    networkId: ODID,
    deviceName: marketName,
    deviceType: PHONE,
  });
  getLocalDeviceInfo = asynchronous(this.getLocalDeviceInfoSync);

  startDiscovering(): void {}
  stopDiscovering(): void {}
  startDeviceDiscovery(): void {}
  stopDeviceDiscovery(): void {}
  release(): void {}
}
openEnded(DeviceManager, '@ohos.distributedDeviceManager.DeviceManager');

const make = (): DeviceManager => new DeviceManager();

export function createDeviceManager(_bundle: string, callback?: unknown): unknown {
  return callback ? asynchronous(make)(callback) : make();
}

export function releaseDeviceManager(): void {}

/** A healthy battery that is not charging. */
import { simulatedFields } from '../host/invention';

export default simulatedFields('@ohos.batteryInfo', {
  batterySOC: 80,
  chargingStatus: 0,
  healthStatus: 1,
  pluggedType: 0,
  voltage: 4_100_000,
  technology: 'Li-poly',
  batteryTemperature: 280,
  isBatteryPresent: true,
  batteryCapacityLevel: 2,
  nowCurrent: -300,
});

/** What the device says of itself. */
import { profile } from '../host/profile';
import { simulatedFields } from '../host/invention';

/** The release that brought each API level, from 9 on. */
const RELEASES = '3.2.0 4.0.0 4.1.0 5.0.0 5.0.1 5.0.2 5.0.3 5.0.4 5.0.5 5.1.0 5.1.1 6.0.0 6.0.1 6.0.2 6.1.0'.split(' ');

const release = RELEASES[Math.min(Math.max(profile.apiLevel - 9, 0), RELEASES.length - 1)];

export const [majorVersion, seniorVersion, featureVersion] = release.split('.').map(Number);
export const buildVersion = 0;
export const sdkApiVersion = profile.apiLevel;
export const firstApiVersion = profile.apiLevel;
export const osFullName = `OpenHarmony-${release}.0`;
export const osReleaseType = 'Release';
export const displayVersion = `OpenHarmony ${release}`;
export const incrementalVersion = release;
export const distributionOSName = 'OpenHarmony';
export const distributionOSVersion = release;
export const distributionOSApiName = release;
export const distributionOSApiVersion = majorVersion * 10_000 + seniorVersion * 100 + featureVersion;
export const distributionOSReleaseType = osReleaseType;
export const deviceType = profile.deviceType;
export const manufacture = 'hapscope';
export const brand = manufacture;
export const marketName = 'Virtual device';
export const productSeries = 'virtual';
export const productModel = productSeries;
export const productModelAlias = productSeries;
export const softwareModel = productSeries;
export const hardwareModel = productSeries;
export const hardwareProfile = 'default';
export const bootloaderVersion = 'bootloader';
export const abiList = 'arm64-v8a';
export const securityPatchTag = '2025/06/01';
export const versionId = `${deviceType}/${manufacture}/${productModel}/${osFullName}/${sdkApiVersion}`;
export const buildType = 'default';
export const buildUser = 'default';
export const buildHost = 'default';
export const buildTime = 'default';
export const buildRootHash = 'default';
export const ODID = '00000000-0000-4000-8000-000000000001';
export const performanceClass = 0;
/** Only system apps may read these. */
export const serial = '';
export const udid = '';

/** What tells one make or one phone from another. */
export default simulatedFields('@ohos.deviceInfo', {
  manufacture,
  brand,
  marketName,
  productSeries,
  productModel,
  softwareModel,
  hardwareModel,
  versionId,
  ODID,
});

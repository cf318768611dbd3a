/** The app's name and version, its end, and the sizes of picture caches, which change nothing here. */
import { currentAbility } from './ability/abilities';
import { soon } from '../host/errors';
import { bundleName, manifest } from '../host/manifest';
import { appLabel } from './ability/ask';

const { versionName, versionCode } = manifest.app;
const ignored = (): void => undefined;

export const getInfo = (): object => ({ appID: bundleName, appName: appLabel(), versionName, versionCode });
export const terminate = (): void => soon(() => currentAbility()?.terminate());
export { ignored as setImageCacheCount, ignored as setImageRawDataCacheSize, ignored as setImageFileCacheSize };

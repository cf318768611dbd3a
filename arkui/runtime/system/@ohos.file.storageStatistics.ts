/** How full the device is, and how much of that is the app's. */
import { asynchronous } from '../host/errors';
import { simulated } from '../host/invention';
import { listFileSync } from './@ohos.file.fs';
import { sizeOf } from './files/access';

const GIGABYTE = 2 ** 30;
const STORAGE = '/data/storage/el2';

const size = (call: string, gigabytes: number): (() => number) =>
  simulated(`@ohos.file.storageStatistics.${call}`, () => gigabytes * GIGABYTE);

export const getTotalSizeSync = size('getTotalSizeSync', 128);
export const getFreeSizeSync = size('getFreeSizeSync', 64);
export const getTotalSize = asynchronous(size('getTotalSize', 128));
export const getFreeSize = asynchronous(size('getFreeSize', 64));

export const getCurrentBundleStats = asynchronous(() => {
  const stats = { appSize: 0, cacheSize: 0, dataSize: 0 };
  for (const file of listFileSync(STORAGE, { recursion: true })) {
    stats[file.includes('/cache/') ? 'cacheSize' : 'dataSize'] += sizeOf(STORAGE + file) ?? 0;
  }
  return stats;
});

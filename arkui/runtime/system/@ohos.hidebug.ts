/** Memory figures, all taken from the size of the engine's heap. */
import { simulated } from '../host/invention';

/** The heap differs between hosts, and a run must not. So it is given in whole steps of 64 MB. */
const STEP = 64 << 20;

const bytes = (): bigint => BigInt(Math.ceil(__host.heapBytes() / STEP) * STEP);
const kilobytes = (): bigint => bytes() / 1024n;

export const getPss = simulated('@ohos.hidebug.getPss', kilobytes);
export const getVss = simulated('@ohos.hidebug.getVss', kilobytes);
export const getPrivateDirty = simulated('@ohos.hidebug.getPrivateDirty', kilobytes);
export const getSharedDirty = simulated('@ohos.hidebug.getSharedDirty', (): bigint => 0n);
export const getNativeHeapSize = simulated('@ohos.hidebug.getNativeHeapSize', bytes);
export const getNativeHeapAllocatedSize = simulated('@ohos.hidebug.getNativeHeapAllocatedSize', bytes);
export const getNativeHeapFreeSize = simulated('@ohos.hidebug.getNativeHeapFreeSize', (): bigint => 0n);
export const isDebugState = (): boolean => false;

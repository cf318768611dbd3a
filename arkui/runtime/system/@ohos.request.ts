/** Downloads to a file. */
import { Emitter, emit } from '../core/emitter';
import { asynchronous, businessError } from '../host/errors';
import { openEnded } from '../host/gap';
import { nameOf, sizeOf, writeAll } from './files/access';
import { exchange } from './net/exchange';

export const NETWORK_MOBILE = 0x1;
export const NETWORK_WIFI = 0x10000;
export const ERROR_FILE_ERROR = 3;
export const ERROR_UNHANDLED_HTTP_CODE = 7;
export const ERROR_OFFLINE = 9;

class DownloadTask extends Emitter {
  delete = asynchronous(() => true);
  remove = this.delete;
}
openEnded(DownloadTask, '@ohos.request.DownloadTask');

export const downloadFile = asynchronous(
  (context: { cacheDir: string }, config: { url: string; filePath?: string }) => {
    const path = config.filePath ?? `${context.cacheDir}/${nameOf(String(config.url))}`;
    if (sizeOf(path) !== undefined) throw businessError(13400002, 'bad file path Download File already exists');
    const task = new DownloadTask();
    exchange('GET', config.url, '')
      .then(({ status, body }) => {
        if (status >= 400) return emit(task, 'fail', ERROR_UNHANDLED_HTTP_CODE);
        writeAll(path, body);
        emit(task, 'progress', body.length, body.length);
        emit(task, 'complete');
      })
      .catch(() => emit(task, 'fail', __host.online ? ERROR_FILE_ERROR : ERROR_OFFLINE));
    return task;
  },
);

/** Downloads to a file, and uploads. */
import { decode } from '../core/bytes';
import { Emitter, emit } from '../core/emitter';
import { asynchronous, businessError } from '../host/errors';
import { openEnded } from '../host/gap';
import { nameOf, sizeOf, writeAll } from './files/access';
import { exchange, formOf } from './net/exchange';

export const NETWORK_MOBILE = 0x1;
export const NETWORK_WIFI = 0x10000;
export const ERROR_FILE_ERROR = 3;
export const ERROR_UNHANDLED_HTTP_CODE = 7;
export const ERROR_OFFLINE = 9;

/** What an upload's task says of each file. */
const UPLOAD = { done: 0, refused: 5, unreachable: 17 };

class DownloadTask extends Emitter {
  delete = asynchronous(() => true);
  remove = this.delete;
}
openEnded(DownloadTask, '@ohos.request.DownloadTask');

class UploadTask extends Emitter {
  delete = asynchronous(() => true);
  remove = this.delete;
}
openEnded(UploadTask, '@ohos.request.UploadTask');

interface Context {
  cacheDir: string;
}

export const downloadFile = asynchronous(
  (context: Context, { url, filePath, header }: { url: string; filePath?: string; header?: object }) => {
    const path = filePath ?? `${context.cacheDir}/${nameOf(String(url))}`;
    if (sizeOf(path) !== undefined) throw businessError(13400002, 'bad file path Download File already exists');
    const task = new DownloadTask();
    exchange({ method: 'GET', url, headers: header, purpose: 'bytes' })
      .then(({ status, body }) => {
        if (status >= 400) return emit(task, 'fail', ERROR_UNHANDLED_HTTP_CODE);
        writeAll(path, body);
        emit(task, 'progress', body.length, body.length);
        emit(task, 'complete');
      })
      .catch(() => emit(task, 'fail', __network.isOnline() ? ERROR_FILE_ERROR : ERROR_OFFLINE));
    return task;
  },
);

interface Upload {
  url: string;
  method?: string;
  header?: object;
  files?: { uri: string }[];
  data?: { name: string; value: string }[];
}

/** The form's fields are sent, and the files are not. */
export const uploadFile = asynchronous((context: Context, { url, method = 'POST', header, files, data }: Upload) => {
  const task = new UploadTask();
  const paths = (files ?? []).map(({ uri }) => String(uri).replace('internal://cache', context.cacheDir));
  const size = paths.reduce((sum, path) => sum + (sizeOf(path) ?? 0), 0);
  const end = (responseCode: number, message: string): void => {
    const states = paths.map((path) => ({ path, responseCode, message }));
    emit(task, responseCode === UPLOAD.done ? 'complete' : 'fail', states);
  };
  const body = formOf(new Map((data ?? []).map(({ name, value }) => [name, value])));
  exchange({ method: method.toUpperCase(), url, headers: header, body, purpose: 'text' }).then(
    ({ status, headers, body: answer }) => {
      emit(task, 'progress', size, size);
      emit(task, 'headerReceive', { headers, body: decode(answer) });
      if (status < 400) end(UPLOAD.done, 'file uploaded successfully');
      else end(UPLOAD.refused, 'http protocol error');
    },
    () => end(UPLOAD.unreachable, 'network disconnected'),
  );
  return task;
});

/** Web sockets, which never connect: an HTTP Archive cannot hold a conversation. */
import { after } from '../host/clock';
import { Emitter, emit } from '../core/emitter';
import { businessError, makeAsynchronous } from '../host/errors';
import { reportFailure } from '../host/log';
import { demand } from './ability/permissions';
import { requestName } from './net/exchange';

const CONNECTION_FAILED = 200;

class WebSocket extends Emitter {
  connect(url: string): boolean {
    demand('INTERNET');
    reportFailure('request', requestName('GET', String(url)));
    after(50, () => emit(this, 'error', businessError(CONNECTION_FAILED, 'The connection failed.')));
    return true;
  }

  send(): never {
    throw businessError(-1, 'The socket is not connected.');
  }

  close(): boolean {
    return true;
  }
}
makeAsynchronous(WebSocket, 'connect send close');

export const createWebSocket = (): WebSocket => new WebSocket();

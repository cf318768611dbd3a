/** Web sockets. A server sends a few messages as one opens, and answers the first that the app sends. */
import { decode } from '../core/bytes';
import { Emitter, emit } from '../core/emitter';
import { raw } from '../core/observed';
import { hold, letGo } from '../host/handles';
import { after } from '../host/clock';
import { businessError, makeAsynchronous } from '../host/errors';
import { Use } from '../host/invention';
import { ask, watchConnection } from '../host/network';
import type { Answer, Request } from '../host/network';
import { demand } from './ability/permissions';
import { bodyOf, mark } from './net/exchange';

const CONNECTION_FAILED = 200;
const CLOSED = { normally: 1000, abnormally: 1006 };
/** An app may answer each message with one of its own, so the server falls silent after this many. */
const MOST_REPLIES = 12;
const MESSAGE_MS = 30;

class WebSocket extends Emitter {
  private _open: { request: Request; use: Use; replies: number; unwatch: () => void } | undefined;
  /** The listener's own call stands for the messages that it is given. */
  private _listened: Use | undefined;

  override on(type: unknown, ...rest: unknown[]): void {
    if (type === 'message') this._listened = new Use('on');
    super.on(type, ...rest);
  }

  connect(url: string, options?: { header?: object }): boolean {
    demand('INTERNET');
    const request: Request = { method: 'GET', url: String(url), purpose: 'socket', headers: options?.header };
    const use = new Use();
    hold(raw(this), 'sockets');
    const answer = ask(request, use.stack);
    after(answer.delayMs, () => {
      if (answer.failure !== null || answer.status >= 300) {
        mark(answer, request, use);
        letGo(raw(this));
        return emit(this, 'error', businessError(CONNECTION_FAILED, 'The connection failed.'));
      }
      const unwatch = watchConnection((isOnline) => isOnline || this._end(CLOSED.abnormally));
      this._open = { request, use, replies: 0, unwatch };
      emit(this, 'open', undefined, { status: answer.status, message: 'Switching Protocols' });
      this._deliver(answer, request, 0);
    });
    return true;
  }

  send(data: unknown): boolean {
    const open = this._open;
    if (!open) throw businessError(-1, 'The socket is not connected.');
    if (open.replies++ < MOST_REPLIES) {
      const request = { ...open.request, method: 'POST', body: bodyOf(data) || ' ' };
      const answer = ask(request, open.use.stack);
      if (answer.failure === null && answer.status < 300) this._deliver(answer, request, answer.delayMs);
    }
    return true;
  }

  close(options?: { code?: number; reason?: string }): boolean {
    after(MESSAGE_MS, () => this._end(options?.code ?? CLOSED.normally, options?.reason));
    return true;
  }

  private _deliver(answer: Answer, request: Request, delay: number): void {
    const open = this._open;
    const messages = decode(answer.body).split('\n').filter(Boolean);
    messages.forEach((message, index) =>
      after(delay + (index + 1) * MESSAGE_MS, () => {
        if (this._open !== open) return;
        if (this._listened) mark(answer, request, this._listened);
        emit(this, 'message', undefined, message);
      }),
    );
  }

  private _end(code: number, reason = ''): void {
    letGo(raw(this));
    if (!this._open) return;
    this._open.unwatch();
    this._open = undefined;
    emit(this, 'close', undefined, { code, reason });
  }
}
makeAsynchronous(WebSocket, 'connect send close');

export const createWebSocket = (): WebSocket => new WebSocket();

/** Common events. Only the app's own reach it: nothing else happens on this device. */
import { raw } from '../core/observed';
import { after } from '../host/clock';
import { asynchronous, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { hold, letGo } from '../host/handles';

type Receiver = (error: undefined, data: object) => void;

interface Published {
  code?: number;
  data?: string;
  bundleName?: string;
  parameters?: object;
}

class Subscriber {
  _latest: Published = {};

  constructor(readonly _info: { events: string[] }) {}

  getSubscribeInfoSync(): object {
    return this._info;
  }

  getCodeSync(): number {
    return this._latest.code ?? 0;
  }

  getDataSync(): string {
    return this._latest.data ?? '';
  }

  finishCommonEvent(): void {}
}
makeAsynchronous(Subscriber, 'getSubscribeInfo getCode getData finishCommonEvent');
openEnded(Subscriber, '@ohos.commonEventManager.CommonEventSubscriber');

const receivers = new Map<Subscriber, Receiver>();

export const createSubscriberSync = (info: { events: string[] }): Subscriber => new Subscriber(info);
export const createSubscriber = asynchronous(createSubscriberSync);
export const unsubscribe = asynchronous((subscriber: Subscriber): void => {
  letGo(raw(subscriber));
  receivers.delete(raw(subscriber));
});

export function subscribe(subscriber: Subscriber, receiver: Receiver): void {
  if (!(subscriber instanceof Subscriber)) return;
  hold(raw(subscriber), 'listeners');
  receivers.set(raw(subscriber), receiver);
}

export function subscribeToEvent(subscriber: Subscriber, receiver: (data: object) => void): Promise<void> {
  return Promise.resolve(subscribe(subscriber, (_, data) => receiver(data)));
}

export const publish = asynchronous((event: string, published?: Published) => {
  const sent = {
    event,
    code: 0,
    data: '',
    bundleName: '',
    parameters: {},
    ...JSON.parse(JSON.stringify(published ?? {})),
  };
  for (const subscriber of [...receivers.keys()].filter(({ _info }) => _info.events.includes(event))) {
    after(2, () => {
      subscriber._latest = sent;
      receivers.get(subscriber)?.(undefined, sent);
    });
  }
});

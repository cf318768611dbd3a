/** The `Web` of atomic services. */
import { composed, plain } from '../advanced/composed';

const EVENTS = [
  'onErrorReceive',
  'onPageBegin',
  'onPageEnd',
  'onControllerAttached',
  'onLoadIntercept',
  'onProgressChange',
];

export { WebviewController as AtomicServiceWebController } from './@ohos.web.webview';

export const AtomicServiceWeb = composed(`src controller ${EVENTS.join(' ')}`, (given) =>
  plain('Web', () => [
    [{ src: given.src, controller: given.controller }],
    Object.fromEntries(EVENTS.map((event) => [event, given[event]])),
  ]),
);

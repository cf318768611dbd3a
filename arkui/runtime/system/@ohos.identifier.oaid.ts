/** The advertising identifier, which is all zeros until the user allows tracking. */
import { asynchronous } from '../host/errors';
import { simulated } from '../host/invention';
import { isGranted, noteUse } from './ability/permissions';

export const getOAID = asynchronous(
  simulated('@ohos.identifier.oaid.getOAID', () => {
    noteUse('APP_TRACKING_CONSENT');
    return isGranted('ohos.permission.APP_TRACKING_CONSENT')
      ? '5ca1ab1e-0000-4000-8000-000000000001'
      : '00000000-0000-0000-0000-000000000000';
  }),
);

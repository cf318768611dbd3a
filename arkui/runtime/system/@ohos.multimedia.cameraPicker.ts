/** The system's camera, as a prompt that takes a photo or is cancelled. Filming is a gap. */
import { asynchronous } from '../host/errors';
import { reportGap, unsupported } from '../host/gap';
import { simulated } from '../host/invention';
import { takePhoto } from './files/choosing';

const FILMING = '@ohos.multimedia.cameraPicker.pick(video)';

export class PickerProfile {}

export class PickerResult {}

const photograph = simulated('@ohos.multimedia.cameraPicker.pick', takePhoto, (uri) => uri === undefined);

export const pick = asynchronous(async (_context: unknown, types: string[], profile?: { saveUri?: string }) => {
  if (!types.includes('photo')) {
    reportGap(FILMING);
    throw unsupported(FILMING);
  }
  const uri = await photograph(profile?.saveUri);
  return { resultCode: uri === undefined ? -1 : 0, resultUri: uri ?? '', mediaType: 'photo' };
});

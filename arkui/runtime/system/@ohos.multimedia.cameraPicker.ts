/** The system's camera, as a prompt that takes a photo or is cancelled. Filming is a gap. */
import { asynchronous } from '../host/errors';
import { reportGap, unsupported } from '../host/gap';
import { takePhoto } from './files/choosing';

const FILMING = '@ohos.multimedia.cameraPicker.pick(video)';

export class PickerProfile {}

export class PickerResult {}

export const pick = asynchronous(async (_context: unknown, types: string[], profile?: { saveUri?: string }) => {
  if (!types.includes('photo')) {
    reportGap(FILMING);
    throw unsupported(FILMING);
  }
  const uri = await takePhoto(profile?.saveUri);
  return { resultCode: uri === undefined ? -1 : 0, resultUri: uri ?? '', mediaType: 'photo' };
});

/** Pickers for photos, documents and audio. */
import { asynchronous } from '../host/errors';
import { simulated } from '../host/invention';
import { confirmSaving, pickDocument, pickPhoto, saveDocuments } from './files/choosing';
import { addMedium } from './files/gallery';

interface Saving {
  newFileNames?: string[];
}

class Options {}

export { Options as PhotoSelectOptions, Options as PhotoSaveOptions, Options as PhotoSelectResult };
export { Options as DocumentSelectOptions, Options as DocumentSaveOptions };
export { Options as AudioSelectOptions, Options as AudioSaveOptions };

const selectPhoto = simulated('@ohos.file.picker.PhotoViewPicker.select', pickPhoto, ({ photoUris }) => !photoUris[0]);
const selectDocument = simulated('@ohos.file.picker.DocumentViewPicker.select', pickDocument);

export class PhotoViewPicker {
  select = asynchronous(selectPhoto);
  save = asynchronous(async (options?: Saving) => {
    const names = options?.newFileNames ?? ['IMG.jpg'];
    return (await confirmSaving(names)) ? names.map((name) => addMedium(name)) : [];
  });
}

export class DocumentViewPicker {
  select = asynchronous((options?: { fileSuffixFilters?: string[] }) => selectDocument(options?.fileSuffixFilters));
  save = asynchronous((options?: Saving) => saveDocuments(options?.newFileNames));
  getSelectedIndex = (): number => 0;
}

export class AudioViewPicker extends DocumentViewPicker {
  override select = asynchronous(() => selectDocument(['.mp3,.m4a,.wav,.aac,.ogg,.flac']));
}

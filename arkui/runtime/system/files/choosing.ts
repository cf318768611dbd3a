/** The system's pickers. The documents are those that the app saved, one note, and one song for who asks for sound. */
import { askToChoose, askToConfirm, say } from '../ability/ask';
import { attempt, pathOf, put, sizeOf } from './access';
import { addMedium, isVideo, media, picture, uriOf } from './gallery';

const DOCUMENTS = '/storage/Users/currentUser/Download';
const CAMERA_TINT = 0x40;
/** A silent frame of MPEG-1 Layer III, at 128 kbit/s and 44.1 kHz. */
const MP3_FRAME = Uint8Array.of(0xff, 0xfb, 0x90, ...new Uint8Array(414));

/** Gives the chosen name, or none on Cancel. */
function choose(title: string, names: string[]): Promise<string[]> {
  return askToChoose(title, names, String);
}

/** What the user has picked in this process. */
export const pickedUris = new Set<string>();

export async function pickPhoto(options?: {
  MIMEType?: string;
}): Promise<{ photoUris: string[]; isOriginalPhoto: false }> {
  const fits = (name: string): boolean => options?.MIMEType !== (isVideo(name) ? 'image/*' : 'video/*');
  const names = media().map(({ name }) => name);
  const photoUris = (await choose(say('选择图片', 'Choose a photo'), names.filter(fits))).map(uriOf);
  for (const uri of photoUris) pickedUris.add(uri);
  return { photoUris, isOriginalPhoto: false };
}

/** Gives the photo's URI, which is `target` if the app has named a file for it, or nothing on Cancel. */
export async function takePhoto(target: string | undefined): Promise<string | undefined> {
  if ((await choose(say('相机', 'Camera'), [say('拍照', 'Take a photo')])).length === 0) return undefined;
  if (!target) return addMedium('IMG_003.jpg', picture(CAMERA_TINT));
  put(pathOf(target), picture(CAMERA_TINT));
  return target;
}

const documentUri = (name: string): string => `file://docs${DOCUMENTS}/${encodeURIComponent(name)}`;

/** A filter is written `.txt`, or `Notes|.txt,.md`. */
export async function pickDocument(filters: string[] = []): Promise<string[]> {
  if (sizeOf(`${DOCUMENTS}/notes.txt`) === undefined) put(`${DOCUMENTS}/notes.txt`, 'Milk, eggs and bread\n');
  const endings = filters.flatMap((filter) => filter.replace(/^.*\|/, '').split(','));
  if (endings.includes('.mp3')) put(`${DOCUMENTS}/song.mp3`, MP3_FRAME);
  const fits = (name: string): boolean =>
    endings.length === 0 || endings.some((end) => end === '.*' || name.endsWith(end));
  const names = attempt(() => __files.list(DOCUMENTS)).filter(fits);
  return (await choose(say('选择文件', 'Choose a file'), names)).map(documentUri);
}

export function confirmSaving(names: string[]): Promise<boolean> {
  return askToConfirm(say('保存文件', 'Save a file'), names.join('\n'), say('保存', 'Save'));
}

export async function saveDocuments(wanted: string[] = []): Promise<string[]> {
  const names = (wanted.length > 0 ? wanted : ['untitled']).map((name) => name.replaceAll('/', '_'));
  if (!(await confirmSaving(names))) return [];
  for (const name of names) put(`${DOCUMENTS}/${name}`, '');
  return names.map(documentUri);
}

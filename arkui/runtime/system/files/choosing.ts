/** The system's pickers. The gallery has two photos, and the documents are those that the app saved, and one note. */
import { askToChoose, askToConfirm, say } from '../ability/ask';
import { bytesOf } from '../../core/bytes';
import { attempt, pathOf, put, sizeOf } from './access';

const DOCUMENTS = '/storage/Users/currentUser/Download';
const PHOTO_SIZE = [96, 128];
const PHOTO_TINTS = [0x40, 0xe0];

/** Gives the chosen name, or none on Cancel. */
function choose(title: string, names: string[]): Promise<string[]> {
  return askToChoose(title, names, String);
}

function photo(tint: number): Uint8Array {
  const [width, height] = PHOTO_SIZE;
  const pixels = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    new Uint32Array(pixels.buffer, row * width * 4, width).fill(0xffc00000 | ((row * 2) << 8) | tint);
  }
  return bytesOf(__image.encode(pixels, width, height, 'jpeg', 80));
}

const photoPath = (name: string): string => `Photo/1/${name.replace(/\.\w+$/, '')}/${name}`;

export function newPhoto(name: string, content: Uint8Array | string = ''): string {
  put(`/storage/media/${photoPath(name)}`, content);
  return `file://media/${encodeURI(photoPath(name))}`;
}

export async function pickPhoto(options?: {
  MIMEType?: string;
}): Promise<{ photoUris: string[]; isOriginalPhoto: false }> {
  const names = options?.MIMEType === 'video/*' ? [] : PHOTO_TINTS.map((_, index) => `IMG_00${index + 1}.jpg`);
  const chosen = await choose(say('选择图片', 'Choose a photo'), names);
  return {
    photoUris: chosen.map((name) => newPhoto(name, photo(PHOTO_TINTS[names.indexOf(name)]))),
    isOriginalPhoto: false,
  };
}

/** Gives the photo's URI, which is `target` if the app has named a file for it, or nothing on Cancel. */
export async function takePhoto(target: string | undefined): Promise<string | undefined> {
  if ((await choose(say('相机', 'Camera'), [say('拍照', 'Take a photo')])).length === 0) return undefined;
  const picture = photo(PHOTO_TINTS[0]);
  if (!target) return newPhoto('IMG_003.jpg', picture);
  put(pathOf(target), picture);
  return target;
}

const documentUri = (name: string): string => `file://docs${DOCUMENTS}/${encodeURIComponent(name)}`;

/** A filter is written `.txt`, or `Notes|.txt,.md`. */
export async function pickDocument(filters: string[] = []): Promise<string[]> {
  if (sizeOf(`${DOCUMENTS}/notes.txt`) === undefined) put(`${DOCUMENTS}/notes.txt`, 'Milk, eggs and bread\n');
  const endings = filters.flatMap((filter) => filter.replace(/^.*\|/, '').split(','));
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

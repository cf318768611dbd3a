/** The phone's photos and videos: a few that are always there, and those that the app adds. */
import { bytesOf } from '../../core/bytes';
import { keep, recall } from '../data/kept';
import { put, sizeOf } from './access';

const KEY = 'gallery';
const [WIDTH, HEIGHT] = [96, 128];
const DAY_MS = 864e5;
const VIDEO_MS = 30_000;
/** The name of each, and its age in days. */
const FIRST: [string, number][] = [
  ['IMG_001.jpg', 0],
  ['IMG_002.jpg', 1],
  ['IMG_000.jpg', 400],
  ['VID_001.mp4', 40],
];

export interface Medium {
  name: string;
  /** When it was taken, in milliseconds. */
  taken: number;
  isFavourite?: boolean;
}

export const isVideo = (name: string): boolean => /\.(?:mp4|mov|mkv|3gp|webm)$/i.test(name);
const innerPath = (name: string): string => `Photo/1/${name.replace(/\.\w+$/, '')}/${name}`;
const pathTo = (name: string): string => `/storage/media/${innerPath(name)}`;
export const uriOf = (name: string): string => `file://media/${encodeURI(innerPath(name))}`;

/** A JPEG file. */
export function picture(tint: number): Uint8Array {
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
  for (let row = 0; row < HEIGHT; row++) {
    new Uint32Array(pixels.buffer, row * WIDTH * 4, WIDTH).fill(0xffc00000 | ((row * 2) << 8) | tint);
  }
  return bytesOf(__image.encode(pixels, WIDTH, HEIGHT, 'jpeg', 80));
}

export function media(): Medium[] {
  const known = recall<Medium[] | undefined>(KEY, undefined);
  if (known) return known;
  // A video's file holds its poster, since every film plays whatever its bytes are.
  FIRST.forEach(([name], index) => put(pathTo(name), picture((0x40 + index * 0xa0) & 0xff)));
  return store(FIRST.map(([name, age]) => ({ name, taken: __host.bootedAt - age * DAY_MS })));
}

export function store(all: Medium[]): Medium[] {
  keep(KEY, all);
  return all;
}

/** Gives its URI. */
export function addMedium(name: string, content: Uint8Array | string = ''): string {
  store([{ name, taken: Date.now() }, ...media().filter((each) => each.name !== name)]);
  put(pathTo(name), content);
  return uriOf(name);
}

/** A medium's values, by the members of `PhotoKeys`. */
export function columnsOf({ name, taken, isFavourite = false }: Medium): Record<string, unknown> {
  const seconds = Math.floor(taken / 1000);
  return {
    ...{ uri: uriOf(name), display_name: name, title: name.replace(/\.\w+$/, ''), size: sizeOf(pathTo(name)) ?? 0 },
    ...{ media_type: isVideo(name) ? 2 : 1, duration: isVideo(name) ? VIDEO_MS : 0, is_favorite: isFavourite },
    ...{ date_added: seconds, date_modified: seconds, date_taken: seconds, date_trashed: 0, hidden: false },
    ...{ date_added_ms: taken, date_modified_ms: taken, date_taken_ms: taken, media_suffix: name.split('.').at(-1) },
    ...{ width: WIDTH, height: HEIGHT, orientation: 0, position: 1, subtype: 0 },
  };
}

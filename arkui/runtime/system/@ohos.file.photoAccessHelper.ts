/** The gallery: picking from it, searching it, and saving to it. It holds three photos and a video at first. */
import { bufferOf } from '../core/bytes';
import { asynchronous, businessError, soon } from '../host/errors';
import { openEnded } from '../host/gap';
import { simulated } from '../host/invention';
import { PixelMap } from '../visual/pixel-map';
import type { Size } from '../visual/pixel-map';
import type { DataSharePredicates } from './@ohos.data.dataSharePredicates';
import { createImageSource } from './@ohos.multimedia.image';
import { askToConfirm, say } from './ability/ask';
import { demand } from './ability/permissions';
import { Mode, attempt, nameOf, pathOf, readAll } from './files/access';
import { confirmSaving, pickedUris } from './files/choosing';
import { addMedium, columnsOf, isVideo, media, store, uriOf } from './files/gallery';
import type { Medium } from './files/gallery';

export {
  PhotoSelectOptions,
  PhotoSelectResult,
  PhotoViewPicker,
  PhotoSelectOptions as RecommendationOptions,
} from './@ohos.file.picker';

const MODULE = '@ohos.file.photoAccessHelper';
const AlbumType = { user: 0, system: 1024 };
const ANY_SUBTYPE = 2147483647;

interface Creation {
  title?: string;
  fileNameExtension: string;
}

interface Search {
  predicates?: DataSharePredicates;
}

const nameFor = ({ title, fileNameExtension }: Creation): string =>
  `${title ?? `IMG_${Date.now()}`}.${fileNameExtension}`;

class FetchResult<T> {
  private _at = 0;

  constructor(private readonly _all: T[]) {}

  private _take(index: number): T | undefined {
    return this._all[(this._at = index)];
  }

  getCount = (): number => this._all.length;
  isAfterLast = (): boolean => this._at >= this._all.length - 1;
  getFirstObject = asynchronous(() => this._take(0));
  getNextObject = asynchronous(() => this._take(this._at + 1));
  getLastObject = asynchronous(() => this._take(this._all.length - 1));
  getObjectByPosition = asynchronous((index: number) => this._take(index));
  getAllObjects = asynchronous(() => [...this._all]);
  close(): void {}
}
openEnded(FetchResult, `${MODULE}.FetchResult`);

class PhotoAsset {
  readonly uri: string;
  readonly displayName: string;
  readonly photoType: unknown;

  constructor(readonly _medium: Medium) {
    [this.uri, this.displayName, this.photoType] = [uriOf(_medium.name), _medium.name, this.get('media_type')];
  }

  get(key: string): unknown {
    const value = columnsOf(this._medium)[key];
    if (value === undefined) throw businessError(14000014, 'The provided member must be a property name of PhotoKey.');
    return value;
  }

  getThumbnail = asynchronous((size?: Size) => PixelMap.ofSource(__host.storeImage(readAll(this.uri)), size));
  getReadOnlyFd = asynchronous(() => attempt(() => __files.open(pathOf(this.uri), Mode.read)));
  close = asynchronous((fd: number) => attempt(() => __files.close(fd)));
}
openEnded(PhotoAsset, `${MODULE}.PhotoAsset`);

/** What the user has picked may be read without the permission. */
function search(all: Medium[], options: Search | undefined): FetchResult<PhotoAsset> {
  const found = options?.predicates?._select(all, columnsOf) ?? all;
  if (found.length === 0 || found.some(({ name }) => !pickedUris.has(uriOf(name)))) demand('READ_IMAGEVIDEO');
  return new FetchResult(found.map((medium) => new PhotoAsset(medium)));
}

const searchAll = simulated(`${MODULE}.PhotoAccessHelper.getAssets`, search);
const searchAlbum = simulated(`${MODULE}.Album.getAssets`, search);

class Album {
  readonly albumUri: string;
  readonly count: number;
  readonly imageCount: number;
  readonly videoCount: number;
  readonly coverUri: string;

  constructor(
    readonly albumName: string,
    readonly albumType: number,
    readonly albumSubtype: number,
    private readonly _holds: (medium: Medium) => boolean,
  ) {
    const names = media().flatMap((medium) => (_holds(medium) ? medium.name : []));
    [this.albumUri, this.coverUri] = [`file://media/PhotoAlbum/${albumSubtype}`, names[0] ? uriOf(names[0]) : ''];
    [this.count, this.videoCount] = [names.length, names.filter(isVideo).length];
    this.imageCount = this.count - this.videoCount;
  }

  getAssets = asynchronous((options?: Search) => searchAlbum(media().filter(this._holds), options));
}
openEnded(Album, `${MODULE}.Album`);

const albums = simulated(`${MODULE}.PhotoAccessHelper.getAlbums`, (type: number, subtype: number, options?: Search) => {
  demand('READ_IMAGEVIDEO');
  const all = [
    new Album(say('旅行', 'Travel'), AlbumType.user, 1, ({ name }) => name.endsWith('1.jpg') || isVideo(name)),
    new Album('', AlbumType.system, 1025, ({ isFavourite }) => isFavourite === true),
    new Album('', AlbumType.system, 1026, ({ name }) => isVideo(name)),
    new Album('', AlbumType.system, 1031, ({ name }) => !isVideo(name)),
  ].filter((album) => album.albumType === type && [ANY_SUBTYPE, album.albumSubtype].includes(subtype));
  const rowOf = (album: Album): Record<string, unknown> => ({ uri: album.albumUri, album_name: album.albumName });
  return new FetchResult(options?.predicates?._select(all, rowOf) ?? all);
});

async function deleteAssets(assets: (string | PhotoAsset)[]): Promise<void> {
  demand('WRITE_IMAGEVIDEO');
  const names = assets.map((asset) => nameOf(pathOf(typeof asset === 'string' ? asset : asset.uri)));
  if (!(await askToConfirm(say('删除所选项目？', 'Delete these items?'), names.join('\n'), say('删除', 'Delete')))) {
    throw businessError(13900012, 'Permission denied');
  }
  store(media().filter(({ name }) => !names.includes(name)));
}

export class MediaAssetChangeRequest {
  private _content: (() => Uint8Array) | undefined;
  private _isFavourite: boolean | undefined;

  constructor(private readonly _asset: PhotoAsset) {}

  static deleteAssets = asynchronous((_context: object, assets: (string | PhotoAsset)[]) => deleteAssets(assets));

  static createAssetRequest(
    _context: object,
    _type: number,
    fileNameExtension: string,
    options?: Partial<Creation>,
  ): MediaAssetChangeRequest {
    const name = nameFor({ title: options?.title, fileNameExtension });
    return new MediaAssetChangeRequest(new PhotoAsset({ name, taken: Date.now() }));
  }

  static createImageAssetRequest(context: object, file: string): MediaAssetChangeRequest {
    const request = MediaAssetChangeRequest.createAssetRequest(context, 1, file.split('.').at(-1) ?? 'jpg');
    request.addResource(1, file);
    return request;
  }

  static createVideoAssetRequest = (context: object, file: string): MediaAssetChangeRequest =>
    MediaAssetChangeRequest.createImageAssetRequest(context, file);

  getAsset(): PhotoAsset {
    return this._asset;
  }

  addResource(_type: number, source: string | ArrayBuffer): void {
    this._content = (): Uint8Array => (typeof source === 'string' ? readAll(source) : new Uint8Array(source));
  }

  setFavorite(isFavourite: boolean): void {
    this._isFavourite = isFavourite;
  }

  _apply(): void {
    const [{ name }, isFavourite] = [this._asset._medium, this._isFavourite];
    if (this._content) addMedium(name, this._content());
    if (isFavourite !== undefined) store(media().map((it) => (it.name === name ? { ...it, isFavourite } : it)));
  }
}
openEnded(MediaAssetChangeRequest, `${MODULE}.MediaAssetChangeRequest`);

function requesting(dataOf: (bytes: Uint8Array) => unknown): unknown {
  type Handler = { onDataPrepared(data: unknown, details: Map<string, string>): void };
  return asynchronous((_context: object, asset: PhotoAsset, _options: object, handler: Handler) => {
    const data = dataOf(readAll(asset.uri));
    soon(() => handler.onDataPrepared(data, new Map([['quality', 'high']])));
    return asset.uri;
  });
}

export const MediaAssetManager = openEnded(
  {
    requestImageData: requesting(bufferOf),
    requestImage: requesting((bytes) => createImageSource(bufferOf(bytes))),
  },
  `${MODULE}.MediaAssetManager`,
);

class PhotoAccessHelper {
  getAssets = asynchronous((options?: Search) => searchAll(media(), options));
  getAlbums = asynchronous(albums);
  createDeleteRequest = asynchronous(deleteAssets);
  applyChanges = asynchronous((request: MediaAssetChangeRequest) => request._apply());

  createAsset = asynchronous((_type: number, fileNameExtension: string, options?: { title?: string }) =>
    addMedium(nameFor({ title: options?.title, fileNameExtension })),
  );

  showAssetsCreationDialog = asynchronous(async (_sources: string[], creations: Creation[]) => {
    const names = creations.map(nameFor);
    return (await confirmSaving(names)) ? names.map((name) => addMedium(name)) : [];
  });

  release = asynchronous(() => undefined);
}
openEnded(PhotoAccessHelper, `${MODULE}.PhotoAccessHelper`);

export const getPhotoAccessHelper = (): PhotoAccessHelper => new PhotoAccessHelper();

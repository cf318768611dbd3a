/** Decoding and encoding pictures. */
import { asynchronous, businessError, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { bufferOf, bytesOf, fromBase64 } from '../core/bytes';
import { attempt, readAll } from './files/access';
import { PixelMap, swapChannels } from '../visual/pixel-map';
import type { Size } from '../visual/pixel-map';

const RGBA_8888 = 3;

interface Packing {
  format: string;
  quality: number;
}

class ImageSource {
  supportedFormats = ['image/jpeg', 'image/png', 'image/gif', 'image/webp', 'image/svg+xml'];

  constructor(private readonly _source: string) {}

  private _readable(): string {
    if (!__scene.imageSize(this._source)) throw businessError(62980116, 'Failed to decode the image.');
    return this._source;
  }

  getImageInfoSync(): object {
    return PixelMap.ofSource(this._readable()).getImageInfoSync();
  }

  createPixelMapSync(options?: { desiredSize?: Size }): PixelMap {
    const size = options?.desiredSize;
    return PixelMap.ofSource(this._readable(), size?.width && size.height ? size : undefined);
  }

  createPixelMapList(options?: { desiredSize?: Size }): PixelMap[] {
    return [this.createPixelMapSync(options)];
  }

  getFrameCount(): number {
    return 1;
  }

  /** No picture has Exif data here. */
  getImageProperty(_key: string, options?: { defaultValue?: string }): string {
    if (options?.defaultValue === undefined) throw businessError(62980123, 'The image does not support EXIF decoding.');
    return options.defaultValue;
  }

  release(): void {}
}
makeAsynchronous(ImageSource, 'getImageInfo createPixelMap createPixelMapList getFrameCount getImageProperty release');
openEnded(ImageSource, '@ohos.multimedia.image.ImageSource');

function contentOf(source: unknown): Uint8Array {
  if (typeof source === 'string' && source.startsWith('data:'))
    return fromBase64(source.slice(source.indexOf(',') + 1));
  if (typeof source === 'string' || typeof source === 'number') return readAll(source);
  const { fd } = source as { fd?: number };
  return fd === undefined ? bytesOf(source) : readAll(fd);
}

/** As on a phone, what cannot be read gives no source, and no error. */
export function createImageSource(source: unknown): ImageSource | undefined {
  try {
    return new ImageSource(__host.storeImage(contentOf(source)));
  } catch {
    return undefined;
  }
}

/** The colours are in BGRA order unless the options say otherwise. They may be left out. */
export function createPixelMapSync(...args: unknown[]): PixelMap {
  const { size, srcPixelFormat } = args.at(-1) as { size: Size; srcPixelFormat?: number };
  const colours = args.length > 1 ? bytesOf(args[0]) : undefined;
  const rgba = colours && srcPixelFormat !== RGBA_8888 ? swapChannels(colours) : colours;
  return PixelMap.ofPixels(size?.width, size?.height, rgba);
}

export const createPixelMap = asynchronous(createPixelMapSync);

function pack(picture: PixelMap | ImageSource, { format, quality }: Packing): Uint8Array {
  const map = picture instanceof ImageSource ? picture.createPixelMapSync() : picture;
  if (!(map instanceof PixelMap))
    throw businessError(401, 'Parameter error. The source must be a PixelMap or an ImageSource.');
  return map._encode(/jpe?g/.test(format) ? 'jpeg' : 'png', quality ?? 100);
}

class ImagePacker {
  supportedFormats = ['image/jpeg', 'image/png'];

  packToData(picture: PixelMap, packing: Packing): ArrayBuffer {
    return bufferOf(pack(picture, packing));
  }

  packing(picture: PixelMap, packing: Packing): ArrayBuffer {
    return bufferOf(pack(picture, packing));
  }

  packToFile(picture: PixelMap, fd: number, packing: Packing): void {
    const bytes = pack(picture, packing);
    attempt(() => __files.write(fd, bytes, undefined));
  }

  release(): void {}
}
makeAsynchronous(ImagePacker, 'packToData packing packToFile release');
openEnded(ImagePacker, '@ohos.multimedia.image.ImagePacker');

export const createImagePacker = (): ImagePacker => new ImagePacker();

/** `PixelMap`. It keeps the picture that it came from, and decodes it only when the app wants pixels. */
import { businessError, makeAsynchronous } from '../host/errors';
import { gapError, openEnded, reportGap } from '../host/gap';
import { IMAGE_SOURCE } from '../host/resources';
import { bytesOf } from '../core/bytes';

export interface Size {
  width: number;
  height: number;
}

interface Region {
  x: number;
  y: number;
  size: Size;
}

interface Area {
  pixels: ArrayBuffer;
  offset: number;
  stride: number;
  region: Region;
}

const RGBA_8888 = 3;
const MAX_PIXELS = 1 << 24;

function checked({ width, height }: Size): Size {
  if (width >= 1 && height >= 1 && width * height <= MAX_PIXELS)
    return { width: Math.round(width), height: Math.round(height) };
  const error = businessError(62980115, 'Invalid image parameter.');
  if (!(width * height > MAX_PIXELS)) throw error;
  const gap = `more than ${MAX_PIXELS} pixels in a PixelMap`;
  reportGap(gap);
  throw gapError(error, gap);
}

/** Between RGBA and BGRA. */
export function swapChannels(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(__image.swapChannels(bytes));
}

export class PixelMap {
  isEditable = true;
  isStrideAlignment = false;
  /** The painter's name for the picture; `undefined` once the pixels have changed. */
  private _source: string | undefined;
  private _pixels: Uint8Array | undefined;

  private constructor(private _size: Size) {}

  /** `source` is a name that the painter knows. */
  static ofSource(source: string, size?: Size): PixelMap {
    const [width, height] = __scene.imageSize(source) ?? [1, 1];
    return Object.assign(new PixelMap(checked(size ?? { width, height })), { _source: source });
  }

  static ofPixels(width: number, height: number, rgba?: Uint8Array): PixelMap {
    const made = new PixelMap(checked({ width, height }));
    if (rgba) made.writeBufferToPixelsSync(rgba);
    return made;
  }

  [IMAGE_SOURCE](): string {
    return (this._source ??= __host.storeImage(this._encode('png', 100)));
  }

  _encode(format: string, quality: number): Uint8Array {
    return new Uint8Array(__image.encode(this._read(), this._size.width, this._size.height, format, quality));
  }

  _read(): Uint8Array {
    const { width, height } = this._size;
    const decoded = (): ArrayBuffer | undefined => {
      const encoded = this._source === undefined ? undefined : __host.asset(this._source);
      return encoded && __image.decode(new Uint8Array(encoded), width, height);
    };
    return (this._pixels ??= new Uint8Array(decoded() ?? new ArrayBuffer(width * height * 4)));
  }

  private _edit(): Uint8Array {
    const pixels = this._read();
    this._source = undefined;
    return pixels;
  }

  /** Calls `copy` for each row of an area, with that row here and in the area's buffer. */
  private _eachRow(pixels: Uint8Array, area: Area, copy: (own: Uint8Array, other: Uint8Array) => void): void {
    const { x, y, size } = area.region;
    if (!(x >= 0 && y >= 0 && x + size.width <= this._size.width && y + size.height <= this._size.height)) {
      throw businessError(62980115, 'Invalid image parameter. The region lies outside the picture.');
    }
    const other = bytesOf(area.pixels);
    for (let row = 0; row < Math.floor(size.height); row++) {
      const [start, otherStart] = [
        ((Math.floor(y) + row) * this._size.width + Math.floor(x)) * 4,
        area.offset + row * area.stride,
      ];
      const otherRow = other.subarray(otherStart, otherStart + Math.floor(size.width) * 4);
      copy(pixels.subarray(start, start + otherRow.length), otherRow);
    }
  }

  private _turn(quarterTurns: number, mirrored: boolean): void {
    const { width, height } = this._size;
    this._pixels = new Uint8Array(__image.turn(this._edit(), width, height, quarterTurns, mirrored));
    if (quarterTurns % 2 === 1) this._size = { width: height, height: width };
  }

  getImageInfoSync(): object {
    const stride = this.getBytesNumberPerRow();
    return {
      size: { ...this._size },
      density: 0,
      stride,
      pixelFormat: RGBA_8888,
      alphaType: 2,
      mimeType: '',
      isHdr: false,
    };
  }

  getBytesNumberPerRow(): number {
    return this._size.width * 4;
  }

  getPixelBytesNumber(): number {
    return this._size.width * this._size.height * 4;
  }

  getDensity(): number {
    return 0;
  }

  readPixelsToBufferSync(target: ArrayBuffer): void {
    const bytes = bytesOf(target);
    bytes.set(this._read().subarray(0, bytes.length));
  }

  writeBufferToPixelsSync(source: ArrayBuffer | Uint8Array): void {
    this._edit().set(bytesOf(source).subarray(0, this.getPixelBytesNumber()));
  }

  /** An area's buffer is in BGRA order. */
  readPixelsSync(area: Area): void {
    this._eachRow(this._read(), area, (own, other) => other.set(swapChannels(own)));
  }

  writePixelsSync(area: Area): void {
    this._eachRow(this._edit(), area, (own, other) => own.set(swapChannels(other)));
  }

  scaleSync(x: number, y: number): void {
    const size = checked({
      width: Math.max(Math.abs(this._size.width * x), 1),
      height: Math.max(Math.abs(this._size.height * y), 1),
    });
    this[IMAGE_SOURCE]();
    [this._size, this._pixels] = [size, undefined];
  }

  cropSync(region: Region): void {
    const size = checked({ width: Math.floor(region.size.width), height: Math.floor(region.size.height) });
    const pixels = new ArrayBuffer(size.width * size.height * 4);
    this._eachRow(this._edit(), { pixels, offset: 0, stride: size.width * 4, region }, (own, other) => other.set(own));
    [this._size, this._pixels] = [size, new Uint8Array(pixels)];
  }

  /** To the nearest quarter turn. */
  rotateSync(degrees: number): void {
    this._turn(Math.round(degrees / 90) & 3, false);
  }

  flipSync(horizontal: boolean, vertical: boolean): void {
    this._turn(vertical ? 2 : 0, horizontal !== vertical);
  }

  opacitySync(rate: number): void {
    const pixels = this._edit();
    for (let at = 3; at < pixels.length; at += 4) pixels[at] = rate * 255;
  }

  cloneSync(): PixelMap {
    return PixelMap.ofSource(this[IMAGE_SOURCE](), this._size);
  }

  createScaledPixelMapSync(x: number, y: number): PixelMap {
    const copy = this.cloneSync();
    copy.scaleSync(x, y);
    return copy;
  }

  setTransferDetached(): void {}

  release(): void {}
}
makeAsynchronous(
  PixelMap,
  'getImageInfo readPixelsToBuffer writeBufferToPixels readPixels writePixels scale crop rotate flip opacity clone ' +
    'createScaledPixelMap release',
);
openEnded(PixelMap, '@ohos.multimedia.image.PixelMap');

/** `ResourceManager`: the app's resources by id, by `Resource` or by name, and its raw files. */
import { codeAsText } from '../../host/codes';
import { asynchronous, businessError, isPlatformError, makeAsynchronous, parameterError } from '../../host/errors';
import type { BusinessError } from '../../host/errors';
import { reportFailure } from '../../host/log';
import { openEnded, reportGap } from '../../host/gap';
import { moduleNamed } from '../../host/manifest';
import { profile } from '../../host/profile';
import type { Profile } from '../../host/profile';
import { IMAGE_SOURCE, fill, isResource, lookUp, nameOf, nameOfId, plural } from '../../host/resources';
import { colour } from '../../visual/colour';
import { toBase64 } from '../../core/bytes';
import type * as PixelMaps from '../../visual/pixel-map';

interface Configuration {
  locale?: string;
  colorMode?: number;
}

const DENSITIES = [120, 160, 240, 320, 480, 640];

function bytesAt(path: string): Uint8Array {
  return new Uint8Array(__host.asset(path) ?? new ArrayBuffer(0));
}

function missing(name: string, code: number, message: string): Error {
  reportFailure('resource', name);
  return businessError(code, message);
}

function rawPath(name: string): string {
  const path = __host.rawFile(name);
  if (path === undefined) throw missing(`rawfile/${name}`, 9001005, 'Invalid relative path.');
  return path;
}

/** A size comes in pixels. */
function toNumber(value: unknown): number {
  return parseFloat(String(value)) * (/[vf]p$/.test(String(value)) ? profile.density : 1);
}

/** The system's symbols are known only by their names. */
function codePoint(value: unknown): number {
  if (Number.isNaN(Number(value))) reportGap('@ohos.resourceManager.getSymbol(a symbol of the system)');
  return Number(value) || 0;
}

function dataUri(path: unknown): string {
  return `data:image/${String(path).split('.').at(-1)};base64,${toBase64(bytesAt(String(path)))}`;
}

function drawable(path: unknown): object {
  const { PixelMap } = __host.requireRuntime('visual/pixel-map.ts') as typeof PixelMaps;
  return { [IMAGE_SOURCE]: () => path, getPixelMap: () => PixelMap.ofSource(String(path)) };
}

function counted(forms: unknown, count: number, ...args: unknown[]): string {
  return fill(plural(forms, count), args.length > 0 ? args : [count]);
}

/** A reference is still there after the look-up only if it leads round in a circle. */
function settled(value: unknown): unknown {
  const isReference = (each: unknown): boolean =>
    /^\$(?:string|color|float|integer|boolean|symbol):\w+$/.test(String(each));
  const texts = typeof value === 'object' ? Object.values(value ?? {}) : [value];
  if (texts.some(isReference)) throw businessError(9001006, 'The resource is referenced cyclically.');
  return value;
}

/** Marks the error for a `Resource` of a module that the app lacks, which an asynchronous call gives as 401. */
const OF_NO_MODULE = Symbol('of no module');

const twin: typeof asynchronous = (work) =>
  asynchronous(function (this: ThisParameterType<typeof work>, ...args: Parameters<typeof work>) {
    try {
      return work.apply(this, args);
    } catch (error) {
      throw OF_NO_MODULE in (error as Error) ? parameterError('The resource is of no module of this app.') : error;
    }
  });

type Read = (value: unknown, ...args: never[]) => unknown;

/** The getter by id, the getter by name, the types that they find, and what they make of the value. */
const GETTERS: [string, string, string, Read][] = [
  ['getStringSync', 'getStringByNameSync', 'string', (text, ...args) => fill(String(text), args)],
  ['getStringArrayValueSync', 'getStringArrayByNameSync', 'strarray', (list) => [...(list as string[])]],
  ['getPluralStringValueSync', 'getPluralStringByNameSync', 'plural', counted],
  ['getIntPluralStringValueSync', 'getIntPluralStringByNameSync', 'plural', counted],
  ['getDoublePluralStringValueSync', 'getDoublePluralStringByNameSync', 'plural', counted],
  ['getMediaContentSync', 'getMediaByNameSync', 'media', (path) => bytesAt(String(path))],
  ['getMediaContentBase64Sync', 'getMediaBase64ByNameSync', 'media', dataUri],
  ['getDrawableDescriptor', 'getDrawableDescriptorByName', 'media', drawable],
  ['getColorSync', 'getColorByNameSync', 'color', (value) => colour(value)],
  ['getBoolean', 'getBooleanByName', 'boolean', (value) => String(value) === 'true'],
  ['getSymbol', 'getSymbolByName', 'symbol', codePoint],
  ['getNumber', 'getNumberByName', 'integer float', toNumber],
];

/** Older names of asynchronous getters. */
const SYNONYMS = {
  getStringValue: 'getStringSync',
  getStringArray: 'getStringArrayValueSync',
  getPluralString: 'getPluralStringValueSync',
  getMedia: 'getMediaContentSync',
  getMediaBase64: 'getMediaContentBase64Sync',
  getRawFile: 'getRawFileContentSync',
  getRawFileDescriptor: 'getRawFdSync',
  closeRawFileDescriptor: 'closeRawFdSync',
};

const descriptors = new Map<string, number>();

class ResourceManager {
  constructor(public _override?: Configuration) {}

  getRawFileContentSync(name: string): Uint8Array {
    return bytesAt(rawPath(name));
  }

  getRawFdSync(name: string): object {
    const fd = __files.openAsset(rawPath(name));
    descriptors.set(name, fd);
    return { fd, offset: 0, length: __files.size(fd) };
  }

  closeRawFdSync(name: string): void {
    rawPath(name);
    try {
      __files.close(descriptors.get(name) ?? -1);
    } catch {
      // Closing what is not open is no error here.
    }
  }

  getRawFileListSync(folder: string): string[] {
    const names = __host.rawFileNames(folder);
    if (names.length === 0) throw businessError(9001005, 'Invalid relative path.');
    return names;
  }

  isRawDir(name: string): boolean {
    return __host.rawFileNames(name).length > 0 || rawPath(name) === '';
  }

  getConfigurationSync(): object {
    const { locale, dark, width, height } = settingsOf(this);
    return {
      ...this.getDeviceCapabilitySync(),
      direction: width > height ? 1 : 0,
      locale: locale.replaceAll('-', '_'),
      colorMode: dark ? 0 : 1,
      mcc: 0,
      mnc: 0,
      ...this._override,
    };
  }

  getDeviceCapabilitySync(): object {
    const screenDensity = DENSITIES.find((dpi) => dpi >= profile.density * 160) ?? DENSITIES.at(-1);
    return { screenDensity, deviceType: profile.deviceType === 'tablet' ? 1 : 0 };
  }

  getLocales(): string[] {
    return [profile.locale];
  }

  getOverrideResourceManager(configuration?: Configuration): ResourceManager {
    return new ResourceManager({ ...configuration });
  }

  getOverrideConfiguration(): object {
    return this.getConfigurationSync();
  }

  updateOverrideConfiguration(configuration: Configuration): void {
    if (this._override) this._override = { ...configuration };
  }

  release(): void {}
}

function settingsOf({ _override: chosen }: ResourceManager): Readonly<Profile> {
  if (!chosen) return profile;
  const dark = chosen.colorMode === undefined ? profile.dark : chosen.colorMode === 0;
  return { ...profile, dark, locale: chosen.locale || profile.locale };
}

const methods = ResourceManager.prototype as unknown as Record<string, unknown>;

for (const [byId, byName, types, read] of GETTERS) {
  methods[byId] = function (this: ResourceManager, wanted: unknown, ...args: never[]): unknown {
    if (typeof wanted !== 'number' && !isResource(wanted)) throw parameterError('The type of "resId" must be number.');
    const name = isResource(wanted) ? nameOf(wanted) : nameOfId(wanted);
    if (name && !types.split(' ').includes(name.split('.')[1]) && lookUp(name) !== undefined) {
      throw missing(name, 9001002, 'No matching resource is found based on the resource ID.');
    }
    const isOwn = !isResource(wanted) || !wanted.moduleName || moduleNamed(wanted.moduleName) !== undefined;
    const value = name && (isOwn || name.startsWith('sys.')) ? lookUp(name, settingsOf(this)) : undefined;
    if (value === undefined) {
      const error = missing(name ?? String(wanted), 9001001, 'Invalid resource ID.');
      throw isOwn ? error : Object.defineProperty(error, OF_NO_MODULE, { value: true });
    }
    return read(settled(value), ...args);
  };
  methods[byName] = function (this: ResourceManager, name: string, ...args: never[]): unknown {
    const values = types.split(' ').map((type) => lookUp(`app.${type}.${name}`, settingsOf(this)));
    const value = values.find((each) => each !== undefined);
    if (value === undefined) throw missing(`app.${types.split(' ')[0]}.${name}`, 9001003, 'Invalid resource name.');
    return read(settled(value), ...args);
  };
}
for (const [name, meaning] of Object.entries(SYNONYMS)) methods[name] = methods[meaning];

makeAsynchronous(
  ResourceManager,
  `${Object.keys(SYNONYMS).join(' ')} getString getStringByName getStringArrayValue getStringArrayByName ` +
    'getPluralStringValue getPluralStringByName getMediaContent getMediaByName getMediaContentBase64 ' +
    'getMediaBase64ByName getColor getColorByName getRawFileContent getRawFd closeRawFd getRawFileList ' +
    'getConfiguration getDeviceCapability',
  twin,
);

// What a synchronous call throws has its code as a text.
const AT_ONCE = /Sync$|^get(?:Boolean|Number|DrawableDescriptor)|^isRawDir/;
for (const name of Object.getOwnPropertyNames(methods).filter((each) => AT_ONCE.test(each))) {
  const method = methods[name] as (...args: unknown[]) => unknown;
  methods[name] = function (this: unknown, ...args: unknown[]): unknown {
    try {
      return method.apply(this, args);
    } catch (error) {
      throw isPlatformError(error) ? codeAsText(error as BusinessError) : error;
    }
  };
}
openEnded(ResourceManager, '@ohos.resourceManager.ResourceManager');

export const resourceManager = new ResourceManager();

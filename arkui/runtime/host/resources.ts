/** `$r` and `$rawfile`, and the values that they stand for under the current configuration. */
import { facts } from './facts';
import { defineGlobals } from './globals';
import { reportFailure } from './log';
import { bundleName, manifest } from './manifest';
import { remotePicture } from './network';
import { onProfileChange, profile } from './profile';

export interface Resource {
  id: number;
  type: number;
  /** The name, then the arguments for its placeholders. The compiler leaves out the name where it knows the id. */
  params: unknown[];
  bundleName: string;
  moduleName: string;
}

export const ResourceType: Readonly<Record<string, number>> = {
  color: 10001,
  float: 10002,
  string: 10003,
  plural: 10004,
  boolean: 10005,
  intarray: 10006,
  integer: 10007,
  pattern: 10008,
  strarray: 10009,
  media: 20000,
  rawfile: 30000,
  symbol: 40000,
};

/** The member under which a `PixelMap` or a drawable gives the source of its picture. */
export const IMAGE_SOURCE = Symbol('image source');

const FIRST_SYSTEM_ID = 0x7800000;
const REFERENCE = /^\$(ohos:)?(\w+):(\w+)$/;
const NAME = /^(?:app|sys|\[.+\])\.\w+\./;
const MAX_REFERENCES = 16;

const values = new Map<string, unknown>();
onProfileChange(() => values.clear());

function idOf(name: string): number {
  const [scope, type, key] = name.split('.');
  return scope === 'sys' ? systemId(name) : (__host.resourceId(type ?? '', key ?? '') ?? -1);
}

function systemId(name: string): number {
  let hash = 0;
  for (let index = 0; index < name.length; index++) hash = (hash * 31 + name.charCodeAt(index)) & 0x7fffff;
  return FIRST_SYSTEM_ID + hash;
}

/** `app.string.title` for that resource's id. */
export function nameOfId(id: number): string | undefined {
  const name = __host.resourceName(id);
  if (name !== undefined) return `app.${name}`;
  const compiled = __bytecode.isUsed ? __bytecode.systemResource(id - FIRST_SYSTEM_ID) : undefined;
  return compiled === undefined ? [...heads].find(([, head]) => head.id === id)?.[0] : `sys.${compiled}`;
}

/** The id and the type of each name that has been met. */
const heads = new Map<string, { id: number; type: number }>();
const moduleName = manifest.modules[0].name;

function resourceOf(params: unknown[]): Resource {
  const name = (params[0] = String(params[0]));
  let head = heads.get(name);
  if (head === undefined) {
    const type = name.slice(name.indexOf('.') + 1, name.lastIndexOf('.'));
    heads.set(name, (head = { id: idOf(name), type: ResourceType[type] ?? -1 }));
  }
  return { id: head.id, type: head.type, params, bundleName, moduleName };
}

export function makeResource(...params: [name: string, ...args: unknown[]]): Resource {
  return resourceOf(params);
}

export function isResource(value: unknown): value is Resource {
  if (typeof value !== 'object' || value === null) return false;
  const { id, bundleName } = value as Partial<Resource>;
  return typeof id === 'number' && typeof bundleName === 'string';
}

function writtenName({ id, params }: Resource): string | undefined {
  const first = params?.[0];
  if (typeof first !== 'string') return undefined;
  if (id > 0 && heads.get(first)?.id === id) return first;
  return (id <= 0 ? first.includes('.') : NAME.test(first)) ? first : undefined;
}

export function nameOf(resource: Resource): string | undefined {
  return writtenName(resource) ?? nameOfId(resource.id);
}

function systemValue(type: string, key: string, dark: boolean): unknown {
  if (type === 'media' || type === 'symbol') return `sys.${type}.${key}`;
  const known = facts<unknown>(`sys.${type}.${key}`);
  return Array.isArray(known) ? known[dark ? 1 : 0] : known;
}

/** The value of `app.string.title` or the like, with references followed; `undefined` if there is none. */
export function lookUp(name: string, settings = profile, depth = 0): unknown {
  if (settings === profile && values.has(name)) return values.get(name);
  const [scope, type = '', key = ''] = name.split('.');
  const json = scope === 'sys' ? undefined : __host.resource(type, key, JSON.stringify(settings));
  const found: unknown = scope === 'sys' ? systemValue(type, key, settings.dark) : json && JSON.parse(json);
  const follow = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(follow);
    const match = typeof value === 'string' && depth < MAX_REFERENCES ? REFERENCE.exec(value) : null;
    if (!match) return value;
    const byId = /^\d+$/.test(match[3]) ? nameOfId(Number(match[3])) : undefined;
    return lookUp(byId ?? `${match[1] ? 'sys' : 'app'}.${match[2]}.${match[3]}`, settings, depth + 1);
  };
  const value = follow(found);
  if (settings === profile) values.set(name, value);
  return value;
}

/** Follows a manifest's `$string:name`; other text is itself. */
export function manifestText(text: string | undefined): string {
  const match = REFERENCE.exec(text ?? '');
  return String((match ? lookUp(`app.${match[2]}.${match[3]}`) : text) ?? '');
}

/** Fills `%s`, `%d`, `%f` and `%1$s`. */
export function fill(template: string, args: readonly unknown[]): string {
  if (args.length === 0) return template;
  let next = 0;
  return template.replace(
    /%%|%(?:(\d+)\$)?(?:\.(\d+))?([sdf])/g,
    (whole, position?: string, digits?: string, kind?) => {
      if (whole === '%%') return '%';
      const value = resolve(args[position ? Number(position) - 1 : next++]);
      if (value === undefined) return whole;
      if (kind === 'd') return String(Math.trunc(Number(value)));
      return kind === 'f' && digits ? Number(value).toFixed(Number(digits)) : String(value);
    },
  );
}

/** Chooses among a plural's forms. Chinese, Japanese and Korean have one; the others are taken to be like English. */
export function plural(forms: unknown, count: number): string {
  const byQuantity = forms as Record<string, string | undefined>;
  const one = count === 1 && !/^(zh|ja|ko)/.test(profile.locale) ? byQuantity.one : undefined;
  return one ?? byQuantity.other ?? '';
}

/**
 * A resource's value: text, a colour as `#RRGGBB` or `#AARRGGBB`, a size as written (`16fp`), a number, an array, or
 * a picture's source (`sys.media.x` and `sys.symbol.x` for the system's). It is `undefined` if the app has no such
 * resource. Any other value is returned as it is.
 */
export function resolve(value: unknown): unknown {
  if (!isResource(value)) return value;
  if (value.type === ResourceType.rawfile) return __host.rawFile(String(value.params[0]));
  const written = writtenName(value);
  const name = written ?? nameOfId(value.id);
  const found = name === undefined ? undefined : (values.get(name) ?? lookUp(name));
  if (found === undefined || (value.type !== ResourceType.string && value.type !== ResourceType.plural)) return found;
  const given = value.params?.slice(written === undefined ? 0 : 1) ?? [];
  if (value.type === ResourceType.string) return given.length > 0 ? fill(String(found), given) : found;
  const [count, ...args] = given;
  return fill(plural(found, Number(count)), args.length > 0 ? args : [count]);
}

/** The key under which `Assets` has the picture for a resource, a path, a URI or a `PixelMap`. */
export function imageSource(value: unknown): string | undefined {
  const source = resolve(value);
  if (typeof source === 'string') return /^https?:\/\//i.test(source) ? remotePicture(source) : source;
  if (typeof source !== 'object' || source === null) return undefined;
  return (source as { [IMAGE_SOURCE]?: () => string | undefined })[IMAGE_SOURCE]?.();
}

defineGlobals({
  $r(...params: unknown[]): Resource {
    const resource = resourceOf(params);
    if (resource.id < 0) reportFailure('resource', String(params[0]));
    return resource;
  },
  $rawfile(name: string): Resource {
    if (__host.rawFile(name) === undefined) reportFailure('resource', `rawfile/${String(name)}`);
    return { ...makeResource(name), id: 0, type: ResourceType.rawfile };
  },
});

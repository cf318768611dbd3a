/** The screen as uitest's layout shows it: windows, pictures, and the events that an observer hears of. */
import { drive, invoke, requireIdle } from './link';
import { badArgument, checkArguments } from './signatures';
import { put } from '../files/access';
import { bytesOf, concat, fromBase64 } from '../../core/bytes';
import { after, now } from '../../host/clock';
import { bundleName } from '../../host/manifest';
import { profile } from '../../host/profile';
import { onToast } from '../../overlay/toast';

export interface Point {
  x: number;
  y: number;
  displayId?: number;
}

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Node {
  attributes: Record<string, string>;
  children: Node[];
}

/** A node's attributes, with its window's `bundleName`, and the texts within it as `texts`. */
export type Shown = Record<string, string>;

export function rectOf({ bounds }: Shown): Rect {
  const [left, top, right, bottom] = bounds.match(/-?\d+/g)?.map(Number) ?? [];
  return { left, top, right, bottom };
}

const roots = async (): Promise<Node[]> => (JSON.parse(await drive<string>('getLayout')) as Node).children;

/** Those of apps come first, from the front. */
export async function windows(): Promise<Shown[]> {
  const all = (await roots()).map(({ attributes }) => attributes);
  return all.toSorted((one, other) => Number(!one.abilityName) - Number(!other.abilityName));
}

function flat({ attributes, children }: Node, bundle: string): Shown[] {
  const inner = children.flatMap((child) => flat(child, bundle));
  const texts = [attributes, ...inner].map(({ text }) => text).find(Boolean) ?? '';
  return [{ ...attributes, bundleName: bundle, texts }, ...inner];
}

const nodes = async (): Promise<Shown[]> => (await roots()).flatMap((root) => flat(root, root.attributes.bundleName));

export async function savePicture(path: string, rect?: Rect): Promise<boolean> {
  const [whole, { width, height }] = [fromBase64(await drive<string>('getScreen')), profile];
  const { left = 0, top = 0 } = rect ?? {};
  const [right, bottom] = [Math.min(rect?.right ?? 0, width), Math.min(rect?.bottom ?? 0, height)];
  if (right <= left || bottom <= top) return (put(path, whole), true);
  const pixels = bytesOf(__image.decode(whole, width, height));
  const row = (_: unknown, y: number): Uint8Array =>
    pixels.subarray(((top + y) * width + left) * 4, ((top + y) * width + right) * 4);
  put(
    path,
    bytesOf(__image.encode(concat(Array.from({ length: bottom - top }, row)), right - left, bottom - top, 'png', 100)),
  );
  return true;
}

export const ComponentEvent = { click: 1, longClick: 2, scrollStart: 3, scrollEnd: 4, textChange: 5 };
const WindowChange = { added: 1, removed: 2 };
const DEFAULT_PATIENCE_MS = 10_000;

interface Listening {
  /** The event's name, and its type if it has types. */
  event: string;
  until: number;
  options: { timeout?: number; bundleName?: string; on?: unknown };
  callback(element: object): void;
}

const listening = new Set<Listening>();

async function tell(event: string, node: Shown, details: object = {}): Promise<void> {
  const { bundleName, type, text, id, hostWindowId } = node;
  for (const each of [...listening].filter((one) => one.event === event)) {
    const { on, bundleName: wanted = bundleName } = each.options;
    let isMeant = !on;
    for (const found of on ? await drive<string[]>('findComponents', on) : [])
      isMeant ||=
        JSON.stringify(Object.entries(await invoke<Rect>('Component.getBounds', found)).sort()) ===
        JSON.stringify(Object.entries(rectOf(node)).sort());
    if (!isMeant || wanted !== bundleName || now() > each.until) continue;
    listening.delete(each);
    const place = node.bounds && { windowId: Number(hostWindowId), componentId: id, componentRect: rectOf(node) };
    after(0, () => each.callback({ bundleName, type, text, ...place, ...details }));
  }
}

onToast((text) => void tell('toastShow', { bundleName, type: 'Toast', text }));

/** Tells of the innermost component at a point that takes this kind of input, before the input changes the screen. */
export async function noteInput({ x, y }: Point, ...types: number[]): Promise<void> {
  if (listening.size === 0) return;
  const flag = ['clickable', 'longClickable', 'scrollable'][types[0] - 1];
  const holds = ({ left, top, right, bottom }: Rect): boolean => x >= left && x < right && y >= top && y < bottom;
  const node = (await nodes()).findLast((each) => each[flag] === 'true' && holds(rectOf(each)));
  if (node) for (const type of types) await tell(`componentEventOccur ${type}`, node, { componentEventType: type });
}

let seen: Shown[] | undefined;

/** Tells of what has come, gone or changed since the last look. */
export async function noteChanges(): Promise<void> {
  const [before, after] = [seen, listening.size > 0 ? await nodes() : undefined];
  seen = after;
  if (!before || !after) return;
  const [old, present] = [before, after].map((all) => new Map(all.map((node) => [node.hashcode, node])));
  const windowEvent = (type: number, node: Shown): Promise<void> =>
    tell(`windowChange ${type}`, { ...node, type: 'window' }, { windowChangeType: type });
  for (const node of before)
    if (node.abilityName && !present.has(node.hashcode)) await windowEvent(WindowChange.removed, node);
  for (const node of after) {
    const was = old.get(node.hashcode);
    if (!was && node.abilityName) await windowEvent(WindowChange.added, node);
    if (!was && /^(?:Toast|AlertDialog|Dialog)$/.test(node.type))
      await tell(node.type === 'Toast' ? 'toastShow' : 'dialogShow', { ...node, text: node.texts });
    const { textChange } = ComponentEvent;
    if (was && was.text !== node.text)
      await tell(`componentEventOccur ${textChange}`, node, { componentEventType: textChange });
  }
}

export const isObserved = (): boolean => listening.size > 0;

export class UIEventObserver {
  once(event: string, ...rest: unknown[]): void {
    requireIdle('UIEventObserver.once');
    const [record, types] =
      { windowChange: ['WindowChange', 3] as const, componentEventOccur: ['ComponentEvent', 5] as const }[event] ?? [];
    checkArguments(record ? `!string int ${record}Options function` : 'string function', [event, ...rest]);
    const [type, options = {}] = (record ? rest : []) as [number?, Listening['options']?];
    if (types && !(Number(type) >= 1 && Number(type) <= types)) throw badArgument(`Invalid type of ${event}.`, true);
    if (record && Number(options.timeout) < 500) throw badArgument('Invalid timeout.', true);
    const until = record ? now() + (options.timeout ?? DEFAULT_PATIENCE_MS) : Infinity;
    listening.add({
      event: record ? `${event} ${type}` : event,
      until,
      options,
      callback: rest.at(-1) as Listening['callback'],
    });
  }
}

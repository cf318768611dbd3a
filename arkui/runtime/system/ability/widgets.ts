/** What the home screen does with an app's widgets. A widget's page is built only to be tapped, and is never shown. */
import { decode } from '../../core/bytes';
import { Element, allElements, defineComponent } from '../../core/element';
import { entryOf, mountPage } from '../../core/mount';
import { LocalStorage } from '../../core/storage';
import { after } from '../../host/clock';
import { reportGap } from '../../host/gap';
import { defineGlobals } from '../../host/globals';
import { loadFile, sourceFile } from '../../host/loader';
import { bundleName } from '../../host/manifest';
import { manifestText } from '../../host/resources';
import { UiWindow } from '../../navigation/window';
import { keep, recall } from '../data/kept';
import { placeWidgets, placedWidgets, sendToWidget } from '../data/placed-widgets';
import type { Placed } from '../data/placed-widgets';
import { launch } from './abilities';
import { applicationContext } from './context';
import { extensionsOf } from './extensions';
import type { Extension } from './extensions';

const FIRST_ID = 1_000_000_001;
const TAPS = 'widget taps';
/** In the order of `formInfo.FormDimension`, which begins at 1. */
const DIMENSIONS = ['1*2', '2*2', '2*4', '4*4', '2*1', '1*1', '6*4', '2*3', '3*3'];
const KEY = 'ohos.extra.param.key.';

interface Form {
  name: string;
  src: string;
  supportDimensions?: string[];
}

interface CardAction {
  action?: string;
  abilityName?: string;
  uri?: string;
  params?: object;
}

function formsOf({ declared }: Extension): Form[] {
  const resource = declared.metadata?.find(({ name }) => name === 'ohos.extension.form')?.resource;
  const file = resource && __host.asset(manifestText(resource));
  return (file ? (JSON.parse(decode(file).trim()) as { forms?: Form[] }).forms : undefined) ?? [];
}

function tell(widget: Placed, hook: string, ...args: unknown[]): unknown {
  const owner = extensionsOf('form').find(({ declared }) => declared.name === widget.abilityName);
  return owner?.call([hook], ...args);
}

function add(widget: Placed): void {
  const { formId, abilityName, moduleName, formName, dimension } = widget;
  placeWidgets([...placedWidgets(), widget]);
  const given = { form_identity: formId, form_name: formName, form_dimension: dimension, form_temporary: false };
  const entries = Object.entries({ ...given, module_name: moduleName });
  const parameters = Object.fromEntries(entries.map(([key, value]) => [KEY + key, value]));
  sendToWidget(formId, tell(widget, 'onAddForm', { bundleName, abilityName, moduleName, parameters }));
}

/** One of each kind and size. */
export function addWidgets(): void {
  if (placedWidgets().length > 0) return;
  for (const extension of extensionsOf('form')) {
    const names = { abilityName: extension.declared.name, moduleName: extension.module.name };
    for (const { name: formName, src, supportDimensions = ['2*2'] } of formsOf(extension)) {
      for (const size of supportDimensions) {
        const formId = String(FIRST_ID + placedWidgets().length);
        add({ ...names, formId, formName, src, dimension: DIMENSIONS.indexOf(size) + 1, data: {} });
      }
    }
  }
}

export function updateWidgets(): void {
  for (const widget of placedWidgets()) tell(widget, 'onUpdateForm', widget.formId);
}

export function removeWidgets(): void {
  const all = placedWidgets();
  placeWidgets([]);
  for (const widget of all) tell(widget, 'onRemoveForm', widget.formId);
}

function act(widget: Placed, { action, abilityName, uri, params = {} }: CardAction): void {
  const json = JSON.stringify(params);
  if (action === 'message')
    return void tell(widget, 'onFormEvent', widget.formId, JSON.stringify({ ...params, params, action }));
  if (action !== 'router') return reportGap(`postCardAction(${action})`);
  const parameters = { ...params, params: json, formID: Number(widget.formId), [`${KEY}form_identity`]: widget.formId };
  launch({ abilityName: abilityName ?? '', uri: uri ?? null, parameters });
}

function open(widget: Placed): UiWindow {
  const { abilityName, moduleName, src, data } = widget;
  const window = new UiWindow({ bundleName, abilityName, moduleName, context: applicationContext(), leave(): void {} });
  const file = sourceFile(moduleName, src);
  const page = file !== undefined && /\.e?ts$/.test(file) ? entryOf(loadFile(file)) : undefined;
  if (!page?.__struct.entry) return window;
  const storage = (page.__struct.entry.storage ??= new LocalStorage());
  for (const [key, value] of Object.entries(data)) storage.setOrCreate(key, value);
  mountPage(window.root, page);
  return window;
}

/** Each time it is the next widget's turn, and in a widget the next control's. */
export function tapWidget(): void {
  const [all, turn] = [placedWidgets(), recall(TAPS, 0)];
  if (all.length === 0) return;
  keep(TAPS, turn + 1);
  const widget = all[turn % all.length];
  const post = (action: CardAction): void => void after(0, () => act(widget, action));
  defineComponent('FormLink', Element);
  defineGlobals({ postCardAction: (_component: object, action: CardAction): void => post(action) });
  const window = open(widget);
  const controls = allElements().filter((it) => it.host === window && (it.type === 'FormLink' || it.attr('onClick')));
  const control = controls.at(Math.floor(turn / all.length) % controls.length);
  if (control?.type === 'FormLink') post(control.options());
  else control?.emit('onClick', {});
  window.destroy();
}

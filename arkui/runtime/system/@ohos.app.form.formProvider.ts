/** An app's widgets. There are none until the `add-widgets` event has put them on the home screen. */
import { asynchronous, businessError } from '../host/errors';
import { bundleName } from '../host/manifest';
import { placedWidgets, sendToWidget } from './data/placed-widgets';
import type { Placed } from './data/placed-widgets';

function describe({ formId, abilityName, moduleName, formName, dimension }: Placed): object {
  return { formId, bundleName, abilityName, moduleName, formName, name: formName, dimension };
}

function find(id: string): object {
  const widget = placedWidgets().find(({ formId }) => formId === id);
  if (!widget) throw businessError(16501001, 'The ID of the form to be operated does not exist.');
  return describe(widget);
}

export const updateForm = asynchronous((id: string, binding: unknown): void => (find(id), sendToWidget(id, binding)));
export const setFormNextRefreshTime = asynchronous((id: string): void => void find(id));
export const getPublishedFormInfoById = asynchronous(find);
export const getPublishedRunningFormInfoById = getPublishedFormInfoById;
export const getPublishedFormInfos = asynchronous(() => placedWidgets().map(describe));
export const getPublishedRunningFormInfos = getPublishedFormInfos;
export const reloadForms = asynchronous(() => placedWidgets().length);
export const reloadAllForms = reloadForms;

/** A `Resource` in a form that threads share. */
import { parameterError } from '../host/errors';
import { markSendable } from '../host/sharing';
import { Array as SharedArray } from './@arkts.collections';

interface Resource {
  params?: unknown[];
}

function copied(resource: Resource, listOf: (params: unknown[]) => unknown[]): Resource {
  if (typeof resource !== 'object' || resource === null) throw parameterError('The resource must be an object.');
  return { ...resource, ...(resource.params && { params: listOf(resource.params) }) };
}

export const resourceToSendableResource = (resource: Resource): Resource =>
  markSendable(copied(resource, (params) => SharedArray.from(params)));

export const sendableResourceToResource = (resource: Resource): Resource => copied(resource, (params) => [...params]);

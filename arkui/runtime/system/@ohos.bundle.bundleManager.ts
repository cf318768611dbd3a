/** What an app may learn about itself. */
import { findAbility } from './ability/abilities';
import { asynchronous, businessError } from '../host/errors';
import { bundleName, manifest, moduleNamed } from '../host/manifest';
import { manifestText } from '../host/resources';
import { bundleInfo } from './ability/bundle-info';
import { decode } from '../core/bytes';

export const getBundleInfoForSelfSync = bundleInfo;
export const getBundleInfoForSelf = asynchronous(bundleInfo);

export function getProfileByAbilitySync(moduleName: string, abilityName: string, metadataName?: string): string[] {
  if (!moduleNamed(moduleName)) throw businessError(17700002, 'The specified module is not found.');
  const ability = findAbility({ moduleName, abilityName })?.[1];
  if (!ability) throw businessError(17700003, 'The specified ability is not found.');
  const named = (ability.metadata ?? []).filter(({ name }) => !metadataName || name === metadataName);
  const files = named.flatMap(({ resource }) => (resource && __host.asset(manifestText(resource))) || []);
  if (files.length === 0)
    throw businessError(17700024, 'Failed to get the profile because there is no profile in the HAP.');
  return files.map((file) => decode(file));
}

export const getProfileByAbility = asynchronous(getProfileByAbilitySync);

export function getLaunchWant(): object {
  const [{ name: moduleName, mainElement, abilities }] = manifest.modules;
  return { bundleName, moduleName, abilityName: mainElement ?? abilities?.[0]?.name };
}

export function canOpenLink(uri: string): boolean {
  return findAbility({ uri }) !== undefined;
}

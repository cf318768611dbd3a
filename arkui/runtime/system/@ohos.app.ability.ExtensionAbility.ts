/** The base of extension abilities. A want starts a service, and system events those of widgets, backups and scheduled work. */
import { contextOfNext } from './ability/abilities';
import { applicationContext } from './ability/context';

export default class ExtensionAbility {
  context = contextOfNext ?? applicationContext();
}

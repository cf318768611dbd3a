/** The base of extension abilities. System events start those of widgets, of backups and of scheduled work. */
import { contextOfNext } from './ability/abilities';
import { applicationContext } from './ability/context';

export default class ExtensionAbility {
  context = contextOfNext ?? applicationContext();
}

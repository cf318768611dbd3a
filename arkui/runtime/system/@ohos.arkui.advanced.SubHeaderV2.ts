/** `SubHeaderV2`. */
import { readyRow } from '../advanced/rows';

export const SubHeaderV2 = readyRow('SubHeaderV2');

export {
  Options as SubHeaderV2OperationItem,
  Options as SubHeaderV2Select,
  Options as SubHeaderV2Title,
} from '../controls/controller';

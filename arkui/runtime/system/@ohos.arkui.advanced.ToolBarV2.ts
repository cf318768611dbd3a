/** `ToolBarV2`. */
import { readyRow } from '../advanced/rows';

export const ToolBarV2 = readyRow('ToolBarV2');

export {
  Options as ToolBarV2Item,
  Options as ToolBarV2ItemImage,
  Options as ToolBarV2ItemText,
  Options as ToolBarV2SymbolGlyph,
} from '../controls/controller';
export { cosmetic as ToolBarV2Modifier } from '../host/gap';

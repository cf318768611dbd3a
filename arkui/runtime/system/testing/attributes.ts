/** The `$attrs` that the inspector gives for a component, defaults included. One that it cannot write is a gap. */
import {
  amount,
  colour,
  countText,
  decimalText,
  fontOffset,
  fontSize,
  member,
  offset,
  record,
  sides,
  size,
  truth,
  truthText,
  weight,
  words,
  written,
} from './formats';
import type { Field } from './formats';
import type { Element } from '../../core/element';
import { reportGap } from '../../host/gap';
import { fields } from '../../visual/units';

type Fields = Record<string, Field>;

const choice = (type: string, unset: string): Field => [member(type), `${type}.${unset}`];
const flag = (unset: boolean): Field => [truthText, String(unset)];
const LENGTH: Field = [size, '0.00vp'];
const SHIFT: Field = [offset, '0.00vp'];
const BLACK: Field = [colour, '#FF000000'];
const POINT = record({ x: SHIFT, y: SHIFT });
const EXTENT: Field = [size, '-'];

const COMMON: Fields = {
  width: EXTENT,
  height: EXTENT,
  size: record({ width: EXTENT, height: EXTENT }),
  constraintSize: record({ minWidth: LENGTH, minHeight: LENGTH, maxWidth: EXTENT, maxHeight: EXTENT }, true),
  padding: sides(LENGTH),
  margin: sides(SHIFT),
  position: POINT,
  offset: POINT,
  markAnchor: POINT,
  align: choice('Alignment', 'Center'),
  alignSelf: choice('ItemAlign', 'Auto'),
  direction: choice('Direction', 'Auto'),
  layoutWeight: [amount, 0],
  flexGrow: [amount, 0],
  flexShrink: [amount, 1],
  flexBasis: [size, 'auto'],
  aspectRatio: [amount, 0],
  displayPriority: [amount, 1],
  zIndex: [(value) => (Number.isInteger(value) ? value : undefined), 0],
  visibility: choice('Visibility', 'Visible'),
  enabled: [truth, true],
  focusable: [truth, false],
  opacity: [amount, 1],
  clip: flag(false),
  backgroundColor: [colour, '#00000000'],
  foregroundColor: BLACK,
  borderStyle: sides(choice('BorderStyle', 'Solid')),
  borderColor: sides(BLACK),
  borderWidth: sides(LENGTH),
  borderRadius: sides(LENGTH, ['topLeft', 'topRight', 'bottomLeft', 'bottomRight']),
  hitTestBehavior: choice('HitTestMode', 'Default'),
};

const FONT: Fields = {
  fontSize: [fontSize, '16.00fp'],
  fontColor: [colour, '#E5000000'],
  fontWeight: [weight, 'FontWeight.Normal'],
  fontStyle: choice('FontStyle', 'Normal'),
  fontFamily: [words, 'HarmonyOS Sans'],
};
const FONT_PARTS = { size: 'fontSize', weight: 'fontWeight', style: 'fontStyle', family: 'fontFamily' };

const TEXT: Fields = {
  ...FONT,
  textAlign: choice('TextAlign', 'Start'),
  textCase: choice('TextCase', 'Normal'),
  textOverflow: [(value) => member('TextOverflow')(fields(value).overflow), 'TextOverflow.Clip'],
  maxLines: [countText, '4294967295'],
  minFontSize: [fontSize, '0.00px'],
  maxFontSize: [fontSize, '0.00px'],
  lineHeight: [fontSize, '0.00fp'],
  letterSpacing: [fontOffset, '0.00px'],
  lineSpacing: LENGTH,
  minLines: [countText, '0'],
  baselineOffset: SHIFT,
  textIndent: [fontOffset, '0.00px'],
  textVerticalAlign: choice('TextVerticalAlign', 'BASELINE'),
  minLineHeight: [fontSize, '0.00px'],
  maxLineHeight: [fontSize, '0.00px'],
  enableDataDetector: flag(false),
  compressLeadingPunctuation: flag(false),
  optimizeTrailingSpace: flag(false),
  copyOption: choice('CopyOptions', 'None'),
  heightAdaptivePolicy: choice('TextHeightAdaptivePolicy', 'MAX_LINES_FIRST'),
  decoration: record(
    { type: choice('TextDecorationType', 'None'), color: BLACK, style: choice('TextDecorationStyle', 'SOLID') },
    true,
  ),
};

const INPUT: Fields = { ...FONT, placeholderColor: [colour, '#99182431'], caretColor: [colour, '#FF007DFF'] };

const SCROLLING: Fields = {
  scrollBar: choice('BarState', 'Auto'),
  scrollBarWidth: [size, '4.00vp'],
  scrollBarColor: [colour, '#66182431'],
  edgeEffect: choice('EdgeEffect', 'None'),
  enableScrollInteraction: [truth, true],
  friction: [(value) => amount(value) || undefined, 0.75],
  contentStartOffset: [decimalText, '0.000000'],
  contentEndOffset: [decimalText, '0.000000'],
};

const OWN: Record<string, Fields | undefined> = {
  Text: TEXT,
  Span: TEXT,
  TextInput: INPUT,
  TextArea: INPUT,
  Search: INPUT,
  Button: {
    ...FONT,
    fontColor: [colour, '#FFFFFFFF'],
    fontWeight: [weight, 'FontWeight.Medium'],
    backgroundColor: [colour, '#FF007DFF'],
    type: choice('ButtonType', 'ROUNDED_RECTANGLE'),
    stateEffect: flag(true),
    buttonStyle: choice('ButtonStyleMode', 'EMPHASIZED'),
    controlSize: choice('ControlSize', 'NORMAL'),
    labelStyle: record(
      {
        overflow: choice('TextOverflow', 'Ellipsis'),
        maxLines: [countText, '1'],
        minFontSize: [fontSize, '0.00px'],
        maxFontSize: [fontSize, '0.00px'],
        heightAdaptivePolicy: choice('TextHeightAdaptivePolicy', 'MAX_LINES_FIRST'),
        textAlign: choice('TextAlign', 'Start'),
      },
      true,
    ),
    role: choice('ButtonRole', 'NORMAL'),
  },
  Toggle: { selectedColor: [colour, '#FF007DFF'], switchPointColor: [colour, '#FFFFFFFF'] },
  Image: { objectFit: choice('ImageFit', 'Cover'), objectRepeat: choice('ImageRepeat', 'NoRepeat') },
  Row: {
    alignItems: choice('VerticalAlign', 'Center'),
    justifyContent: choice('FlexAlign', 'Start'),
    space: LENGTH,
    reverse: flag(false),
  },
  Column: {
    alignItems: choice('HorizontalAlign', 'Center'),
    justifyContent: choice('FlexAlign', 'Start'),
    space: LENGTH,
    reverse: flag(false),
  },
  Stack: { alignContent: choice('Alignment', 'Center') },
  Scroll: { ...SCROLLING, scrollable: choice('ScrollDirection', 'Vertical') },
  List: {
    ...SCROLLING,
    edgeEffect: choice('EdgeEffect', 'Spring'),
    listDirection: choice('Axis', 'Vertical'),
    space: LENGTH,
    initialIndex: [countText, '0'],
    lanes: [countText, '0'],
    cachedCount: [countText, '1'],
    alignListItem: choice('ListItemAlign', 'Start'),
    sticky: choice('StickyStyle', 'None'),
    scrollSnapAlign: choice('ScrollSnapAlign', 'NONE'),
    editMode: [truth, false],
    chainAnimation: [truth, false],
    multiSelectable: [truth, false],
    divider: record({ strokeWidth: LENGTH, startMargin: LENGTH, endMargin: LENGTH, color: [colour, '#08000000'] }),
  },
  ListItem: { sticky: choice('Sticky', 'None'), selectable: [truth, true], selected: [truth, false] },
  Grid: {
    ...SCROLLING,
    columnsTemplate: [words, ''],
    rowsTemplate: [words, ''],
    columnsGap: LENGTH,
    rowsGap: LENGTH,
    cachedCount: [amount, 1],
    layoutDirection: choice('GridDirection', 'Row'),
    editMode: flag(false),
    multiSelectable: flag(false),
    supportAnimation: flag(false),
  },
  GridItem: {
    rowStart: [countText, '0'],
    rowEnd: [countText, '0'],
    columnStart: [countText, '0'],
    columnEnd: [countText, '0'],
    forceRebuild: flag(false),
    selectable: flag(true),
    selected: flag(false),
  },
};

const FLEX = record({
  direction: choice('FlexDirection', 'Row'),
  wrap: choice('FlexWrap', 'NoWrap'),
  justifyContent: choice('FlexAlign', 'Start'),
  alignItems: choice('ItemAlign', 'Start'),
  alignContent: choice('FlexAlign', 'Start'),
});

/** Each attribute's latest value. Options of the constructor come first, and a shorthand is taken apart. */
function givenTo(element: Element): Record<string, unknown> {
  const given: Record<string, unknown> = {
    ...element.options(element.type === 'Button' && element.args.length > 1 ? 1 : 0),
  };
  for (const [name, [value] = []] of Object.entries(element.attrs)) {
    given[name] = value;
    const parts = fields(value);
    if (name === 'size') Object.assign(given, parts);
    if (name === 'font') for (const [part, whole] of Object.entries(FONT_PARTS)) given[whole] = parts[part];
    if (name !== 'border') continue;
    for (const part of Object.keys(parts)) given[`border${part[0].toUpperCase()}${part.slice(1)}`] = parts[part];
  }
  return { ...given, size: { width: given.width, height: given.height } };
}

/** What a component shows, which its attributes do not say. */
function stateOf(element: Element): Record<string, unknown> {
  const { text = '', hint = '', checked = false } = element.props();
  switch (element.type) {
    case 'Text':
    case 'Span':
      return { content: words(element.args[0]) ?? '' };
    case 'Button':
      return { label: words(element.args[0]) ?? '' };
    case 'TextInput':
    case 'TextArea':
      return { text, placeholder: hint };
    case 'Toggle':
      return { isOn: String(checked), type: member('ToggleType')(fields(element.args[0]).type) };
    case 'Checkbox':
      return { select: String(checked) };
    case 'Radio':
      return { checked: String(checked) };
    case 'Flex':
      return { constructor: written(FLEX, element.args[0]) };
    default:
      return {};
  }
}

/** Handlers are not written, nor what only places a component. The rest are written under other names. */
const UNWRITTEN =
  /^(?:on[A-Z].*|key|id|font|border|attributeModifier|alignRules|chainMode|guideLine|barrier|.*[gG]esture.*)$/;

export function attributesOf(element: Element): Record<string, unknown> {
  const [given, table] = [givenTo(element), { ...COMMON, ...OWN[element.type] }];
  const attributes = Object.fromEntries(
    Object.entries(table).map(([name, field]) => [name, written(field, given[name])]),
  );
  if ('fontSize' in table) {
    attributes.font = JSON.stringify(
      Object.fromEntries(Object.entries(FONT_PARTS).map(([part, whole]) => [part, attributes[whole]])),
    );
  }
  Object.assign(attributes, { id: given.id ?? given.key ?? '' }, stateOf(element));
  for (const name of Object.keys(element.attrs)) {
    if (!(name in attributes) && !UNWRITTEN.test(name)) reportGap(`${element.type}.${name} in getInspectorByKey`);
  }
  return attributes;
}

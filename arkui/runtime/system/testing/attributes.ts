/** The `$attrs` that the inspector gives for a component, defaults included. One that it cannot write is a gap. */
import {
  BLACK,
  LENGTH,
  amount,
  choice,
  colour,
  countText,
  decimalText,
  flag,
  fontSize,
  member,
  offset,
  record,
  sides,
  size,
  truth,
  weight,
  words,
  written,
} from './formats';
import type { Field, Fields } from './formats';
import { ALIGN, FONT, FONT_PARTS, FONT_SCALES, TEXTS } from './text-attributes';
import type { Element } from '../../core/element';
import { reportGap } from '../../host/gap';
import { fields } from '../../visual/units';

const SHIFT: Field = [offset, '0.00vp'];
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
  outlineStyle: sides(choice('OutlineStyle', 'SOLID')),
  outlineColor: sides(BLACK),
  outlineWidth: sides(LENGTH),
  outlineRadius: sides(LENGTH, ['topLeft', 'topRight', 'bottomLeft', 'bottomRight']),
  obscured: [(value) => (Array.isArray(value) ? value.map(String) : undefined), []],
  touchable: [truth, true],
  hitTestBehavior: choice('HitTestMode', 'Default'),
};

const SCROLLING: Fields = {
  scrollBar: choice('BarState', 'Auto'),
  scrollBarWidth: [size, '4.00vp'],
  scrollBarColor: [colour, '#66182431'],
  edgeEffect: choice('EdgeEffect', 'None'),
  edgeEffectOptions: record({ alwaysEnabled: [truth, false] }),
  enableScrollInteraction: [truth, true],
  friction: [(value) => amount(value) || undefined, 0.75],
  contentStartOffset: [decimalText, '0.000000'],
  contentEndOffset: [decimalText, '0.000000'],
};

const OWN: Record<string, Fields | undefined> = {
  ...TEXTS,
  Button: {
    ...FONT,
    ...FONT_SCALES,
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
        textAlign: ALIGN,
      },
      true,
    ),
    role: choice('ButtonRole', 'NORMAL'),
  },
  Toggle: {
    selectedColor: [colour, '#FF007DFF'],
    switchPointColor: [colour, '#FFFFFFFF'],
    pointRadius: [size, undefined],
    trackBorderRadius: [size, undefined],
    unselectedColor: [colour, undefined],
    pointColor: [colour, undefined],
  },
  Checkbox: {},
  Radio: {},
  Flex: {},
  RelativeContainer: {},
  ListItemGroup: { space: LENGTH },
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
    laneGutter: LENGTH,
    maintainVisibleContentPosition: [truth, false],
    cachedCount: [countText, '1'],
    alignListItem: choice('ListItemAlign', 'Start'),
    sticky: choice('StickyStyle', 'None'),
    scrollSnapAlign: choice('ScrollSnapAlign', 'NONE'),
    editMode: [truth, false],
    chainAnimation: [truth, false],
    multiSelectable: [truth, false],
    divider: record({ strokeWidth: LENGTH, startMargin: LENGTH, endMargin: LENGTH, color: [colour, '#08000000'] }),
  },
  ListItem: {
    sticky: choice('Sticky', 'None'),
    editable: [(value) => truth(value) ?? member('EditMode')(value), false],
    selectable: [truth, true],
    selected: [truth, false],
    startDeleteAreaDistance: LENGTH,
    endDeleteAreaDistance: LENGTH,
  },
  Grid: {
    ...SCROLLING,
    columnsTemplate: [words, ''],
    rowsTemplate: [words, ''],
    columnsGap: LENGTH,
    rowsGap: LENGTH,
    cachedCount: [amount, 1],
    maxCount: [countText, '2147483647'],
    minCount: [countText, '1'],
    cellLength: [countText, '0'],
    layoutDirection: choice('GridDirection', 'Row'),
    editMode: flag(false),
    multiSelectable: flag(false),
    supportAnimation: flag(false),
  },
  Navigation: {
    mode: [
      (value) =>
        String(member('NavigationMode')(value) ?? '').replace(/\w+$/, (name) => name.toUpperCase()) || undefined,
      'NavigationMode.AUTO',
    ],
    navBarWidth: [size, '240.00vp'],
    navBarWidthRange: [
      (value) => (Array.isArray(value) ? value.map(size).join(', ') : undefined),
      '240.00vp, 432.00vp',
    ],
    minContentWidth: [size, '360.00vp'],
    navBarPosition: choice('NavBarPosition', 'Start'),
    titleMode: choice('NavigationTitleMode', 'Free'),
    hideNavBar: [truth, false],
    hideTitleBar: [truth, false],
    hideToolBar: [truth, false],
    hideBackButton: [truth, false],
    enableModeChangeAnimation: [truth, true],
  },
  NavDestination: {
    hideTitleBar: [truth, false],
    systemTransition: choice('NavigationSystemTransitionType', 'DEFAULT'),
  },
  Navigator: { target: [words, ''], type: choice('NavigationType', 'Push'), active: [truth, false] },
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

const INHERITED = /^(?:font.+|decoration|letterSpacing|lineHeight|text(?:Case|Shadow|BackgroundStyle))$/;

const prefixed = (prefix: string, value: unknown): object =>
  Object.fromEntries(
    Object.entries(fields(value)).map(([part, each]) => [prefix + part[0].toUpperCase() + part.slice(1), each]),
  );

/** The attributes that are written under other names, or whose second argument is. */
const SHORTHANDS: Record<string, ((value: unknown, more: unknown) => object) | undefined> = {
  size: fields,
  switchStyle: fields,
  font: (value) => Object.fromEntries(Object.entries(FONT_PARTS).map(([part, whole]) => [whole, fields(value)[part]])),
  border: (value) => prefixed('border', value),
  outline: (value) => prefixed('outline', value),
  lanes: (_, laneGutter) => ({ laneGutter }),
  edgeEffect: (_, edgeEffectOptions) => ({ edgeEffectOptions }),
  lineSpacing: (_, options) => fields(options),
  lineHeightMultiple: (lineHeightMultiply) => ({ lineHeightMultiply }),
  swipeAction(value) {
    const distance = (side: unknown): unknown => side && (fields(side).actionAreaDistance ?? 56);
    return {
      startDeleteAreaDistance: distance(fields(value).start),
      endDeleteAreaDistance: distance(fields(value).end),
    };
  },
};

/** Each attribute's latest value. Options of the constructor come first, and a span takes its text's style. */
function givenTo(element: Element): Record<string, unknown> {
  const around = element.type === 'Span' ? element.parentElement() : undefined;
  const inherited = Object.entries(around ? givenTo(around) : {}).filter(([name]) => INHERITED.test(name));
  const given = {
    ...Object.fromEntries(inherited),
    ...element.options(element.type === 'Button' && element.args.length > 1 ? 1 : 0),
  } as Record<string, unknown>;
  for (const [name, [value, more] = []] of Object.entries(element.attrs))
    Object.assign(given, { [name]: value }, SHORTHANDS[name]?.(value, more));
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
      return { isOn: String(checked), type: written(choice('ToggleType', 'Switch'), fields(element.args[0]).type) };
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

/** Handlers are not written, nor what only places a component. */
const UNWRITTEN =
  /^(?:on[A-Z].*|key|id|attributeModifier|alignRules|chainMode|chainWeight|guideLine|barrier|.*[gG]esture.*)$/;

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
    if (!(name in attributes) && !SHORTHANDS[name] && !UNWRITTEN.test(name))
      reportGap(`${element.type}.${name} in getInspectorByKey`);
  }
  if (!OWN[element.type]) reportGap(`the attributes of ${element.type} in getInspectorByKey`);
  return attributes;
}

/** The `$attrs` of the components that show text. */
import {
  BLACK,
  LENGTH,
  amount,
  choice,
  colour,
  countText,
  decimalText,
  flag,
  fontOffset,
  fontSize,
  member,
  offset,
  record,
  sides,
  truth,
  weight,
  words,
  written,
} from './formats';
import type { Field, Fields, Format } from './formats';
import { enumName } from '../../host/enums';
import { fields, numeric } from '../../visual/units';

export const FONT: Fields = {
  fontSize: [fontSize, '16.00fp'],
  fontColor: [colour, '#E5000000'],
  fontWeight: [weight, 'FontWeight.Normal'],
  fontStyle: choice('FontStyle', 'Normal'),
  fontFamily: [words, 'HarmonyOS Sans'],
};
export const FONT_PARTS = { style: 'fontStyle', size: 'fontSize', weight: 'fontWeight', family: 'fontFamily' };

/** An enum that is written as the member's name alone, changed by `spell`. */
const bare = (type: string, unset: string, spell = (name: string): string => name): Field => [
  (value): unknown => (value !== undefined && enumName(type, value) ? spell(enumName(type, value) ?? '') : undefined),
  spell(unset),
];
const hyphenated = (name: string): string => name.toLowerCase().replaceAll('_', '-');
const within =
  (least: number, most: number): Format =>
  (value) =>
    numeric(value) === undefined ? undefined : Math.min(Math.max(Number(numeric(value)), least), most).toFixed(6);

export const ALIGN: Field = [
  (value): unknown =>
    String(member('TextAlign')(value) ?? '').replace(/(?<=\.[A-Z])[A-Z]+$/, (rest) => rest.toLowerCase()) || undefined,
  'TextAlign.Start',
];
export const FONT_SCALES: Fields = {
  minFontScale: [within(0, 1), '0.850000'],
  maxFontScale: [within(1, Infinity), '3.200000'],
};

const DECORATION = record(
  { type: choice('TextDecorationType', 'None'), color: BLACK, style: choice('TextDecorationStyle', 'SOLID') },
  true,
);
const NUMBER: Field = [decimalText, '0.000000'];
const SHADOW = record({ radius: NUMBER, color: BLACK, offsetX: NUMBER, offsetY: NUMBER, type: [countText, '0'] });
const BACKGROUND = record({
  color: [colour, '#00000000'],
  radius: sides(LENGTH, ['topLeft', 'topRight', 'bottomLeft', 'bottomRight']),
});

function shadows(value: unknown): unknown {
  const all = [value].flat().map((each) => written(SHADOW, each));
  return all.length === 1 ? all[0] : all;
}

/** What text has in common, wherever it is. */
const STYLE: Fields = {
  ...FONT,
  decoration: DECORATION,
  textCase: choice('TextCase', 'Normal'),
  lineHeight: [fontSize, '0.00fp'],
  letterSpacing: [fontOffset, '0.00px'],
  textShadow: [shadows, undefined],
};

const PARAGRAPH: Fields = {
  ...STYLE,
  ...FONT_SCALES,
  textAlign: ALIGN,
  textDirection: bare('TextDirection', 'DEFAULT'),
  minFontSize: [fontSize, '0.00px'],
  maxFontSize: [fontSize, '0.00px'],
  lineSpacing: LENGTH,
  onlyBetweenLines: flag(false),
  textIndent: [fontOffset, '0.00px'],
  wordBreak: bare('WordBreak', 'BREAK_WORD', hyphenated),
  lineBreakStrategy: bare('LineBreakStrategy', 'GREEDY', hyphenated),
  ellipsisMode: choice('EllipsisMode', 'END'),
  enableAutoSpacing: [(value) => (typeof value === 'boolean' ? String(Number(value)) : undefined), '0'],
  enableSelectedDataDetector: flag(true),
  compressLeadingPunctuation: flag(false),
  heightAdaptivePolicy: choice('TextHeightAdaptivePolicy', 'MAX_LINES_FIRST'),
  caretColor: [colour, '#FF007DFF'],
  selectedBackgroundColor: [colour, '#33007DFF'],
  selectedDragPreviewStyle: [(value) => colour(fields(value).color), '#FFFFFFFF'],
};

const TEXT: Fields = {
  ...PARAGRAPH,
  textOverflow: [(value) => member('TextOverflow')(fields(value).overflow), 'TextOverflow.Clip'],
  maxLines: [countText, '4294967295'],
  minLines: [countText, '0'],
  baselineOffset: [(value) => (offset(value) === undefined ? undefined : String(parseInt(String(offset(value))))), '0'],
  textVerticalAlign: choice('TextVerticalAlign', 'BASELINE'),
  textContentAlign: choice('TextContentAlign', 'TOP'),
  minLineHeight: [fontSize, '0.00fp'],
  maxLineHeight: [fontSize, '0.00fp'],
  lineHeightMultiply: [(value) => (amount(value) === undefined ? undefined : decimalText(value)), undefined],
  enableDataDetector: flag(false),
  dataDetectorConfig: record(
    { color: [colour, '#FF0A59F7'], decoration: DECORATION, enablePreviewMenu: flag(false) },
    true,
  ),
  optimizeTrailingSpace: flag(false),
  copyOption: choice('CopyOptions', 'None'),
  textSelectable: bare('TextSelectableMode', 'SELECTABLE_UNFOCUSABLE', hyphenated),
  privacySensitive: [truth, false],
  marqueeOptions: record(
    {
      start: [truth, true],
      loop: [(value) => numeric(value)?.toFixed(0), '-1'],
      delay: [countText, '0'],
      fadeout: [truth, false],
      marqueeStartPolicy: choice('MarqueeStartPolicy', 'DEFAULT'),
      spacing: [offset, '0.00px'],
      marqueeUpdatePolicy: choice('MarqueeUpdatePolicy', 'DEFAULT'),
    },
    true,
    (name) => name.replace(/^marquee(.)/, (_, letter: string) => letter.toLowerCase()),
  ),
};

const INPUT: Fields = { ...PARAGRAPH, placeholderColor: [colour, '#99182431'] };

const SYMBOL: Fields = {
  fontSize: FONT.fontSize,
  fontWeight: FONT.fontWeight,
  renderingStrategy: choice('SymbolRenderingStrategy', 'SINGLE'),
  effectStrategy: choice('SymbolEffectStrategy', 'NONE'),
};

export const TEXTS: Record<string, Fields> = {
  Text: TEXT,
  Span: { ...STYLE, baselineOffset: [offset, '0.00vp'], textBackgroundStyle: BACKGROUND },
  ContainerSpan: { textBackgroundStyle: BACKGROUND },
  ImageSpan: {
    objectFit: choice('ImageFit', 'Cover'),
    verticalAlign: choice('ImageSpanAlignment', 'BOTTOM'),
    supportSvg2: flag(false),
    textBackgroundStyle: BACKGROUND,
  },
  SymbolGlyph: SYMBOL,
  SymbolSpan: SYMBOL,
  TextInput: INPUT,
  TextArea: INPUT,
  Search: INPUT,
};

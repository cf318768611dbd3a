/** The attributes that every component has, turned into scene properties. */
import { profile } from '../host/profile';
import { imageSource } from '../host/resources';
import { colour } from './colour';
import type { Colour } from './colour';
import type { AlignRules, Anchor, CrossAlign, Gradient, Picture, Props } from './props';
import { edges, enumName, fields, isComposite, length, numeric, sides, text, vp } from './units';
import type { Fields, Length } from './units';

/** The argument list of the latest call of each attribute. */
export interface Attributed {
  readonly attrs: Readonly<Record<string, readonly unknown[] | undefined>>;
}

type Setter = (props: Props, value: unknown, second: unknown) => void;

const ANCHORS: Record<string, Anchor | undefined> = {
  TopStart: [0, 0],
  Top: [0.5, 0],
  TopEnd: [1, 0],
  Start: [0, 0.5],
  Center: [0.5, 0.5],
  End: [1, 0.5],
  BottomStart: [0, 1],
  Bottom: [0.5, 1],
  BottomEnd: [1, 1],
};
const CROSS: Record<string, CrossAlign | undefined> = {
  Start: 'start',
  Top: 'start',
  Baseline: 'start',
  Center: 'center',
  End: 'end',
  Bottom: 'end',
  Stretch: 'stretch',
};
const DIRECTIONS: Record<string, number | undefined> = {
  Top: 0,
  RightTop: 45,
  Right: 90,
  RightBottom: 135,
  Bottom: 180,
  LeftBottom: 225,
  Left: 270,
  LeftTop: 315,
};
const HIT_TESTS: Record<string, Props['hitTest']> = { Block: 'block', Transparent: 'transparent', None: 'none' };
const VISIBILITIES: Record<string, Props['visibility']> = { Hidden: 'hidden', None: 'none' };
const IMAGE_SIZES: Record<string, Picture['fit']> = { Cover: 'cover', Contain: 'contain', Auto: 'none' };
const BLACK = 0xff000000;
const CAPSULE = 1e4;
const MATERIAL_BLUR = 20;
/** `LayoutPolicy.matchParent` */
export const MATCH_PARENT = {};

/** An `Alignment`. */
export function anchor(value: unknown): Anchor | undefined {
  return ANCHORS[enumName('Alignment', value)] ?? ANCHORS[pascal(enumName('LocalizedAlignment', value))];
}

function pascal(constant: string): string {
  return constant.toLowerCase().replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
}

/** A member of `HorizontalAlign`, `VerticalAlign`, `ItemAlign` or `ListItemAlign`. */
export function crossAlign(enumeration: string, value: unknown): CrossAlign | undefined {
  return CROSS[enumName(enumeration, value)];
}

/** The frosted glass of a `BlurStyle`. */
export function material(style: unknown): Props {
  if (['', 'NONE'].includes(enumName('BlurStyle', style))) return {};
  return { backdropBlur: MATERIAL_BLUR, frost: profile.dark ? 0xcc202224 : 0xccffffff };
}

/** One radius, or `{ topLeft, ... }`. */
export function radii(value: unknown): Props['radius'] {
  if (!isComposite(value)) return edges(value);
  return [
    length(value.topLeft ?? value.topStart) ?? 0,
    length(value.topRight ?? value.topEnd) ?? 0,
    length(value.bottomRight ?? value.bottomEnd) ?? 0,
    length(value.bottomLeft ?? value.bottomStart) ?? 0,
  ];
}

/** The lengths of shadows and blurs are in px. */
function pixels(amount: unknown): number {
  return (numeric(amount) ?? 0) / profile.density;
}

function pair(x: unknown, y: unknown, unset: Length = 0): [Length, Length] {
  return [length(x) ?? unset, length(y) ?? unset];
}

/** Degrees, from a number or a string in `deg`, `rad`, `grad` or `turn`. */
function degrees(value: unknown): number | undefined {
  const amount = numeric(value);
  if (amount === undefined || typeof value !== 'string') return amount;
  if (value.endsWith('grad')) return amount * 0.9;
  if (value.endsWith('rad')) return (amount * 180) / Math.PI;
  return value.endsWith('turn') ? amount * 360 : amount;
}

function gradient(options: Fields, shape: Partial<Gradient>): Gradient | undefined {
  if (!Array.isArray(options.colors)) return undefined;
  const stops = options.colors
    .filter((stop): stop is unknown[] => Array.isArray(stop))
    .map((stop): [Colour, number] => [colour(stop[0]) ?? 0, numeric(stop[1]) ?? 0]);
  return { ...shape, stops };
}

/** A negative size counts as 0, and `LayoutPolicy.matchParent` as the whole of the parent. */
function size(value: unknown): Length | undefined {
  const result = length(value);
  if (typeof result === 'number') return Math.max(result, 0);
  if (result !== undefined || typeof value !== 'object' || value === null) return result;
  return value === MATCH_PARENT ? [1, 0] : undefined;
}

function alignRules(rules: Fields): AlignRules {
  const rule = (value: unknown, enumeration: string): [string, number] | undefined => {
    const { anchor: id, align } = fields(value);
    const place = crossAlign(enumeration, align);
    return typeof id === 'string' ? [id, place === 'end' ? 1 : place === 'center' ? 0.5 : 0] : undefined;
  };
  const bias = fields(rules.bias);
  return {
    left: rule(rules.left ?? rules.start, 'HorizontalAlign'),
    middle: rule(rules.middle, 'HorizontalAlign'),
    right: rule(rules.right ?? rules.end, 'HorizontalAlign'),
    top: rule(rules.top, 'VerticalAlign'),
    center: rule(rules.center, 'VerticalAlign'),
    bottom: rule(rules.bottom, 'VerticalAlign'),
    bias: [numeric(bias.horizontal) ?? 0.5, numeric(bias.vertical) ?? 0.5],
  };
}

/** Sets a property, unless the app's value is none: the component's default then stays. */
function to<K extends keyof Props>(key: K, read: (value: unknown) => Props[K]): Setter {
  return (props, value) => {
    const result = read(value);
    if (result !== undefined) props[key] = result;
  };
}

const width = to('width', size);
const height = to('height', size);
const id = to('id', text);
const borderWidth = to('borderWidth', (value) => sides(value, vp, 0));
const borderColour = to('borderColour', (value) => sides(value, colour, BLACK));
const borderRadius = to('radius', radii);
const limits = (['minWidth', 'maxWidth', 'minHeight', 'maxHeight'] as const).map(
  (key) => [key, to(key, size)] as const,
);

function clip(props: Props, value: unknown): void {
  props.clip = Boolean(value);
  if (typeof value !== 'object' || value === null) return;
  const shape = (value as { outline?: Props['radius'] | 'oval' }).outline;
  if (shape) props.radius = shape === 'oval' ? edges(CAPSULE) : shape;
}

const SETTERS: Record<string, Setter | undefined> = {
  width,
  height,
  size(props, value) {
    width(props, fields(value).width, undefined);
    height(props, fields(value).height, undefined);
  },
  constraintSize(props, value) {
    for (const [key, set] of limits) set(props, fields(value)[key], undefined);
  },
  padding: to('padding', edges),
  safeAreaPadding: to('padding', edges),
  margin: to('margin', edges),
  aspectRatio: to('aspectRatio', numeric),
  layoutWeight: to('layoutWeight', numeric),
  flexGrow: to('flexGrow', numeric),
  flexShrink: to('flexShrink', numeric),
  flexBasis: to('flexBasis', size),
  displayPriority: to('priority', numeric),
  alignSelf: to('alignSelf', (value) => crossAlign('ItemAlign', value)),
  align: to('align', anchor),
  layoutGravity: to('gravity', anchor),
  alignRules: to('rules', (value) => alignRules(fields(value))),
  position(props, value) {
    if (!isComposite(value)) return;
    const given = { ...value, top: value.y ?? value.top, left: value.x ?? value.left };
    props.position = sides<Length | null>(given, length, null);
  },
  offset(props, value) {
    props.movable = true;
    const { x, y, left, top, start, right, bottom, end } = fields(value);
    props.offset = [length(x ?? left ?? start) ?? -(vp(right ?? end) ?? 0), length(y ?? top) ?? -(vp(bottom) ?? 0)];
  },
  markAnchor: to('markAnchor', (value) =>
    pair(fields(value).x ?? fields(value).start, fields(value).y ?? fields(value).top),
  ),
  translate(props, value) {
    [props.translate, props.movable] = [pair(fields(value).x, fields(value).y), true];
  },
  scale(props, value) {
    const { x, y, centerX, centerY } = fields(value);
    props.scale = [numeric(x) ?? 1, numeric(y) ?? 1];
    if (centerX !== undefined || centerY !== undefined) props.pivot = pair(centerX, centerY, [0.5, 0]);
  },
  rotate(props, value) {
    const { x, y, z, angle, centerX, centerY } = fields(value);
    // A turn out of the screen's plane is left out: it keeps the node where it is.
    if (numeric(x) || numeric(y)) return;
    props.rotate = (degrees(angle) ?? 0) * Math.sign(numeric(z) || 1);
    if (centerX !== undefined || centerY !== undefined) props.pivot = pair(centerX, centerY, [0.5, 0]);
  },
  transform(props, value) {
    const matrix = fields(value).matrix4x4;
    if (!Array.isArray(matrix)) return;
    // What is left of the matrix in the screen's plane, without any skew.
    const [a, b, , , c, d, , , , , , , x, y] = matrix.map(Number);
    const wide = Math.hypot(a, b);
    props.scale = [wide, wide === 0 ? d : (a * d - b * c) / wide];
    props.rotate = (Math.atan2(b, a) * 180) / Math.PI;
    props.translate = pair(`${x}px`, `${y}px`);
  },
  zIndex: to('zIndex', numeric),
  visibility: to('visibility', (value) => VISIBILITIES[enumName('Visibility', value)]),
  clip,
  clipShape: clip,
  enabled: to('enabled', (value) => (typeof value === 'boolean' ? value : undefined)),
  hitTestBehavior: to('hitTest', (value) => HIT_TESTS[enumName('HitTestMode', value)]),
  touchable: to('hitTest', (value) => (value === false ? 'none' : undefined)),
  responseRegion(props, value) {
    props.responseRegion = (Array.isArray(value) ? value : [value])
      .map(fields)
      .map((area) => [...pair(area.x, area.y), ...pair(area.width, area.height, [1, 0])]);
  },
  expandSafeArea(props, types, which) {
    const has = (list: unknown, enumeration: string, name: string): boolean =>
      !Array.isArray(list) || list.some((member) => enumName(enumeration, member) === name);
    if (!has(types, 'SafeAreaType', 'SYSTEM')) return;
    props.expand = [has(which, 'SafeAreaEdge', 'TOP'), has(which, 'SafeAreaEdge', 'BOTTOM')];
  },
  ignoreLayoutSafeArea(props, _types, which) {
    const names = Array.isArray(which) ? which.map((edge) => enumName('LayoutSafeAreaEdge', edge)) : ['ALL'];
    const has = (edge: string): boolean => names.some((name) => [edge, 'VERTICAL', 'ALL'].includes(name));
    props.expand = [has('TOP'), has('BOTTOM')];
  },
  id,
  key: id,
  accessibilityDescription: to('description', text),
  accessibilityText: to('described', (value) => text(value).trim() !== '' || undefined),
  accessibilityLevel: to('described', (value) => String(value).startsWith('no') || undefined),
  backgroundColor: to('background', colour),
  backgroundImage(props, value) {
    const source = imageSource(value);
    if (source !== undefined) props.backgroundImage = { source, fit: 'none', anchor: [0, 0] };
  },
  linearGradient: to('gradient', (value) => {
    const options = fields(value);
    const angle = degrees(options.angle) ?? DIRECTIONS[enumName('GradientDirection', options.direction)] ?? 180;
    return gradient(options, { angle });
  }),
  radialGradient: to('gradient', (value) => {
    const options = fields(value);
    const centre: unknown[] = Array.isArray(options.center) ? options.center : [];
    return gradient(options, { circle: [...pair(centre[0], centre[1]), length(options.radius) ?? 0] });
  }),
  sweepGradient: to('gradient', (value) => gradient(fields(value), { angle: 135 })),
  border(props, value) {
    const options = fields(value);
    if (options.width !== undefined) borderWidth(props, options.width, undefined);
    if (options.color !== undefined) borderColour(props, options.color, undefined);
    if (options.radius !== undefined) borderRadius(props, options.radius, undefined);
  },
  borderWidth,
  borderColor: borderColour,
  borderRadius,
  shadow: to('shadow', (value) => {
    if (!isComposite(value)) return { radius: 6, colour: 0x26000000, x: 0, y: 2 };
    return {
      radius: pixels(value.radius),
      colour: colour(value.color) ?? BLACK,
      x: pixels(value.offsetX),
      y: pixels(value.offsetY),
    };
  }),
  blur: to('blur', pixels),
  backdropBlur: to('backdropBlur', pixels),
  backgroundEffect(props, value) {
    [props.backdropBlur, props.frost] = [numeric(fields(value).radius), colour(fields(value).color)];
  },
  backgroundBlurStyle: (props, value) => Object.assign(props, material(value)),
  opacity: to('opacity', numeric),
  onClick: to('clickable', (value) => typeof value === 'function' || undefined),
};

/** Whether `commonProps` reads this attribute. */
export function isCommonAttribute(name: string): boolean {
  return Object.hasOwn(SETTERS, name);
}

/**
 * The properties that an element's common attributes ask for. Only those that the app gave are present, so the result
 * can be spread over a component's defaults; or pass the defaults, which are then written to.
 */
export function commonProps({ attrs }: Attributed, props: Props = {}): Props {
  for (const name in attrs) {
    const set = SETTERS[name];
    const args = set && attrs[name];
    if (args) set(props, args[0], args[1]);
  }
  if (props.backgroundImage) placeBackground(props.backgroundImage, attrs);
  return props;
}

function placeBackground(picture: Picture, attrs: Attributed['attrs']): void {
  const [extent, position] = [attrs.backgroundImageSize?.[0], attrs.backgroundImagePosition?.[0]];
  if (isComposite(extent)) picture.size = pair(extent.width, extent.height);
  else if (extent !== undefined) picture.fit = IMAGE_SIZES[enumName('ImageSize', extent)] ?? 'fill';
  picture.anchor = anchor(position) ?? picture.anchor;
}

/** Adds an attribute that any component may carry, for those that `input/` and `overlay/` give a meaning. */
export function defineCommonAttribute(name: string, set: Setter): void {
  SETTERS[name] = set;
}

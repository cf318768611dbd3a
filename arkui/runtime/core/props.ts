/** What a scene node is: the mirror of `src/scene/props.rs`. Every field is optional, and lengths are in vp. */

/** 0xAARRGGBB. */
export type Colour = number;
/** A length in vp, or `[share of the reference length, vp added]`, which covers percentages and `calc()`. */
export type Length = number | [number, number];
/** Top, right, bottom, left. */
export type Edges = [Length, Length, Length, Length];

/** A place in a box, as shares of the free room: `[0, 0]` is top left and `[0.5, 0.5]` the centre. */
export type Anchor = [number, number];
export type CrossAlign = 'start' | 'center' | 'end' | 'stretch';
export type MainAlign = 'start' | 'center' | 'end' | 'between' | 'around' | 'evenly';

/** What dumps say about a node. */
interface DumpProps {
  /** Overrides the type that the node was created with. */
  type?: string;
  /** Shown in dumps. It is measured and painted only if `font` is given. */
  text?: string;
  hint?: string;
  id?: string;
  description?: string;
  /** Leaves the node out of dumps; its children take its place. */
  internal?: boolean;
  clickable?: boolean;
  longClickable?: boolean;
  checkable?: boolean;
  checked?: boolean;
  scrollable?: boolean;
  selected?: boolean;
  /** False also makes the node and all inside it deaf to touches. */
  enabled?: boolean;
  /** The app has told a screen reader what to say for it, or to pass over it. */
  described?: boolean;
  /** It has an offset or a translation, which may be 0 for now. */
  movable?: boolean;
  /** Its text scrolls if it does not fit. */
  marquee?: boolean;
}

/** A node's size, and its place in its parent. */
interface BoxProps {
  width?: Length;
  height?: Length;
  minWidth?: Length;
  maxWidth?: Length;
  minHeight?: Length;
  maxHeight?: Length;
  /** Without a `width`, takes all that the parent offers instead of wrapping the content. */
  fillWidth?: boolean;
  fillHeight?: boolean;
  /** Is no larger than the parent offers, whatever its `width` and `height`. */
  confined?: boolean;
  /** The size of the content of a node that has no children, text or image. */
  natural?: [number, number];
  aspectRatio?: number;
  padding?: Edges;
  margin?: Edges;
  layoutWeight?: number;
  flexGrow?: number;
  flexShrink?: number;
  flexBasis?: Length;
  /** Children of the lowest priority are left out of a row or column until the rest fit. The default is 1. */
  priority?: number;
  /** Takes the room left in a row or column, as `Blank` does; the value is its least length. */
  blank?: number;
  alignSelf?: CrossAlign;
  /** In a stack, overrides the parent's `align` for this child. */
  gravity?: Anchor;
  /** `[top, right, bottom, left]` from the parent's content edges; the node leaves the flow. */
  position?: [Length | null, Length | null, Length | null, Length | null];
  offset?: [Length, Length];
  markAnchor?: [Length, Length];
  /** Percentages are of the node's own size. */
  translate?: [Length, Length];
  scale?: [number, number];
  /** Degrees, clockwise. */
  rotate?: number;
  /** The centre of `scale` and `rotate`. */
  pivot?: [Length, Length];
  zIndex?: number;
  /** `hidden` keeps its room and `none` does not. Neither is dumped, painted or touched. */
  visibility?: 'hidden' | 'none';
  clip?: boolean;
  hitTest?: 'block' | 'transparent' | 'none';
  /** `[x, y, width, height]` areas that take touches in place of the node's box. */
  responseRegion?: [Length, Length, Length, Length][];
  /** Pads the node clear of the system bars and moves it clear of the keyboard: for pages and dialogs. */
  safeArea?: boolean;
  /** `[top, bottom]`: the background reaches under that system bar if the node touches it. */
  expand?: [boolean, boolean];
  /** In a grid: `[row, column, rows, columns]`, the first two -1 if automatic. */
  cell?: [number, number, number, number];
  /** In a `gridRow`: `[span, offset, order]`. */
  span?: [number, number, number];
  /** In a `relative` container. */
  rules?: AlignRules;
}

/** How a node places its children. */
interface ContainerProps {
  /**
   * The default is `stack`: children lie on each other at `align`, and the node wraps the largest. `row` and `column`
   * centre across and never shrink. `list`, `grid`, `waterFlow` and `flex` run downwards unless `horizontal`.
   */
  layout?: 'stack' | 'row' | 'column' | 'flex' | 'list' | 'grid' | 'waterFlow' | 'gridRow' | 'relative';
  /** Where a stack's children, or a node's text, lie. The default is the centre. */
  align?: Anchor;
  /** A child that is too large is aligned all the same. Otherwise it starts at the start. */
  overhang?: boolean;
  justify?: MainAlign;
  alignItems?: CrossAlign;
  alignContent?: MainAlign;
  /** Between neighbours, along the main axis and across it. In a text, `space` lies between lines. */
  space?: number;
  crossSpace?: number;
  horizontal?: boolean;
  reverse?: boolean;
  wrap?: boolean;
  /** A `flex` is as long as its children, and does not take all that is offered. */
  hug?: boolean;
  /** Children may be longer than the node along this axis, and `__scene.scrollTo` moves them. */
  scroll?: 'x' | 'y';
  /** Track templates of a grid, such as `1fr 2fr` or `repeat(auto-fill, 80)`. */
  columns?: string;
  rows?: string;
  /** Lanes of a `list`; columns of a `gridRow`. */
  lanes?: number;
  /** A list has as many lanes as fit at this width. */
  laneWidth?: number;
  /** The line between a list's children. */
  divider?: { width: number; colour: Colour; start: number; end: number };
  /** Lines of a `relative` container that children may be anchored to. */
  guides?: Guide[];
}

/** How a node looks. */
interface PaintProps {
  background?: Colour;
  gradient?: Gradient;
  backgroundImage?: Picture;
  /** Borders take room, like padding. */
  borderWidth?: [number, number, number, number];
  borderColour?: [Colour, Colour, Colour, Colour];
  /** Top left, top right, bottom right, bottom left. Too large a radius gives a capsule. */
  radius?: [Length, Length, Length, Length];
  shadow?: { radius: number; colour: Colour; x: number; y: number };
  opacity?: number;
  /** The radius by which the node is blurred, and that for what lies behind it. */
  blur?: number;
  backdropBlur?: number;
  /** Lies between the blurred backdrop and the background. */
  frost?: Colour;
  /** With a font, `text` (or `spans`, if given) is the node's content. `{}` is 16 vp black. */
  font?: Font;
  /** What is painted in place of `text`: styled runs, a placeholder, a password's dots. */
  spans?: { text: string; font?: Font }[];
  textAlign?: 'start' | 'center' | 'end';
  maxLines?: number;
  /** The font shrinks as far as this to fit the text in. */
  minFontSize?: number;
  ellipsis?: boolean;
  image?: Picture;
  /** Vector drawing in the content box, under the children: shapes, ticks, rings. */
  figures?: Figure[];
  /** `[x, y, width, height]` of the figures' space, scaled to fit. Without it their unit is the vp. */
  viewBox?: [number, number, number, number];
}

export type Props = DumpProps & BoxProps & ContainerProps & PaintProps;

export interface Font {
  size?: number;
  colour?: Colour;
  /** 100 to 900. */
  weight?: number;
  italic?: boolean;
  lineHeight?: number;
  letterSpacing?: number;
  decoration?: 'underline' | 'lineThrough' | 'overline';
  /** The span is one character that keeps this much room for the node's next child. */
  inline?: [number, number];
  /** The most that it grows with the system's font size. */
  maxScale?: number;
}

export interface Picture {
  /** A path in the package, as `resolve` gives for media, or a name given to `addPixels`. */
  source: string;
  /** The default is `cover`. */
  fit?: 'cover' | 'contain' | 'fill' | 'none' | 'scaleDown' | 'width';
  /** Takes the place of `fit`. A side that is 0 follows the other. */
  size?: [Length, Length];
  /** The default is the centre. */
  anchor?: Anchor;
  /** Recolours an SVG. */
  tint?: Colour;
}

export interface Gradient {
  /** In a box: degrees clockwise from upwards. */
  angle?: number;
  /** In a figure: `[x0, y0, x1, y1]`. */
  line?: [number, number, number, number];
  /** `[x, y, radius]` makes it radial. */
  circle?: [Length, Length, Length];
  stops: [Colour, number][];
}

/** One drawing operation: a path, a text or an image. */
export interface Figure {
  /** SVG path data. Without a path, text or image, the figure is the node's content box with its `radius`. */
  path?: string;
  /** The figure is the ellipse inside the content box. */
  oval?: boolean;
  /** The box is first cut to the largest square in its middle. */
  square?: boolean;
  text?: { text: string; x: number; y: number; font: Font };
  /** `from` is in the image's pixels. */
  image?: { source: string; to: SceneRect; from?: SceneRect };
  fill?: Colour;
  stroke?: Colour;
  /** Takes the place of the colour of `fill` or `stroke`, whichever is given. */
  gradient?: Gradient;
  strokeWidth?: number;
  round?: boolean;
  dash?: number[];
  evenOdd?: boolean;
  /** Makes the path's area transparent again. */
  erase?: boolean;
  alpha?: number;
  transform?: [number, number, number, number, number, number];
  /** SVG path data, not subject to `transform`. */
  clip?: string;
}

/** `[anchor id, place on the anchor from 0 to 1]` for each edge. The container's id is `__container__`. */
export interface AlignRules {
  left?: [string, number];
  middle?: [string, number];
  right?: [string, number];
  top?: [string, number];
  center?: [string, number];
  bottom?: [string, number];
  bias?: Anchor;
}

/** A guideline at `start` or `end`, or a barrier at the `side` (0 or 1) of the children named in `of`. */
export interface Guide {
  id: string;
  vertical: boolean;
  start?: Length;
  end?: Length;
  of?: string[];
  side?: number;
}

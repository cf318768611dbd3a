/**
 * The scene: the Rust side's tree of boxes, which is laid out, hit-tested, dumped and painted (`src/scene/`).
 * Every length here is in vp, and every point is measured from the screen's top left corner. Node ids are positive
 * and never reused; an unknown id is ignored.
 */
interface SceneNative {
  /** A new node without a parent. `type` is what dumps show. */
  create(type: string): number;
  /** Replaces all the properties of a node with the JSON of a `Props` (`visual/props.ts`). Its line stays once given. */
  set(id: number, propsJson: string, debugLine: string | undefined): void;
  /** Replaces the children of a node. A child that had another parent leaves it. */
  children(id: number, ids: number[]): void;
  /** Adds a child that covers the node, outside its layout, and stays when the other children are replaced. */
  layer(id: number, child: number): void;
  /** Forgets one node and takes it out of its parent. Its children stay, without a parent. */
  remove(id: number): void;

  /** Lays out what has changed in the front window. True if anything had. */
  layout(): boolean;
  /** `[x, y, width, height]` on the screen, scrolled and transformed but not clipped. Undefined outside any window. */
  rect(id: number): SceneRect | undefined;
  /** `[x, y, width, height]` inside the parent, before any scrolling or transform. */
  frame(id: number): SceneRect | undefined;
  /** `frame` as scrolled, then the corner's place in the window, without transforms. Undefined if not laid out. */
  area(id: number): [...SceneRect, number, number] | undefined;
  /** The most `[width, height]` that the node's parent offered it. */
  offered(id: number): [number, number];
  /** The `[width, height]`, margins included, that a node would have if it were offered so much. */
  measure(id: number, width: number, height: number): [number, number];
  /** The share of the node, 0 to 1, that its ancestors leave visible. 0 if hidden or not in the front window. */
  visibleRatio(id: number): number;
  /**
   * The nodes of the front window that a touch reaches, innermost first and the root last. Honours clipping, `zIndex`,
   * `enabled`, `visibility`, `responseRegion` and `hitTest`, so a transparent node's siblings follow it.
   * Empty on the keyboard.
   */
  hit(x: number, y: number): number[];

  /** `[offset, largest offset, viewport length]` along the axis of a node that has `Props.scroll`. */
  scrollExtent(id: number): [number, number, number];
  /** Scrolls such a node, within its extent. Returns the offset reached. */
  scrollTo(id: number, offset: number): number;
  /** The positions of the first and last child inside the viewport of such a node, or `[-1, -1]`. */
  visibleChildren(id: number): [number, number];

  /** Makes a node the root of a window, or updates it, with the JSON of a `SceneWindow`. A root fills the screen. */
  window(root: number, windowJson: string): void;
  /** Puts a window in front. With 0 no app is shown, and dumps hold the launcher. */
  front(root: number): void;
  /** The node that holds the focus, or 0. It and its ancestors are `focused` in dumps, and it avoids the keyboard. */
  focus(id: number): void;
  /** Shows or hides the soft keyboard. Returns its height, which is 0 when hidden. */
  keyboard(kind: 'none' | 'normal' | 'secure'): number;
  /** What part of the keyboard lies at a point. */
  keyboardAt(x: number, y: number): 'none' | 'keys' | 'hide';
  /** `[status bar, navigation bar, keyboard]` heights. */
  insets(): [number, number, number];

  /** `[width, height, lines]` of the JSON of a `Props` that has `font`, wrapped at `maxWidth`. */
  measureText(propsJson: string, maxWidth: number): [number, number, number];
  /** The position in `Props.spans` of the span at a point of the node's box, or -1. */
  spanAt(id: number, x: number, y: number): number;
  /** SVG path data through a transform `[a, b, c, d, e, f]`. */
  transformPath(path: string, transform: readonly number[]): string;
  /** How far SVG path data reaches rightwards and downwards. */
  pathReach(path: string): [number, number];
  /** `[width, height]` in pixels of the image that `Props.image.source` would name, if it can be read. */
  imageSize(source: string): [number, number] | undefined;
  /** Makes RGBA pixels available under a source name. */
  addPixels(source: string, width: number, height: number, rgba: Uint8Array): void;
  /** Appends the JSON of a `Figure[]` to what a node has drawn, after dropping all of that if `clear`. */
  draw(id: number, figuresJson: string, clear: boolean): void;
  /** The RGBA pixels, a row after another, of an area of what was drawn on a node. */
  drawnPixels(id: number, area: SceneRect): Uint8Array;
  /** A node and all inside it as a PNG file, in the screen's pixels. One without a parent is first laid out. */
  portrait(id: number): Uint8Array;
  /** What was drawn on a node of this size, as a PNG file in Base64. */
  drawnFile(id: number, size: number[]): string;
}

type SceneRect = [number, number, number, number];

interface SceneWindow {
  bundle: string;
  ability: string;
  pagePath: string;
  /** `setWindowLayoutFullScreen`: `Props.safeArea` then keeps nothing clear. */
  fullScreen?: boolean;
  hideStatusBar?: boolean;
  /** How `Props.safeArea` nodes make room for the keyboard. The default is `offset`. */
  keyboardAvoid?: 'offset' | 'resize' | 'none';
}

declare const __scene: SceneNative;

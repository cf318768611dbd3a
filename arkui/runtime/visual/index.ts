/** Registers the components that show things and lay them out. The rarer ones are loaded on first use. */
import { defineLazily, exposeLazily } from '../controls/widget';
import { modelAttributes } from '../core/attributes';
import { common, defineComponent } from '../core/element';
import { defineGlobals } from '../host/globals';
import { isVisualAttribute } from './attributes';
import { MATCH_PARENT, commonProps } from './common';
import {
  BlankElement,
  CommonElement,
  DividerElement,
  FlexElement,
  LinearElement,
  StackElement,
  WithThemeElement,
} from './containers';
import { conversions } from './conversions';
import { ImageElement } from './image';
import './layers';
import { TextElement } from './text';
import './watching';

Object.assign(common, { props: commonProps, accepts: isVisualAttribute });
defineGlobals(conversions);

defineComponent(['Row', 'Column', 'RowSplit', 'ColumnSplit'], LinearElement);
defineComponent(['Stack', 'FolderStack', 'EffectComponent', 'FormLink'], StackElement);
defineComponent('__Common__', CommonElement);
defineComponent('Flex', FlexElement);
defineComponent('Blank', BlankElement);
defineComponent('Divider', DividerElement);
defineComponent('WithTheme', WithThemeElement);
defineLazily('visual/relative.ts', 'RelativeContainer');
defineLazily('visual/grid-row.ts', 'GridRow GridCol');
defineLazily('visual/custom-layout.ts', 'CustomLayout');
defineLazily('visual/badge.ts', 'Badge');
defineGlobals({ LayoutPolicy: { matchParent: MATCH_PARENT, wrapContent: {}, fixAtIdealSize: {} } });
modelAttributes(`
  alignItems justifyContent alignContent reverse vertical guideLine barrier span gridColOffset order onBreakpointChange
`);

defineComponent('Text', TextElement);
defineComponent('Image', ImageElement);
defineLazily('visual/spans.ts', 'Span ImageSpan SymbolSpan ContainerSpan');
defineLazily('visual/symbols.ts', 'SymbolGlyph');
defineLazily('visual/image-animator.ts', 'ImageAnimator');
exposeLazily(
  'visual/symbols.ts',
  'SymbolEffect ScaleSymbolEffect HierarchicalSymbolEffect AppearSymbolEffect DisappearSymbolEffect ' +
    'BounceSymbolEffect ReplaceSymbolEffect PulseSymbolEffect ColorFilter',
);
exposeLazily(
  'visual/styled-string.ts',
  'TextController StyledString MutableStyledString TextStyle DecorationStyle LetterSpacingStyle LineHeightStyle ' +
    'GestureStyle BaselineOffsetStyle TextShadowStyle BackgroundColorStyle ParagraphStyle UrlStyle ImageAttachment',
);
modelAttributes(`
  alt fitOriginalSize onComplete onError onFinish images state duration iterations fillMode onStart onPause onRepeat
  onCancel
`);

defineLazily('visual/scroll.ts', 'Scroll ScrollBar');
defineLazily('visual/list.ts', 'List ListItemGroup');
defineLazily('visual/list-item.ts', 'ListItem');
defineLazily('visual/grid.ts', 'Grid GridItem WaterFlow FlowItem LazyVGridLayout');
exposeLazily('visual/scroller.ts', 'Scroller ListScroller ChildrenMainSize');
exposeLazily('visual/grid.ts', 'WaterFlowSections');
modelAttributes(`
  scrollable nestedScroll enableScrollInteraction enablePaging scrollSnapAlign initialOffset contentStartOffset contentEndOffset
  onScroll onWillScroll onDidScroll onScrollFrameBegin onScrollStart onScrollStop onScrollEnd onScrollEdge
  onScrollIndex onReachStart onReachEnd onWillStartDragging onWillStopDragging onDidStopDragging onWillStartFling
  onDidStopFling onScrollVisibleContentChange onScrollBarUpdate listDirection lanes alignListItem divider stackFromEnd
  swipeAction columnsTemplate rowsTemplate columnsGap rowsGap layoutDirection maxCount minCount rowStart rowEnd
  columnStart columnEnd itemConstraintSize
`);

defineLazily('visual/shapes.ts', 'Circle Ellipse Rect Line Polyline Polygon Path Shape');
exposeLazily('visual/outlines.ts', 'Circle Ellipse Rect Path');
modelAttributes('startPoint endPoint points commands radius radiusWidth radiusHeight viewPort');

defineLazily('visual/canvas/element.ts', 'Canvas');
exposeLazily(
  'visual/canvas/surfaces.ts',
  'CanvasRenderingContext2D OffscreenCanvasRenderingContext2D OffscreenCanvas RenderingContextSettings',
);
exposeLazily('visual/canvas/pictures.ts', 'ImageBitmap ImageData CanvasGradient');
exposeLazily('visual/canvas/path.ts', 'Path2D');
exposeLazily('visual/canvas/matrix.ts', 'Matrix2D');
modelAttributes('onReady');

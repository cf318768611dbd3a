/** Attributes that are accepted without effect: they change only a look, or need a mouse, two hands or selected text. */
import { isCommonAttribute } from './common';

/** Families of attributes that style something, by how their names begin or end. */
const STYLING =
  /^(?:accessibility|background|foreground|border|outline|font|stroke|symbol|focusScope)|(?:Colors?|Font|FontSize|FontScale|Style|Effect|Blur|Filter|Radius|Opacity|Shadow|Material|Transition|Animation|Icon|Spacing|Align)$/;

const OTHERS =
  ` allowForceDark allowScale alwaysSnapshot animation animationCurve animationMode antiAlias antialiased arrowModifier
  arrowPosition autoAdjustScrollBarMargin autoCapitalizationMode autoCollapse autoResize avoidance backToTop barState
  baselineOffset blendMode advancedBlendMode blockBorderWidth blockSize brightness cachedCount cachedMaxCount
  caretPosition cellLength chainAnimationOptions checkboxShape childrenMainSize clipContent color colorBlend colors
  compressLeadingPunctuation contentType contrast copyOption copyOptions curve customProperty dataDetectorConfig
  decoration digitalCrownSensitivity direction displayMode doubleSided dragPreview dragPreviewOptions dynamicRangeMode
  edgeAntialiasing edgeLight effectMode effectStrategy ellipsisMode enableAnalyzer enableAutoFill
  enableClickSoundEffect enableDataDetector enableHapticFeedback enableNestedScroll enablePreviewText enableScrollWithMouse
  enableToolBarAdaptation endAngle enhancedImageQuality excludeFromRenderGroup fadingEdge fill fixedSize
  flingSpeedLimit focusBox focusWrapMode forceRebuild freeze friction gradientHeight grayscale groupDefaultFocus
  halfLeading hdrBrightness heightAdaptivePolicy hueRotate iconSize imageMatrix includeFontPadding inspectorLabel
  interpolation invert itemSize keyboardAppearance lineBreakStrategy lineCap lineHeight lineHeightMultiple mark
  markToday marqueeOptions marqueeUpdateStrategy mask maskShape matchTextDirection maxLineHeight maxLines
  minContentWidth minLineHeight minLines motionPath mouseResponseRegion muted navBarWidthRange nextFocus objectFit
  objectRepeat obscured optimizeTrailingSpace optionHeight optionTextModifier optionWidth orientation passwordRules
  pathStrokeWidth pixelRound pointLight popupBackground popupPosition popupTitleBackground preDecode privacySensitive
  recoverable renderFit renderGroup renderMode renderingStrategy resizable restoreId saturate scrollBar
  scrollBarHeight scrollBarMargin scrollBarWidth selectedOptionTextModifier selectionMenuHidden sepia shape
  showCounter showDefaultSelectedIcon showSteps showTips slide sourceSize space startAngle sticky style supportSvg2
  syncLoad tabIndex tabStop textCase textIconSpace textIndent textModifier textOverflow textSelectable trackThickness
  analyzerConfig drawModifier editMenuOptions bindSelectionMenu enableDragBar enableNavigationIndicator enableStatusBar
  keyboardAvoidMode maintainVisibleContentPosition menuOutline mesh minKeyboardAvoidDistance multiSelectable selectable
  monopolizeEvents selection splitPlaceholder subMenuExpandSymbol textDirection withTheme
  transform3D transition useShadowBatching wordBreak defaultPickerItemHeight `.replaceAll('\n', ' ');

const known = new Map<string, boolean>();

export function isVisualAttribute(name: string): boolean {
  let visual = known.get(name);
  if (visual === undefined) {
    visual = isCommonAttribute(name) || OTHERS.includes(` ${name} `) || (!/^on[A-Z]/.test(name) && STYLING.test(name));
    known.set(name, visual);
  }
  return visual;
}

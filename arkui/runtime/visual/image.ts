/** `Image`. Pictures load within the frame, even from the network. */
import { load } from '../controls/widget';
import { Element } from '../core/element';
import { afterLayout } from '../core/frame';
import { profile } from '../host/profile';
import { imageSource } from '../host/resources';
import { colour } from './colour';
import { commonProps } from './common';
import type { Picture, Props } from './props';
import type * as Symbols from './symbols';
import { enumName } from './units';

const FITS: Record<string, Picture['fit']> = {
  Cover: 'cover',
  Contain: 'contain',
  Auto: 'width',
  Fill: 'fill',
  ScaleDown: 'scaleDown',
};
/** The size in vp of the system's own icons. */
const ICON = 24;

function isSystemIcon(source: string): boolean {
  return source.startsWith('sys.');
}

function pixelsOf(source: string): [number, number] | undefined {
  return isSystemIcon(source) ? [ICON, ICON] : __scene.imageSize(source);
}

export class ImageElement extends Element {
  /** The source that `onComplete` or `onError` was last called for. */
  declare private announced: string | undefined;

  protected source(): string {
    return imageSource(this.args[0]) ?? '';
  }

  protected override updated(): void {
    if (!this.attrs.onComplete && !this.attrs.onError) return;
    const source = this.source();
    if (source === this.announced) return;
    this.announced = source;
    afterLayout(() => {
      if (!this.disposed && source !== '') this.announce(source);
    });
  }

  private announce(source: string): void {
    const [, , componentWidth, componentHeight] = (__scene.frame(this.id) ?? [0, 0, 0, 0]).map((length) =>
      Math.round(length * profile.density),
    );
    const component = { componentWidth, componentHeight };
    const pixels = pixelsOf(source);
    if (!pixels) {
      this.emit('onError', { ...component, message: 'Failed to load the image.' });
      return;
    }
    const content = {
      contentWidth: componentWidth,
      contentHeight: componentHeight,
      contentOffsetX: 0,
      contentOffsetY: 0,
    };
    // Once when the data has loaded, and once when it is decoded.
    for (const loadingStatus of [0, 1]) {
      this.emit('onComplete', { width: pixels[0], height: pixels[1], ...component, loadingStatus, ...content });
    }
  }

  override props(): Props {
    const { attrs } = this;
    let source = this.source();
    if (attrs.alt && !pixelsOf(source)) source = imageSource(attrs.alt[0]) ?? '';
    const tint = attrs.fillColor && colour(attrs.fillColor[0]);
    if (isSystemIcon(source)) {
      const figures = load<typeof Symbols>('visual/symbols.ts').sketch(source, tint);
      const props = commonProps(this, { ...figures, natural: [ICON, ICON] });
      if ((props.width === undefined) !== (props.height === undefined)) props.aspectRatio ??= 1;
      return props;
    }
    const fitName = attrs.objectFit && enumName('ImageFit', attrs.objectFit[0]);
    const props: Props = { image: { source, fit: fitName ? (FITS[fitName] ?? 'none') : undefined, tint } };
    if (attrs.fitOriginalSize?.[0] === true) {
      const [width, height] = pixelsOf(source) ?? [0, 0];
      props.natural = [width / profile.density, height / profile.density];
    }
    return commonProps(this, props);
  }
}

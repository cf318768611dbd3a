/** Nodes made by hand, and lengths and colours as objects. */
import { parameterError } from '../host/errors';
import { colour, vp } from '../visual/props';

export { ComponentContent } from '../controls/content';
export { BuilderNode, FrameNode, NodeContent, typeNode } from '../controls/frame-node';
export { NodeController } from '../navigation/node-container';

export const LengthUnit = { PX: 0, VP: 1, FP: 2, PERCENT: 3, LPX: 4 };
export const LengthMetricsUnit = { DEFAULT: 0, PX: 1 };

export class LengthMetrics {
  constructor(
    public value: number,
    public unit: number = LengthUnit.VP,
  ) {}

  static px(value: number): LengthMetrics {
    return new LengthMetrics(value, LengthUnit.PX);
  }

  static vp(value: number): LengthMetrics {
    return new LengthMetrics(value, LengthUnit.VP);
  }

  static fp(value: number): LengthMetrics {
    return new LengthMetrics(value, LengthUnit.FP);
  }

  static percent(value: number): LengthMetrics {
    return new LengthMetrics(value, LengthUnit.PERCENT);
  }

  static lpx(value: number): LengthMetrics {
    return new LengthMetrics(value, LengthUnit.LPX);
  }

  static resource(value: unknown): LengthMetrics {
    return new LengthMetrics(vp(value) ?? 0);
  }
}

export class ColorMetrics {
  /** Each channel runs from 0 to 255. */
  private constructor(
    readonly red: number,
    readonly green: number,
    readonly blue: number,
    readonly alpha: number,
  ) {}

  static numeric(value: number): ColorMetrics {
    return ColorMetrics.resourceColor(value);
  }

  static rgba(red: number, green: number, blue: number, alpha = 1): ColorMetrics {
    return new ColorMetrics(red, green, blue, Math.round(alpha * 255));
  }

  /** Its channels run from 0 to 1. Every colour space is taken for sRGB. */
  static colorWithSpace(_space: unknown, red: number, green: number, blue: number, alpha = 1): ColorMetrics {
    return ColorMetrics.rgba(Math.round(red * 255), Math.round(green * 255), Math.round(blue * 255), alpha);
  }

  static resourceColor(value: unknown): ColorMetrics {
    if (value === undefined || value === null) throw parameterError('The colour is missing.');
    const packed = colour(value) ?? 0xff000000;
    return new ColorMetrics((packed >>> 16) & 255, (packed >>> 8) & 255, packed & 255, packed >>> 24);
  }

  get color(): string {
    return `rgba(${this.red}, ${this.green}, ${this.blue}, ${this.alpha / 255})`;
  }

  /** This colour with `over` laid on it. */
  blendColor(over: ColorMetrics): ColorMetrics {
    const share = over.alpha / 255;
    const mix = (below: number, above: number): number => Math.round(below * (1 - share) + above * share);
    return new ColorMetrics(
      mix(this.red, over.red),
      mix(this.green, over.green),
      mix(this.blue, over.blue),
      mix(this.alpha, 255),
    );
  }
}

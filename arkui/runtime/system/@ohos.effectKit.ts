/** The colours of a picture. Its filters are not applied, and give the picture back. */
import { asynchronous, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import type { PixelMap } from '../visual/pixel-map';

interface Colour {
  red: number;
  green: number;
  blue: number;
  alpha: number;
}

const MOST_SAMPLES = 4096;

function mean(colours: Colour[]): Colour {
  const of = (key: keyof Colour): number =>
    Math.round(colours.reduce((sum, each) => sum + each[key], 0) / colours.length);
  return { red: of('red'), green: of('green'), blue: of('blue'), alpha: of('alpha') };
}

const spread = ({ red, green, blue }: Colour): number => Math.max(red, green, blue) - Math.min(red, green, blue);

class ColorPicker {
  private readonly _samples: Colour[] = [];

  constructor(picture: PixelMap) {
    const pixels = picture._read();
    const step = Math.ceil(pixels.length / 4 / MOST_SAMPLES) * 4;
    for (let at = 0; at < pixels.length; at += step) {
      this._samples.push({ red: pixels[at], green: pixels[at + 1], blue: pixels[at + 2], alpha: pixels[at + 3] });
    }
  }

  getAverageColor(): Colour {
    return mean(this._samples);
  }

  getMainColorSync(): Colour {
    return this.getAverageColor();
  }

  /** Colours that agree in their first three bits count as one. */
  getTopProportionColors(count: number): Colour[] {
    const groups = new Map<string, Colour[]>();
    for (const colour of this._samples) {
      const key = [colour.red >> 5, colour.green >> 5, colour.blue >> 5].join();
      if (groups.get(key)?.push(colour) === undefined) groups.set(key, [colour]);
    }
    return [...groups.values()]
      .sort((a, b) => b.length - a.length)
      .slice(0, count)
      .map(mean);
  }

  getLargestProportionColor(): Colour {
    return this.getTopProportionColors(1)[0];
  }

  getHighestSaturationColor(): Colour {
    return { ...this._samples.reduce((best, each) => (spread(each) > spread(best) ? each : best)) };
  }
}
makeAsynchronous(ColorPicker, 'getMainColor');
openEnded(ColorPicker, '@ohos.effectKit.ColorPicker');

export const createColorPicker = asynchronous((picture: PixelMap) => new ColorPicker(picture));

export function createEffect(picture: PixelMap): object {
  const filter: Record<string, unknown> = {
    getPixelMap: () => picture,
    getEffectPixelMap: asynchronous(() => picture),
  };
  for (const name of ['blur', 'brightness', 'grayscale', 'invert', 'setColorMatrix'])
    filter[name] = (): object => filter;
  return filter;
}

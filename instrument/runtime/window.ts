// Written by hapscope: a picture of the app's own window. Unlike one of the screen, it can show no other app.

import registry from '@ohos.app.ability.abilityDelegatorRegistry';
import image from '@ohos.multimedia.image';
import util from '@ohos.util';
import window from '@ohos.window';

const WIDTH = 400;

/** A JPEG file in Base64; nothing if no ability is in front. */
export async function photograph(): Promise<string | undefined> {
  try {
    const ability = await registry.getAbilityDelegator().getCurrentTopAbility();
    const pixels = await (await window.getLastWindow(ability.context)).snapshot();
    const scale = WIDTH / (await pixels.getImageInfo()).size.width;
    await pixels.scale(scale, scale);
    const file = await image.createImagePacker().packing(pixels, { format: 'image/jpeg', quality: 80 });
    await pixels.release();
    return new util.Base64Helper().encodeToStringSync(new Uint8Array(file));
  } catch {
    return undefined;
  }
}

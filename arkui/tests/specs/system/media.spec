=== the player follows its state machine
--- main
import { media } from '@kit.MediaKit'
const player = await media.createAVPlayer()
const states = []
player.on('stateChange', (state) => states.push(state))
await fails(() => player.play(), 5400102)
player.url = 'fd://33'
await sleep(5)
await player.prepare()
await player.play()
await sleep(2000)
await player.pause()
equal(Math.round(player.currentTime / 1000), 2)
player.seek(player.duration - 500)
await player.play()
await sleep(2000)
await player.release()
equal(states, ['initialized', 'prepared', 'playing', 'paused', 'playing', 'completed', 'released'])

=== recording needs the microphone
--- main
import media from '@ohos.multimedia.media'
const recorder = await media.createAVRecorder()
await fails(() => recorder.prepare({ audioSourceType: 1 }), 201)
await fails(() => recorder.start(), 5400102)

=== pixels survive editing, packing and decoding
--- main
import image from '@ohos.multimedia.image'
const bgra = new Uint8Array([1, 2, 3, 255, 4, 5, 6, 255])
const map = await image.createPixelMap(bgra.buffer, { size: { width: 2, height: 1 } })
await map.rotate(90)
await map.crop({ x: 0, y: 1, size: { width: 1, height: 1 } })
const packed = await image.createImagePacker().packing(map, { format: 'image/png', quality: 100 })
const rgba = new ArrayBuffer(4)
await image.createImageSource(packed).createPixelMapSync().readPixelsToBuffer(rgba)
equal(new Uint8Array(rgba), [6, 5, 4, 255])
await fails(() => image.createImageSource(new ArrayBuffer(9)).createPixelMap(), 62980116)

=== a colour picker reads the picture's pixels
--- main
import { effectKit } from '@kit.ArkGraphics2D'
import { image } from '@kit.ImageKit'
const bgra = new Uint8Array([0, 0, 200, 255, 0, 0, 200, 255, 0, 0, 200, 255, 100, 0, 0, 255])
const picker = await effectKit.createColorPicker(await image.createPixelMap(bgra.buffer, { size: { width: 2, height: 2 } }))
equal(picker.getLargestProportionColor(), { red: 200, green: 0, blue: 0, alpha: 255 })
equal(await picker.getMainColor(), { red: 150, green: 0, blue: 25, alpha: 255 })

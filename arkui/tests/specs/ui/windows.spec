--- ets/pages/Bubble.ets
@Entry @Component struct Bubble {
  onPageShow() { console.log('shown') }
  onPageHide() { console.log('hidden') }
  build() { Button('bubble').width('100%').height('100%').onClick(() => console.log(this.getUIContext().getWindowName())) }
}
--- page
@Entry @Component struct Index {
  build() { Button('main').width('100%').height('100%').onClick(() => console.log('main')) }
}

=== a sub-window shows its own page in its rectangle, until it is destroyed
--- main
import { window } from '@kit.ArkUI'
const sub = await context.windowStage.createSubWindow('ball')
await fails(() => context.windowStage.createSubWindow('ball'), 1300002)
await sub.setUIContent('pages/Bubble')
await sub.moveWindowTo(vp2px(40), vp2px(200))
await sub.resize(vp2px(100), vp2px(60))
equal((await window.getLastWindow(context)) === sub, false)
await sub.showWindow()
equal([(await window.getLastWindow(context)) === sub, window.findWindow('ball') === sub], [true, true])
await sleep(10000)
await sub.destroyWindow()
await fails(() => window.findWindow('ball'), 1300002)
--- steps
rect bubble 40 200 100 60
tap bubble
tap 300,600
wait 10000
absent bubble
logs shown ball main hidden

=== touches pass through a sub-window that does not take them, and Back goes to the main window
--- main
const sub = await context.windowStage.createSubWindow('toast')
await sub.setUIContent('pages/Bubble')
await sub.setWindowTouchable(false)
await sub.showWindow()
--- steps
tap bubble
back
logs shown main hidden

=== a floating window needs its permission
--- main
import { window } from '@kit.ArkUI'
await fails(() => window.createWindow({ name: 'float', windowType: window.WindowType.TYPE_FLOAT, ctx: context }), 201)

=== a page may still ask its main window as it goes
--- page
@Entry @Component struct Index {
  window = getContext().windowStage.getMainWindowSync()
  aboutToDisappear() { console.log(`${this.window.getWindowProperties().windowRect.width}`) }
  build() { Button('quit').onClick(() => getContext().terminateSelf()) }
}
--- steps
tap quit
logs 1260

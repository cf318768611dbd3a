Animations jump to their end, and their callbacks come on time. Media queries follow the screen.

=== onFinish comes when the animation would end
--- page
@Entry @Component struct Index {
  @State wide: boolean = false
  build() {
    Column() {
      Text('box').width(this.wide ? 200 : 100).animation({ duration: 6000, onFinish: () => console.log('attribute') })
        .onClick(() => animateTo({ duration: 2000, iterations: 2, onFinish: () => console.log('explicit') }, () => this.wide = true))
      if (this.wide) { Text('new').transition(TransitionEffect.OPACITY.animation({ duration: 8000 }), (entered) => console.log(`${entered}`)) }
    }
  }
}
--- steps
tap box
rect box _ _ 200 _
logs
wait 8000
logs explicit attribute true

=== an animator hands out numbers up to its end
--- page
@Entry @Component struct Index {
  @State value: number = 0
  aboutToAppear() {
    const animator = this.getUIContext().createAnimator({
      duration: 1000, easing: 'ease', delay: 0, fill: 'forwards', direction: 'normal', iterations: 1, begin: 0, end: 50
    })
    animator.onFrame = (value) => this.value = value
    animator.onFinish = () => console.log('finish')
    animator.play()
  }
  build() { Text(`${this.value}`) }
}
--- steps
wait 1000
see 50
logs finish

=== a media query is told at once, and after a turn
--- page
@Entry @Component struct Index {
  aboutToAppear() {
    this.getUIContext().getMediaQuery().matchMediaSync('(600vp <= width < 2000vp) and (orientation: landscape)')
      .on('change', (result) => console.log(`${result.matches}`))
  }
  build() { Text('up') }
}
--- steps
logs false
rotate 1
logs true

=== units convert by the screen
--- device
{ width: 1440, height: 3000, density: 3 }
--- main
equal([vp2px(2), px2vp(9), fp2px(1), px2fp(3), Math.round(lpx2px(10)), Math.round(px2lpx(10))], [6, 3, 3, 1, 20, 5])

=== a display sync calls back until it is stopped
--- main
import { displaySync } from '@kit.ArkGraphics2D'
const [sync, times] = [displaySync.create(), []]
sync.on('frame', ({ timestamp }) => { if (times.push(timestamp) === 2) sync.stop() })
sync.start()
await sleep(500)
equal([times.length, times[1] - times[0]], [2, 1e8])
--- steps
wait 600

The page router.

--- page
import { router } from '@kit.ArkUI'
class Parcel { n: number = 7; twice(): number { return this.n * 2 } }
@Entry @Component struct Index {
  onPageShow() { console.log(`show index ${JSON.stringify(router.getParams())}`) }
  onPageHide() { console.log('hide index') }
  aboutToDisappear() { console.log('gone index') }
  build() {
    Column() {
      Button('push').onClick(() => router.pushUrl({ url: 'pages/Two', params: new Parcel() }))
      Button('replace').onClick(() => this.getUIContext().getRouter().replaceUrl({ url: 'pages/Two', params: {} }))
      Button('missing').onClick(() => router.pushUrl({ url: 'pages/None' }).catch((e: ESObject) => console.log(`${e.code}`)))
      Button('named').onClick(() => import('../Named').then(() => router.pushNamedRoute({ name: 'named' })))
      Button('flood').onClick(async () => {
        try {
          for (;;) await router.pushUrl({ url: 'pages/Two', params: {} })
        } catch (e) { console.log(`${e.code} at ${router.getLength()}`) }
      })
      Navigator({ target: 'pages/Two' }) { Text('navigator') }.params({ n: 1 })
    }
  }
}
--- ets/pages/Two.ets
import router from '@ohos.router'
const early: ESObject = router.getParams()
@Entry @Component struct Two {
  parcel: ESObject = router.getParams()
  build() {
    Column() {
      Text(`${this.parcel.n} ${typeof this.parcel.twice} ${early.n} ${router.getLength()}`)
      Button('answer').onClick(() => router.back({ url: 'pages/Index', params: { ok: true } }))
      Button('single').onClick(() => router.pushUrl({ url: 'pages/Index' }, router.RouterMode.Single))
      Button('guard').onClick(() => router.showAlertBeforeBackPage({ message: 'Leave?' }))
    }
  }
}
--- ets/Named.ets
@Entry({ routeName: 'named' }) @Component struct Named { build() { Text('by name') } }

=== a push hides the page, and its parameters lose their methods
--- steps
tap push
see "7 undefined 7 2"
logs "show index undefined" "hide index"
tap answer
logs 'show index {"ok":true}'

=== a replace destroys the page
--- steps
tap replace
see "undefined undefined undefined 1"
log "hide index" "gone index"

=== a page that does not exist is an error
--- steps
tap missing
log 100002
see push

=== the stack holds 32 pages
--- steps
tap flood
log "100003 at 32"

=== a named route is known once its file is loaded
--- steps
tap named
see "by name"
back
see push

=== a single page is moved to the top
--- steps
tap navigator
tap single
see push
back
see "1 undefined 1 2"

=== Back can be made to ask first
--- device
{ locale: 'en-US' }
--- steps
tap push
tap guard
back
see Leave?
tap OK
see push

=== a system call that was made before a push answers before the page is built
--- page
import { router, window } from '@kit.ArkUI'
@Entry @Component struct Index {
  build() {
    Button('go').onClick(() => {
      window.getLastWindow(getContext()).then(() => AppStorage.setOrCreate('window', 'known'))
      router.pushUrl({ url: 'pages/Later' })
    })
  }
}
--- ets/pages/Later.ets
@Entry @Component struct Later { build() { Text(AppStorage.get('window') ?? 'unknown') } }
--- steps
tap go
see known

=== going back to a page number that does not exist leaves the app where it is
--- page
import { router } from '@kit.ArkUI'
@Entry @Component struct Index { build() { Button('none').onClick(() => router.back(0)) } }
--- steps
tap none
see none

What the app asked for and did not get is logged, whether or not the app handles the error.

=== a page, a destination or a resource that is not there
--- ets/pages/Two.ets
@Entry @Component struct Two { build() { Text('two') } }
--- page
import { router } from '@kit.ArkUI'
@Entry @Component struct Index {
  stack = new NavPathStack()
  @Builder page(name: string) { if (name == 'known') { NavDestination() { Text('known') } } }
  build() { Navigation(this.stack) {
    Button('Url').onClick(() => router.pushUrl({ url: 'pages/Main' }).catch(() => {}))
    Button('Name').onClick(() => router.replaceNamedRoute({ name: 'main' }, () => {}))
    Button('Image').onClick(() => $r('app.media.logo'))
    Button('Two').onClick(() => router.pushUrl({ url: 'pages/Two' }))
    Button('Known').onClick(() => this.stack.pushPathByName('known', null))
    Button('Path').onClick(() => this.stack.pushPathByName('unknown', null))
  }.navDestination(this.page) }
}
--- steps
tap Two
back
tap Known
back
no failure
tap Url
failure "route pages/Main at entry/src/main/ets/pages/Index.ets:6"
tap Name
failure "route main at entry/src/main/ets/pages/Index.ets:7"
tap Image
failure "resource app.media.logo at entry/src/main/ets/pages/Index.ets:8"
tap Path
failure "route unknown at entry/src/main/ets/pages/Index.ets:11"

=== a first page that is not registered
--- ets/EntryAbility.ets
import { UIAbility } from '@kit.AbilityKit'
export default class EntryAbility extends UIAbility {
  onWindowStageCreate(stage) { stage.loadContent('pages/Home', () => {}) }
}
--- steps
failure "route pages/Home"

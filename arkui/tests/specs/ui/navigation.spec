Navigation, NavDestination and NavPathStack.

=== a destination hears of its life in order
--- page
@Component struct Detail {
  @State param: string = ''
  aboutToAppear() { console.log('aboutToAppear') }
  aboutToDisappear() { console.log('aboutToDisappear') }
  onPageShow() { console.log('never') }
  build() {
    NavDestination() { Text(`got ${this.param}`) }
      .title('Detail')
      .onReady((context) => this.param = context.pathInfo.param as string)
      .onWillAppear(() => console.log('willAppear')).onAppear(() => console.log('appear'))
      .onWillShow(() => console.log('willShow')).onShown(() => console.log('shown'))
      .onWillHide(() => console.log('willHide')).onHidden(() => console.log('hidden'))
      .onWillDisappear(() => console.log('willDisappear'))
  }
}
@Entry @Component struct Index {
  stack: NavPathStack = new NavPathStack()
  @Builder pages(name: string) { if (name === 'detail') { Detail() } }
  build() {
    Navigation(this.stack) { Button('open').onClick(() => this.stack.pushPathByName('detail', 'it')) }
      .navDestination(this.pages)
  }
}
--- steps
tap open
see Detail "got it"
logs aboutToAppear willAppear appear willShow shown
tap @BackButton
texts open
logs willHide hidden willDisappear aboutToDisappear

=== the route map serves the names that the builder does not
--- resources/base/profile/route_map.json
{ "routerMap": [{ "name": "mapped", "pageSourceFile": "src/main/ets/Mapped.ets", "buildFunction": "build" }] }
--- ets/Mapped.ets
@Builder export function build(name: string, param: Object) { Mapped({ label: `${name} ${param}` }) }
@Component struct Mapped {
  label: string = ''
  @Consume stack: NavPathStack
  build() { NavDestination() { Button(this.label).onClick(() => this.stack.pop('result')) } }
}
--- page
@Entry @Component struct Index {
  @Provide stack: NavPathStack = new NavPathStack()
  @Builder pages(name: string) { if (name === 'other') { NavDestination() } }
  build() {
    Navigation(this.stack) {
      Button('open').onClick(() => this.stack.pushPathByName('mapped', 1, (info) => console.log(`${info.result}`)))
      Button('missing').onClick(() => this.stack.pushDestinationByName('none', 1).catch((e: ESObject) => console.log(`${e.code}`)))
    }.navDestination(this.pages)
  }
}
--- steps
tap open
tap "mapped 1"
logs result
tap missing
logs 100006
see open

=== the stack's calls
--- main
const stack = new NavPathStack()
for (const name of ['a', 'b', 'c', 'b']) stack.pushPath({ name, param: name + stack.size() })
equal(stack.getParamByName('b'), ['b1', 'b3'])
equal(stack.getIndexByName('b'), [1, 3])
equal(stack.moveToTop('a'), 0)
equal(stack.getAllPathName(), ['b', 'c', 'b', 'a'])
equal(stack.removeByName('b'), 2)
stack.replacePathByName('d', null)
stack.pushPath({ name: 'c', param: 9 }, { launchMode: LaunchMode.MOVE_TO_TOP_SINGLETON })
equal(stack.getAllPathName(), ['d', 'c'])
equal(stack.getParamByIndex(1), 9)
equal(stack.popToName('d'), 0)
equal(stack.pop().name, 'd')
equal(stack.pop(), undefined)

=== a dialog destination leaves the one below in view, and onBackPressed can keep it
--- page
@Entry @Component struct Index {
  stack: NavPathStack = new NavPathStack()
  presses: number = 0
  aboutToAppear() { this.stack.pushPath({ name: 'home' }) }
  @Builder pages(name: string) {
    if (name === 'home') {
      NavDestination() { Button('ask').onClick(() => this.stack.pushPath({ name: 'ask' })) }.hideTitleBar(true)
    } else {
      NavDestination() { Text('sure?') }.mode(NavDestinationMode.DIALOG).hideTitleBar(true).onBackPressed(() => ++this.presses < 2)
    }
  }
  build() { Navigation(this.stack) { Text('bar') }.hideNavBar(true).navDestination(this.pages) }
}
--- steps
tap ask
back
texts ask sure?
back
texts ask

=== an interception redirects
--- page
@Entry @Component struct Index {
  stack: NavPathStack = new NavPathStack()
  aboutToAppear() {
    this.stack.setInterception({ willShow: (from, to) => {
      if (typeof to !== 'string' && to.pathInfo.name === 'private') { to.pathStack.pop(); to.pathStack.pushPathByName('sign in', 0) }
    } })
  }
  @Builder pages(name: string) { NavDestination() { Text(name) } }
  build() { Navigation(this.stack) { Button('open').onClick(() => this.stack.pushPathByName('private', 0)) }.navDestination(this.pages) }
}
--- steps
tap open
texts "sign in"
back
texts open

=== menus and the tool bar act, and a long menu overflows
--- page
@Entry @Component struct Index {
  item(value: string): NavigationMenuItem { return { value, action: () => console.log(value) } }
  build() {
    Navigation() { Text('body') }
      .title('Title').menus(['a', 'b', 'c', 'd'].map((name) => this.item(name))).toolbarConfiguration([this.item('tool')])
  }
}
--- steps
tap a
tap tool
tap @MenuItem[2]
tap d
logs a tool d

=== a wide screen shows the bar beside the destination
--- device
{ width: 2400, height: 1600, density: 2 }
--- page
@Entry @Component struct Index {
  build() { Navigation() { NavRouter() { Text('row'); NavDestination() { Text('detail') } } } }
}
--- steps
absent detail
tap row
see row detail

=== Back goes to a sheet's own Navigation first
--- page
@Entry @Component struct Index {
  stack: NavPathStack = new NavPathStack()
  @State shown: boolean = true
  @Builder pages() { NavDestination() { Text('deeper') } }
  @Builder sheet() { Navigation(this.stack) { Button('more').onClick(() => this.stack.pushPathByName('x', 0)) }.navDestination(this.pages) }
  build() { Column() { Text('page') }.bindSheet($$this.shown, this.sheet()) }
}
--- steps
tap more
see deeper
back
see more
back
texts page

=== a new destination closes a sheet, and only covers an embedded one
--- page
@Entry @Component struct Index {
  stack: NavPathStack = new NavPathStack()
  @State over: boolean = false
  @State embedded: boolean = false
  @Builder pages() { NavDestination() { Text('next') } }
  @Builder sheet() { Button('go').onClick(() => this.stack.pushPathByName('x', 0)) }
  build() {
    Navigation(this.stack) {
      Button(`over ${this.over}`).onClick(() => this.over = true).bindSheet($$this.over, this.sheet())
      Button('embedded').onClick(() => this.embedded = true).bindSheet($$this.embedded, this.sheet(), { mode: SheetMode.EMBEDDED })
    }.navDestination(this.pages)
  }
}
--- steps
tap "over false"
tap go
texts next
back
texts "over false" embedded
tap embedded
tap go
texts next
back
see go

=== a route's builder need not be exported
--- resources/base/profile/route_map.json
{ "routerMap": [{ "name": "two", "pageSourceFile": "src/main/ets/Two.ets", "buildFunction": "twoBuilder" }] }
--- ets/Two.ets
@Builder function twoBuilder() { NavDestination() { Text('second') } }
--- page
@Entry @Component struct Index {
  stack = new NavPathStack()
  build() { Navigation(this.stack) { Button('go').onClick(() => this.stack.pushPath({ name: 'two' })) } }
}
--- steps
tap go
see second

=== the mode follows the width as the screen turns
--- page
@Entry @Component struct Index {
  stack = new NavPathStack()
  @Builder pages() { NavDestination() { Text('detail') } }
  aboutToAppear() { this.stack.pushPath({ name: 'a' }) }
  build() { Navigation(this.stack) { Text('list') }.navDestination(this.pages).onNavigationModeChange((mode) => console.log(NavigationMode[mode])) }
}
--- steps
texts detail
rotate 1
texts list detail
rotate 0
texts detail
logs Stack Split Stack

=== in a full-screen window, a sheet and the vendor's title bar keep clear of the status bar
--- page
import { HdsNavigation, HdsNavigationTitleMode } from '@kit.UIDesignKit'
@Entry @Component struct Index {
  @State open: boolean = false
  @Builder sheet() { Text('inside') }
  aboutToAppear() { getContext().windowStage.getMainWindowSync().setWindowLayoutFullScreen(true) }
  build() {
    HdsNavigation() { Button('open').onClick(() => this.open = true).bindSheet($$this.open, this.sheet()) }
      .titleMode(HdsNavigationTitleMode.MINI)
      .titleBar({ avoidLayoutSafeArea: true, content: { title: { mainTitle: 'Home' } } })
  }
}
--- steps
rect open _ 94 _ _
tap open
rect @SheetPage _ 46 _ _

=== a sheet makes a destination inactive, and a cover hides it too
--- page
@Entry @Component struct Index {
  stack: NavPathStack = new NavPathStack()
  @State sheet: boolean = false
  @State cover: boolean = false
  aboutToAppear() { this.stack.pushPathByName('x', 0) }
  @Builder over() { Text('over') }
  @Builder pages() {
    NavDestination() {
      Button('sheet').onClick(() => this.sheet = true).bindSheet($$this.sheet, this.over())
      Button('cover').onClick(() => this.cover = true).bindContentCover($$this.cover, this.over())
    }
    .onInactive((why) => console.log(`inactive ${why === NavDestinationActiveReason.SHEET}`))
    .onActive(() => console.log('active')).onHidden(() => console.log('hidden'))
  }
  build() { Navigation(this.stack).navDestination(this.pages) }
}
--- steps
logs active
tap sheet
back
logs "inactive true" active
tap cover
logs "inactive false" hidden

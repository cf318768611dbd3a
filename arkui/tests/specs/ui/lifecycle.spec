The order of hooks, from "UIAbility lifecycle" and "Page and custom component lifecycle".

=== an ability is created, gets its window stage and comes to the foreground
--- ets/EntryAbility.ets
import { UIAbility } from '@kit.AbilityKit'
import { window } from '@kit.ArkUI'
export default class EntryAbility extends UIAbility {
  onCreate() { console.log('create') }
  onWindowStageCreate(stage: window.WindowStage) { console.log('stage'); stage.loadContent('pages/Index') }
  onForeground() { console.log('foreground') }
  onBackground() { console.log('background') }
}
--- page
@Entry @Component struct Index { build() { Text('up') } }
--- steps
see up
logs create stage foreground
home
logs background

=== a parent is built before its children, and the page is shown last
--- page
@Component struct Child {
  name: string = ''
  aboutToAppear() { console.log(`appear ${this.name}`) }
  onDidBuild() { console.log(`built ${this.name}`) }
  onPageShow() { console.log('never') }
  build() { Text(this.name) }
}
@Entry @Component struct Index {
  async aboutToAppear() { console.log('appear page'); await new Promise((go) => setTimeout(go)); console.log('resumed') }
  onDidBuild() { console.log('built page') }
  onPageShow() { console.log('show') }
  build() { Column() { Child({ name: 'a' }); Child({ name: 'b' }) } }
}
--- steps
logs "appear page" "built page" "appear a" "built a" "appear b" "built b" show resumed

=== promise jobs run between one hook and the next, so a value that is ready at once is there for build
--- ets/EntryAbility.ets
import { UIAbility } from '@kit.AbilityKit'
export default class EntryAbility extends UIAbility {
  async onCreate() { await null; console.log('created') }
  onWindowStageCreate(stage) { console.log('stage'); stage.loadContent('pages/Index') }
}
--- page
@Entry @ComponentV2 struct Index {
  @Local books?: string[] = undefined
  async aboutToAppear() { this.books = await Promise.resolve(['Emma']) }
  build() { Text(this.books![0]) }
}
--- steps
logs created stage
see Emma

=== a parent disappears before its children
--- page
@Component struct Inner {
  aboutToDisappear() { console.log('inner') }
  build() { Text('in').onDisAppear(() => console.log('text')) }
}
@Component struct Outer {
  aboutToDisappear() { console.log('outer') }
  build() { Inner() }
}
@Entry @Component struct Index {
  @State on: boolean = true
  build() { Column() { Button('off').onClick(() => this.on = false); if (this.on) { Outer() } } }
}
--- steps
tap off
logs outer inner text

=== onBackPress swallows Back by returning true
--- page
@Entry @Component struct Index {
  @State presses: number = 0
  onBackPress() { return ++this.presses < 2 }
  onPageHide() { console.log('hide') }
  build() { Text(`pressed ${this.presses}`) }
}
--- steps
back
see "pressed 1"
logs
back
logs hide

=== decorators tie methods to the same moments
--- page
import { ComponentInit, ComponentAppear, ComponentBuilt } from '@kit.ArkUI'
@Entry @ComponentV2 struct Index {
  @ComponentBuilt three() { console.log('three') }
  @ComponentAppear two() { console.log('two') }
  @ComponentInit one() { console.log('one') }
  build() { Text('up') }
}
--- steps
logs one two three

=== an exception in a handler ends the process
--- page
@Entry @Component struct Index {
  build() {
    Button('go').onClick(() => { throw new RangeError('too far') })
  }
}
--- steps
tap go
crash "RangeError: too far at entry/src/main/ets/pages/Index.ets:3"
absent go

=== an exception while building ends the process
--- page
@Entry @Component struct Index {
  @State items: string[] = ['a']
  build() {
    Column() {
      Button('empty').onClick(() => this.items = [])
      Text(this.items[0].toUpperCase())
    }
  }
}
--- steps
tap empty
crash Index.ets:6

=== an observer of errors keeps the process alive
--- page
import { errorManager } from '@kit.AbilityKit'
@Entry @Component struct Index {
  aboutToAppear() { errorManager.on('error', { onUnhandledException: () => console.log('observed') }) }
  build() { Button('go').onClick(() => { throw new Error('no') }) }
}
--- steps
tap go
log observed
see go

=== an exception in an async function is no crash
--- page
@Entry @Component struct Index {
  build() { Button('go').onClick(async () => { throw new Error('later') }) }
}
--- steps
tap go
rejection later
see go

=== a @Consume without a provider throws
--- page
@Component struct Child { @Consume theme: string; build() { Text(this.theme) } }
@Entry @Component struct Index {
  @State on: boolean = false
  build() { Column() { Button('go').onClick(() => this.on = true); if (this.on) { Child() } } }
}
--- steps
tap go
crash "missing @Provide property with name theme"

=== a second @Provide of one name throws, unless it allows the override
--- page
@Component struct Polite {
  @Provide({ allowOverride: 'n' }) n: number = 2
  build() { Text(`polite ${this.n}`) }
}
@Component struct Rude {
  @Provide n: number = 3
  build() { Text('rude') }
}
@Entry @Component struct Index {
  @Provide n: number = 1
  build() { Column() { Polite().onClick(() => this.n++); if (this.n > 1) { Rude() } } }
}
--- steps
tap "polite 2"
crash "duplicate @Provide property with name n"

=== a @Link without a source throws
--- page
@Component struct Child { @Link n: number; build() { Text(`${this.n}`) } }
@Entry @Component struct Index {
  @State on: boolean = false
  build() { Column() { Button('go').onClick(() => this.on = true); if (this.on) { Child() } } }
}
--- steps
tap go
crash "source variable in parent/ancestor @Component must be defined"

=== loadContent, and a few system calls from onCreate, are answered before the first page is built
--- ets/EntryAbility.ets
import { UIAbility } from '@kit.AbilityKit'
import { preferences } from '@kit.ArkData'
import { window } from '@kit.ArkUI'
export default class EntryAbility extends UIAbility {
  async onCreate() {
    const store = await preferences.getPreferences(this.context, 'store')
    await store.put('name', 'ready')
    AppStorage.setOrCreate('name', await store.get('name', ''))
  }
  onWindowStageCreate(stage: window.WindowStage) {
    stage.loadContent('pages/Index', () => AppStorage.setOrCreate('loaded', true))
  }
}
--- page
@Entry @Component struct Index {
  label: string = `${AppStorage.get('name')} ${AppStorage.get('loaded')}`
  build() { Text(this.label) }
}
--- steps
texts "ready true"

=== a component is told of the app's theme before it is built
--- page
import { ThemeControl, Theme } from '@kit.ArkUI'
ThemeControl.setDefaultTheme({ colors: { brand: 'red' } })
@Entry @Component struct Index {
  label: string = ''
  onWillApplyTheme(theme: Theme) { this.label = `${theme.colors.brand} ${typeof theme.colors.fontPrimary}` }
  build() { Text(this.label) }
}
--- steps
texts "red object"

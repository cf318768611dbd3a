The second version of state management.

=== @Trace is seen at any depth, and @Local alone sees no field
--- page
@ObservedV2 class Leaf { @Trace n: number = 0; @Trace list: number[] = [] }
class Holder { leaf: Leaf = new Leaf(); n: number = 0 }
@Entry @ComponentV2 struct Index {
  @Local holder: Holder = new Holder()
  build() {
    Column() {
      Text(`traced ${this.holder.leaf.n}`)
      Text(`list ${this.holder.leaf.list.length}`)
      Text(`plain ${this.holder.n}`)
      Button('go').onClick(() => { this.holder.leaf.n++; this.holder.leaf.list.push(1); this.holder.n++ })
    }
  }
}
--- steps
tap go
see "traced 1" "list 1" "plain 0"

=== @Computed and then @Monitor run once, after the handler
--- page
@Entry @ComponentV2 struct Index {
  @Local n: number = 1
  @Computed get twice(): number { console.log('compute'); return this.n * 2 }
  @Monitor('twice') changed(monitor: IMonitor) { console.log(`${monitor.value()?.before} to ${monitor.value()?.now}`) }
  build() { Text(`${this.twice}`).onClick(() => { this.n++; this.n++; console.log('handled') }) }
}
--- steps
logs compute
tap 2
logs handled compute "2 to 6"
see 6

=== a class monitors its own paths
--- page
@ObservedV2 class Inner { @Trace n: number = 0 }
@ObservedV2 class Model {
  @Trace inner: Inner = new Inner()
  @Trace static count: number = 0
  @Monitor('inner.n') changed(monitor: IMonitor) { Model.count += monitor.dirty.length }
}
@Entry @ComponentV2 struct Index {
  model: Model = new Model()
  build() { Text(`count ${Model.count}`).onClick(() => this.model.inner.n++) }
}
--- steps
tap "count 0"
see "count 1"

=== @Param follows the parent, @Once does not, and !! adds the way back
--- page
@ComponentV2 struct Dial {
  @Param value: number = 0
  @Event $value: (value: number) => void
  @Param @Once first: number = 0
  @Event unset: () => void
  build() { Text(`dial ${this.value} ${this.first}`).onClick(() => { this.unset(); this.$value(this.value + 1) }) }
}
@Entry @ComponentV2 struct Index {
  @Local n: number = 1
  build() { Column() { Text(`n ${this.n}`); Dial({ value: this.n!!, first: this.n }) } }
}
--- steps
tap "dial 1 1"
texts "n 2" "dial 2 1"

=== a @Consumer without a provider keeps its own value
--- page
@ComponentV2 struct Child {
  @Consumer() shared: string = 'own'
  @Consumer('other') alone: string = 'own'
  build() { Text(`${this.shared} ${this.alone}`).onClick(() => this.shared = 'changed') }
}
@Entry @ComponentV2 struct Index {
  @Provider() shared: string = 'given'
  build() { Column() { Text(this.shared); Child() } }
}
--- steps
tap "given own"
texts changed "changed own"

=== AppStorageV2 shares an object, and PersistenceV2 keeps one
--- page
import { AppStorageV2, PersistenceV2, Type } from '@kit.ArkUI'
@ObservedV2 class Inner { @Trace n: number = 0; label(): string { return `kept ${this.n}` } }
@ObservedV2 class Settings { @Type(Inner) @Trace inner: Inner = new Inner() }
@Entry @ComponentV2 struct Index {
  @Local kept: Settings = PersistenceV2.connect(Settings, () => new Settings())!
  @Local shared: Inner = AppStorageV2.connect(Inner, 'key', () => new Inner())!
  build() {
    Column() {
      Text(this.kept.inner.label()).onClick(() => { this.kept.inner.n++; AppStorageV2.connect(Inner, 'key')!.n++ })
      Text(`shared ${this.shared.n}`)
    }
  }
}
--- steps
tap "kept 0"
texts "kept 1" "shared 1"
restart
texts "kept 1" "shared 0"

=== makeObserved tracks a plain object deeply
--- page
import { UIUtils } from '@kit.ArkUI'
@Entry @ComponentV2 struct Index {
  data: ESObject = UIUtils.makeObserved(JSON.parse('{"a":{"list":[{"n":0}]}}'))
  build() { Text(`n ${this.data.a.list[0].n}`).onClick(() => this.data.a.list[0].n++) }
}
--- steps
tap "n 0"
see "n 1"

=== @Env follows the window
--- page
@Entry @ComponentV2 struct Index {
  @Env(SystemProperties.BREAK_POINT) size: ESObject
  build() { Text(this.size.widthBreakpoint === WidthBreakpoint.WIDTH_SM ? 'narrow' : 'wide') }
}
--- steps
see narrow
rotate 1
see wide

=== a subclass's first values are no change
--- main
@ObservedV2 class Base { @Trace a: number = 1 }
@ObservedV2 class Derived extends Base {
  @Trace b: number = 1
  @Monitor('a', 'b') changed(monitor: IMonitor) { console.log(`${monitor.dirty}`) }
}
const model = new Derived()
await sleep(1)
model.a++
--- steps
logs a

=== a computed getter that writes what it has read does not run itself again
--- page
@Entry @ComponentV2 struct Index {
  @Local n: number = 1
  @Local runs: number = 0
  @Computed get double(): number { this.runs++; return this.n * 2 }
  build() { Button(`${this.double} after ${this.runs}`).onClick(() => this.n++) }
}
--- steps
tap "2 after 1"
see "4 after 2"

=== an @Event does nothing by default, unless it is given undefined
--- page
@ComponentV2 struct Field {
  @Event changed: () => void
  @Event formatter?: (text: string) => string = undefined
  build() { Text(`${typeof this.changed} ${typeof this.formatter}`) }
}
@Entry @ComponentV2 struct Index { build() { Field() } }
--- steps
see "function undefined"

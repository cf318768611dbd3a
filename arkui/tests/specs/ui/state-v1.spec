What the first version of state management sees, and when.

=== initialisers run before the parent's values are assigned
--- page
@Component struct Child {
  @State a: number = 1
  b: number = this.a + 1
  @Prop c: number = 1
  d: number = this.c + 1
  e: string = 'default'
  build() { Text(`${this.a} ${this.b} ${this.c} ${this.d} ${this.e}`) }
}
@Entry @Component struct Index { build() { Column() { Child({ a: 10, c: 20, e: undefined }) } } }
--- steps
texts "10 2 20 21 default"

=== only the elements that read a variable run again, and plain fields trigger nothing
--- page
function seen(name: string, value: number): string { console.log(name); return `${name} ${value}` }
@Entry @Component struct Index {
  @State a: number = 0
  plain: number = 0
  build() {
    Column() {
      Text(seen('a', this.a)).onClick(() => { this.a++; this.a++; this.plain++ })
      Text(seen('plain', this.plain))
    }
  }
}
--- steps
logs a plain
tap "a 0"
logs a
texts "a 2" "plain 0"

=== @State sees the first level and no deeper
--- page
class Inner { n: number = 0 }
class Outer { n: number = 0; inner: Inner = new Inner() }
const original = new Outer()
@Entry @Component struct Index {
  @State o: Outer = original
  @State xs: Inner[] = [new Inner()]
  build() {
    Column() {
      Text(`o ${this.o.n} ${this.o.inner.n}`)
      Text(`xs ${this.xs.length} ${this.xs[0].n}`)
      Button('deep').onClick(() => { this.o.inner.n++; this.xs[0].n++; original.n += 10 })
      Button('first').onClick(() => { this.o.n++; this.xs.push(new Inner()) })
    }
  }
}
--- steps
tap deep
see "o 0 0" "xs 1 0"
tap first
see "o 11 1" "xs 2 1"

=== @State sees the methods of maps, sets and dates
--- page
@Entry @Component struct Index {
  @State map: Map<string, number> = new Map()
  @State set: Set<number> = new Set()
  @State date: Date = new Date(2020, 0, 1)
  build() {
    Column() {
      Text(`map ${Array.from(this.map.entries())}`)
      Text(`set ${this.set.size}`)
      Text(`year ${this.date.getFullYear()} ${new Date(this.date).getFullYear()} ${JSON.stringify(this.date).length}`)
      Button('go').onClick(() => { this.map.set('a', 1); this.set.add(1); this.date.setFullYear(2021) })
    }
  }
}
--- steps
tap go
see "map a,1" "set 1" "year 2021 2021 26"

=== @Prop is a deep copy that the parent overwrites, and @Link is the parent's own
--- page
@Component struct Child {
  @Prop copy: number[][]
  @Link same: number
  @Link old: number
  @Link plain: number
  build() {
    Text(`child ${this.copy} ${this.same} ${this.old}`).onClick(() => { this.copy[0].push(9); this.copy.push([8]); this.same++ })
  }
}
@Entry @Component struct Index {
  @State list: number[][] = [[1]]
  @State n: number = 0
  build() {
    Column() {
      Text(`parent ${this.list} ${this.n}`).onClick(() => this.list.push([2]))
      Child({ copy: this.list, same: this.n, old: $n, plain: this.$n })
    }
  }
}
--- steps
tap "child 1 0 0"
texts "parent 1 1" "child 1,9,8 1 1"
tap "parent 1 1"
texts "parent 1,2 1" "child 1,2 1 1"

=== @ObjectLink sees an @Observed instance, and not an object from JSON
--- page
@Observed class Task { done: boolean = false }
@Component struct Line {
  name: string = ''
  @ObjectLink task: Task
  build() { Text(`${this.name} ${this.task.done}`) }
}
@Entry @Component struct Index {
  @State tasks: Task[] = [new Task(), JSON.parse('{"done":false}')]
  build() {
    Column() {
      Line({ name: 'made', task: this.tasks[0] })
      Line({ name: 'parsed', task: this.tasks[1] })
      Button('go').onClick(() => this.tasks.forEach((task) => task.done = true))
    }
  }
}
--- steps
tap go
see "made true" "parsed false"

=== an @Observed subclass of Array is observed
--- page
@Observed class Names extends Array<string> {}
class Group { names: Names = new Names() }
@Component struct Line { @ObjectLink names: Names; build() { Text(`names ${this.names.map((name) => name + '!')}`) } }
@Entry @Component struct Index {
  @State group: Group = new Group()
  build() { Column() { Line({ names: this.group.names }); Button('go').onClick(() => this.group.names.push('a')) } }
}
--- steps
tap go
see "names a!"

=== @Watch is synchronous, and silent at first and for the same value
--- page
@Entry @Component struct Index {
  @State @Watch('changed') n: number = 0
  changed(name: string) { console.log(`${name} is ${this.n}`) }
  build() { Button('go').onClick(() => { this.n = 0; this.n = 1; console.log('between'); this.n = 2 }) }
}
--- steps
logs
tap go
logs "n is 1" between "n is 2"

=== @Provide reaches any depth, by name or alias
--- page
@Component struct Leaf {
  @Consume('count') @Watch('changed') mine: number
  changed() { console.log('watched') }
  build() { Text(`leaf ${this.mine}`).onClick(() => this.mine++) }
}
@Component struct Middle { build() { Leaf() } }
@Entry @Component struct Index {
  @Provide('count') n: number = 0
  build() { Column() { Text(`root ${this.n}`); Middle() } }
}
--- steps
tap "leaf 0"
texts "root 1" "leaf 1"
logs watched

=== with @Track, other fields are not observed
--- page
class Model { @Track shown: number = 0; hidden: number = 0 }
@Entry @Component struct Index {
  @State @Watch('changed') model: Model = new Model()
  changed() { console.log('changed') }
  build() { Text(`${this.model.shown}`).onClick(() => { this.model.hidden++; this.model.shown++ }) }
}
--- steps
tap 0
see 1
logs changed

=== AppStorage links both ways, and props one way
--- page
AppStorage.setOrCreate('n', 5)
@Entry @Component struct Index {
  @StorageLink('n') link: number = 0
  @StorageProp('n') prop: number = 0
  build() {
    Column() {
      Text(`link ${this.link}`).onClick(() => this.link++)
      Text(`prop ${this.prop}`).onClick(() => { this.prop += 10; console.log(`${AppStorage.Get('n')} ${AppStorage.delete('n')}`) })
    }
  }
}
--- steps
tap "prop 5"
texts "link 5" "prop 15"
logs "5 false"
tap "link 5"
texts "link 6" "prop 6"

=== a LocalStorage is the page's and its children's
--- page
const storage = new LocalStorage({ 'n': 1 })
@Component struct Child {
  @LocalStorageLink('n') n: number = 0
  build() { Text(`child ${this.n}`).onClick(() => this.n++) }
}
@Entry(storage) @Component struct Index {
  @LocalStorageProp('n') n: number = 0
  build() { Column() { Text(`page ${this.n}`); Child() } }
}
--- steps
tap "child 1"
texts "page 2" "child 2"

=== PersistentStorage outlives the process, and not the app's data
--- page
PersistentStorage.persistProp('seen', [1])
@Entry @Component struct Index {
  @StorageLink('seen') seen: number[] = []
  build() { Text(`seen ${this.seen}`).onClick(() => this.seen.push(2)) }
}
--- steps
tap "seen 1"
restart
see "seen 1,2"
clear
see "seen 1"

=== $$ writes back what the user does
--- page
@Entry @Component struct Index {
  @State name: string = ''
  @State on: boolean = false
  build() {
    Column() {
      TextInput({ text: $$this.name })
      Toggle({ type: ToggleType.Switch, isOn: $$this.on })
      Text(`${this.name} is ${this.on}`)
    }
  }
}
--- steps
tap @TextInput
type 小明
tap @Toggle
see "小明 is true"

=== the arguments of a field's decorators are read when the component is made
--- ets/pages/Keys.ets
import { Badge } from './Badge'
export const KEY = 'unread', METHOD = 'changed', OPTIONS = { allowOverride: 'theme' }
@Component export struct Card { build() { Badge() } }
--- ets/pages/Badge.ets
import { KEY, METHOD, OPTIONS } from './Keys'
@Component export struct Badge {
  @StorageLink(KEY) @Watch(METHOD) unread: number = 0
  @LocalStorageProp(KEY) local: number = 0
  @Provide(OPTIONS) theme: string = 'dark'
  @Consume(KEY) given: number
  changed() { console.info(`${AppStorage.get('unread')} ${this.given}`) }
  build() { Button('more').onClick(() => this.unread++) }
}
--- page
import { Card } from './Keys'
@Entry @Component struct Index {
  @Provide unread: number = 7
  build() { Column() { Card() } }
}
--- steps
tap more
logs "1 7"

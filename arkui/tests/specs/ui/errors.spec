What ArkUI refuses, each beside the form that it accepts.

=== V1 state holds no function
--- page
@Component struct Row1 {
  @Prop size: number
  picked?: () => void
  build() { Text('plain').onClick(() => this.picked?.()) }
}
@Component struct Row2 {
  @Prop picked: () => void
  build() { Text('prop') }
}
@Entry @Component struct Index {
  @State open: boolean = false
  @State any: Object = 1
  build() {
    Column() {
      Row1({ size: 1, picked: () => { this.any = { later: () => {} } } })
      Button('assign').onClick(() => { this.any = () => {} })
      Button('store').onClick(() => AppStorage.setOrCreate('done', () => {}))
      Button('open').onClick(() => { this.open = true })
      if (this.open) { Row2({ picked: () => {} }) }
    }
  }
}
--- steps
tap plain
no crash
tap assign
crash "TypeError: Illegal variable value error with decorated variable @State 'any'"
launch
tap store
crash "Illegal variable value error with decorated variable in storage 'done'"
launch
tap open
crash "Illegal variable value error with decorated variable @Prop 'picked'"

=== a link needs a variable, and an object link cannot be assigned
--- page
@Observed class Box { label: string = 'boxed' }
@Component struct Linked {
  @Link label: string
  build() { Text(this.label) }
}
@Component struct Viewer {
  @ObjectLink box: Box
  build() {
    Column() {
      Button('change').onClick(() => { this.box.label = 'changed' })
      Button('replace').onClick(() => { this.box = new Box() })
    }
  }
}
@Entry @Component struct Index {
  @State box: Box = new Box()
  @State own: string = 'own'
  @State open: boolean = false
  build() {
    Column() {
      Linked({ label: this.own })
      Viewer({ box: this.box })
      Button('open').onClick(() => { this.open = true })
      if (this.open) { Linked({ label: this.box.label }) }
    }
  }
}
--- steps
tap change
see own
tap replace
crash "TypeError: Cannot set property when setter is undefined at entry/src/main/ets/pages/Index.ets:11"
launch
tap open
crash "TypeError: undefined is not callable"

=== UI code reads only the tracked fields of a class that has any
--- page
class Crate {
  @Track count: number = 1
  note: string = 'fragile'
  twice(): number { return this.count * 2 }
}
@Entry @Component struct Index {
  @State crate: Crate = new Crate()
  @State open: boolean = false
  plain: Crate = new Crate()
  build() {
    Column() {
      Text(`${this.crate.count} ${this.crate.twice()} ${this.plain.note}`)
      Button('log').onClick(() => console.info(this.crate.note))
      Button('open').onClick(() => { this.open = true })
      if (this.open) { Text(this.crate.note) }
    }
  }
}
--- steps
see "1 2 fragile"
tap log
logs fragile
tap open
crash "Illegal usage of not @Track'ed property 'note' on UI! at entry/src/main/ets/pages/Index.ets:15"

=== a dialog's builder needs a component
--- ets/Content.ets
@Builder export function words() { Text('in the dialog') }
--- page
import { words } from '../Content'
function show(ui: UIContext) {
  ui.getPromptAction().openCustomDialog({ builder: () => { words() } })
}
@Entry @Component struct Index {
  @Builder own() { words() }
  build() {
    Column() {
      Button('own').onClick(() => this.getUIContext().getPromptAction().openCustomDialog({ builder: () => { this.own() } }))
      Button('outside').onClick(() => show(this.getUIContext()))
    }
  }
}
--- steps
tap own
see "in the dialog"
back
tap outside
crash "Cannot read property observeComponentCreation2 of undefined at entry/src/main/ets/pages/Index.ets:3"

=== a lazy list takes batches or single notices, and not both
--- page
class Source {
  listener?: DataChangeListener
  totalCount() { return 1 }
  getData() { return 'row' }
  registerDataChangeListener(listener: DataChangeListener) { this.listener = listener }
  unregisterDataChangeListener() {}
}
@Entry @Component struct Index {
  source: Source = new Source()
  build() {
    Column() {
      Button('batch').onClick(() => this.source.listener?.onDatasetChange([{ type: DataOperationType.RELOAD }]))
      Button('single').onClick(() => this.source.listener?.onDataChange(0))
      List() { LazyForEach(this.source, (row: string) => { ListItem() { Text(row) } }) }
    }
  }
}
--- steps
tap batch
tap batch
no crash
tap single
crash "onDatasetChange cannot be used with other interface"

=== V2 storage checks the class, and updates are not forced within updates
--- main
import { AppStorageV2, UIUtils } from '@kit.ArkUI'
@ObservedV2 class A {
  @Trace n: number = 0
  @Computed get forced() { return UIUtils.applySync(() => this.n) }
}
class B {}
const a = AppStorageV2.connect(A, 'key', () => new A())
equal(AppStorageV2.connect(A, 'key') === a, true)
await fails(() => AppStorageV2.connect(B, 'key'), 140107)
await fails(() => AppStorageV2.connect('A', 'other'), 140103)
equal(UIUtils.applySync(() => 3), 3)
await fails(() => a.forced, 140001)

=== custom schemes come before the browser engine, and a preference has a size
--- main
import { webview } from '@kit.ArkWeb'
import { preferences } from '@kit.ArkData'
webview.WebviewController.customizeSchemes([])
webview.WebviewController.initializeWebEngine()
await fails(() => webview.WebviewController.customizeSchemes([]), 17100020)
const store = preferences.getPreferencesSync(context, { name: 'store' })
store.putSync('long', 'x'.repeat(preferences.MAX_VALUE_LENGTH))
await fails(() => store.putSync('long', 'x'.repeat(preferences.MAX_VALUE_LENGTH + 1)), '401')

=== the stores and the monitors of V2 check their arguments
--- main
import { AppStorageV2, PersistenceV2, UIUtils } from '@kit.ArkUI'
@ObservedV2 class Model { @Trace n: number = 0 }
const make = () => new Model()
await fails(() => AppStorageV2.connect(Model), 140104)
PersistenceV2.connect(Model, make)
await fails(() => PersistenceV2.globalConnect({ type: Model, defaultCreator: make }), 140105)
await fails(() => PersistenceV2.globalConnect({ type: Model, key: 'other', defaultCreator: make, areaMode: 5 }), 140106)
await fails(() => AppStorageV2.remove(1), 140116)
await fails(() => UIUtils.addMonitor({ n: 0 }, 'n', make), 130000)
await fails(() => UIUtils.addMonitor(make(), 1, make), 130001)
await fails(() => UIUtils.addMonitor(make(), 'n', () => {}), 130002)

=== the node of a declared component cannot be changed
--- page
import { FrameNode } from '@kit.ArkUI'
@Entry @Component struct Index {
  build() {
    Button('add').id('b').onClick(() => this.getUIContext().getFrameNodeById('b').appendChild(new FrameNode(this.getUIContext())))
  }
}
--- steps
tap add
crash "The FrameNode is not modifiable."

Apps that come as bytecode. The assembly follows what the UI compiler emits, and ` | ` is a line break in it.

=== state, a branch and a list are updated, and a leaf takes no children
--- ets/modules.abc
.record "com.example.spec/entry/ets/pages/Index"
.function func_main_0 | newlexenv 1 | eval v0 = ViewPU
defineclasswithbuffer @Index, ["initialRender", @render, 1], 0, v0 | stlexvar 0, 0
eval registerNamedRoute(@make, "", {}) | returnundefined
.arrow make | eval new $0(undefined, {}) | return
.function Index 2 | supercallthisrange 1, a0 | sta this
eval this.__node = new ObservedPropertyObjectPU(["a"], this, "node") | eval this.declareWatch("node", @watch) | lda this | return
.function watch 1 | eval console.info("changed " + a0) | returnundefined
.function render | newlexenv 1 | eval $0 = this
eval this.observeComponentCreation2(@column, Column) | eval this.observeComponentCreation2(@divider, Divider)
eval this.observeComponentCreation2(@button, Button) | eval Button.pop()
eval this.observeComponentCreation2(@choice, If) | eval If.pop()
eval this.observeComponentCreation2(@list, ForEach) | eval ForEach.pop() | eval Column.pop() | returnundefined
.arrow column 2 | eval Column.create() | returnundefined
.arrow divider 2 | eval Divider.create() | returnundefined
.arrow button 2 | eval Button.createWithLabel("Add " + $0.__node.get().length) | eval Button.id("add")
eval Button.onClick(@add) | returnundefined
.arrow add | eval $0.__node.get().push("b") | returnundefined
.arrow choice 2 | eval If.create() | eval $0.__node.get().length < 2 | jeqz many
eval $0.ifElseBranchUpdateFunction(0, @few) | many: | returnundefined
.arrow few | eval $0.observeComponentCreation2(@fewText, Text) | eval Text.pop() | returnundefined
.arrow fewText 2 | eval Text.create("few") | returnundefined
.arrow list 2 | eval ForEach.create() | eval $0.forEachUpdateFunction(a0, $0.__node.get(), @item) | returnundefined
.arrow item 1 | newlexenv 1 | eval $0 = a0 | eval $$0.observeComponentCreation2(@itemText, Text) | eval Text.pop() | returnundefined
.arrow itemText 2 | eval Text.create($0) | returnundefined
--- steps
texts "Add 1" few a
tap "#add"
texts "Add 2" a b
log "changed node"

=== a page of API 9, whose child has a Prop, a Link and a Consume
--- ets/modules.abc
.record "com.example.spec/entry/ets/pages/Index"
.function func_main_0 | newlexenv 1 | eval v0 = ViewPU
defineclasswithbuffer @Child, ["initialRender", @childRender, "updateStateVars", @follow, 2], 0, v0 | stlexvar 0, 0
defineclasswithbuffer @Index, ["initialRender", @render, 1], 0, v0 | sta v1
eval loadDocument(new v1(undefined, {})) | returnundefined
.function Index 2 | supercallthisrange 1, a0 | sta this
eval this.__n = new ObservedPropertySimplePU(1, this, "n") | eval this.addProvidedVar("total", this.__n) | lda this | return
.function render | newlexenv 1 | eval $0 = this | eval this.observeComponentCreation(@column)
eval this.observeComponentCreation(@child) | eval Column.pop() | returnundefined
.arrow column 2 | eval ViewStackProcessor.StartGetAccessRecordingFor(a0) | eval Column.create() | eval Column.width($0.__n.get() + 200)
lda a1 | jnez first | eval Column.pop() | first: | returnundefined
.arrow child 2 | lda a1 | jeqz later
eval ViewPU.create(new $$0($0, { copy: $0.__n.get() + 10, link: $0.__n }, undefined, a0)) | returnundefined
later: | eval $0.updateStateVarsOfChildByElmtId(a0, { copy: $0.__n.get() + 10 }) | returnundefined
.function Child 2 | supercallthisrange 1, a0 | sta this
eval this.__copy = new SynchedPropertySimpleOneWayPU(a1.copy, this, "copy")
eval this.__link = new SynchedPropertySimpleTwoWayPU(a1.link, this, "link")
eval this.__sum = this.initializeConsume("total", "sum") | lda this | return
.function follow 1 | eval this.__copy.reset(a0.copy) | returnundefined
.function childRender | newlexenv 1 | eval $0 = this | eval this.observeComponentCreation(@text) | eval Text.pop() | returnundefined
.arrow text 2 | eval Text.create([$0.__copy.get(), $0.__link.get(), $0.__sum.get()].join())
eval Gesture.create(GesturePriority.Low) | eval LongPressGesture.create() | eval LongPressGesture.onAction(@raise)
eval LongPressGesture.pop() | eval Gesture.pop() | returnundefined
.arrow raise | eval $0.__link.set($0.__link.get() + 1) | returnundefined
--- steps
long 11,1,1
texts 12,2,2

=== a V2 struct with a two-way binding, a lazy item, a system resource, and a crash at its line
--- ets/modules.abc
.record "&entry/src/main/ets/pages/Index&" | .source "entry|Index.ts"
.function func_main_0 | newlexenv 1 | eval v0 = ViewV2
defineclasswithbuffer @Index, ["initialRender", @render, 1], 0, v0 | stlexvar 0, 0
eval Local($0.prototype, "word") | eval registerNamedRoute(@make, "", {}) | returnundefined
.arrow make | eval new $0(undefined, {}) | return
.function Index 2 | supercallthisrange 1, a0 | sta this | eval this.word = "" | eval this.finalizeConstruction() | lda this | return
.function render | newlexenv 1 | eval $0 = this
eval this.observeComponentCreation2(@column, Column) | eval this.observeComponentCreation2(@input, TextInput)
eval this.observeComponentCreation2(@list, List) | eval this.observeComponentCreation2(@row, ListItem)
eval ListItem.pop() | eval List.pop() | eval Column.pop() | returnundefined
.arrow column 2 | eval Column.create() | returnundefined
.arrow input 2 | eval TextInput.create({ text: { value: $0.word, changeEvent: @write } }) | returnundefined
.arrow write 1 | eval $0.word = a0 | returnundefined
.arrow list 2 | eval List.create() | returnundefined
.arrow row 2 | eval ListItem.create(@deep, true) | returnundefined
.arrow deep 2 | eval @row(a0, a1) | eval $0.observeComponentCreation2(@text, Text) | eval Text.pop() | eval ListItem.pop() | returnundefined
.arrow text 2 | eval Text.create("said " + $0.word) | eval Text.id("said") | eval Text.onClick(@fail)
eval Text.width({ id: 125829711, type: 10002, params: [], bundleName: "com.example.spec" }) | returnundefined
.arrow fail | .line 1 | eval v0 = $0.absent | .line 2 | eval v0.name | returnundefined
--- ets/sourceMaps.map
{ "entry|Index.ts": { "sources": ["entry/src/main/ets/pages/Index.ets"], "mappings": "AAAA;AAwCA" } }
--- steps
tap @TextInput
type hi
see "said hi"
rect "#said" _ _ 24 _
tap "#said"
crash "Cannot read property name of undefined at entry/src/main/ets/pages/Index.ets:41"

=== a fault is suspect if a gap led to it, and not if one was only near
--- ets/modules.abc
.record "com.example.spec/entry/ets/pages/Index" | .import native "@app:com.example.spec/entry/codec" default
.function func_main_0 | newlexenv 1 | eval v0 = ViewPU
defineclasswithbuffer @Index, ["initialRender", @render, 1], 0, v0 | stlexvar 0, 0
eval registerNamedRoute(@make, "", {}) | returnundefined
.arrow make | eval new $0(undefined, {}) | return
.function Index 2 | supercallthisrange 1, a0 | return
.function render | newlexenv 1 | eval $0 = this | eval this.observeComponentCreation2(@column, Column)
eval this.observeComponentCreation2(@one, Button) | eval Button.pop()
eval this.observeComponentCreation2(@two, Button) | eval Button.pop() | eval Column.pop() | returnundefined
.arrow column 2 | eval Column.create() | returnundefined
.arrow one 2 | eval Button.createWithLabel("Led") | eval Button.onClick(@led) | returnundefined
.arrow two 2 | eval Button.createWithLabel("Near") | eval Button.onClick(@near) | returnundefined
.arrow led | .line 10 | eval $0.text = "" + native.decode() | .line 11 | eval JSON.parse($0.text) | returnundefined
.arrow near | .line 20 | eval native.decode() | .line 21 | eval JSON.parse("") | returnundefined
--- steps
tap Led
suspect "libcodec.so (native library)"
launch
tap Near
crash "Index.ts:21"
allow gap

=== a project uses a struct, a builder and a function of a library that comes as bytecode
--- /oh_modules/cards/oh-package.json5
{ name: 'cards', version: '1.2.0', types: 'Index.d.ets', metadata: { byteCodeHar: true } }
--- /oh_modules/cards/src/main/ets/Card.d.ets
@Component export declare struct Card { @Prop title: string; @Link count: number; @BuilderParam body: () => void; build(): void }
--- /oh_modules/cards/ets/modules.abc
.record "&cards/Index&1.2.0" | .star "@normalized:N&&&cards/src/main/ets/Card&1.2.0"
.function func_main_0 | returnundefined
.record "&cards/src/main/ets/Card&1.2.0" | .export Card | .export badge | .export twice
.function func_main_0 | eval v0 = ViewPU | eval badge = @badge | eval twice = @twice
defineclasswithbuffer @Card, ["initialRender", @render, "updateStateVars", @follow, 2], 0, v0 | stmodulevar 0 | returnundefined
.function twice 1 | eval a0 + a0 | return
.function badge | eval this.observeComponentCreation2(@badgeText, Text) | eval Text.pop() | returnundefined
.arrow badgeText 2 | eval Text.create("badge") | returnundefined
.function Card 2 | supercallthisrange 1, a0 | sta this | eval this.body = a1.body
eval this.__title = new SynchedPropertySimpleOneWayPU(a1.title, this, "title")
eval this.__count = new SynchedPropertySimpleTwoWayPU(a1.count, this, "count") | lda this | return
.function follow 1 | eval this.__title.reset(a0.title) | returnundefined
.function render | newlexenv 1 | eval $0 = this | eval this.observeComponentCreation2(@column, Column)
eval this.observeComponentCreation2(@button, Button) | eval Button.pop() | eval this.body.bind(this)() | eval Column.pop() | returnundefined
.arrow column 2 | eval Column.create() | returnundefined
.arrow button 2 | eval Button.createWithLabel($0.__title.get()) | eval Button.onClick(@raise) | returnundefined
.arrow raise | eval $0.__count.set($0.__count.get() + 1) | returnundefined
--- page
import { Card, badge, twice } from 'cards';
@Entry @Component struct Index {
  @State n: number = 1
  build() { Column() { Card({ title: `twice ${twice(this.n)}`, count: this.n }) { Text(`inside ${this.n}`) } badge() } }
}
--- steps
texts "twice 2" "inside 1" badge
tap "twice 2"
texts "twice 4" "inside 2" badge

=== a widget's page shows its data, and posts an action when it is tapped
--- module
{ extensionAbilities: [{ name: "Form", type: "form", srcEntry: "./ets/Form.ets",
  metadata: [{ name: "ohos.extension.form", resource: "$profile:forms" }] }] }
--- resources/base/profile/forms.json
{ "forms": [{ "name": "card", "src": "./ets/Card.ets" }] }
--- ets/modules.abc
.record "com.example.spec/entry/ets/pages/Index"
.function func_main_0 | eval v0 = ViewPU | defineclasswithbuffer @Index, ["initialRender", @render, 1], 0, v0 | sta v1
eval loadDocument(new v1(undefined, {})) | returnundefined
.function Index 2 | supercallthisrange 1, a0 | return
.function render | returnundefined
.record "com.example.spec/entry/ets/Form" | .import data "@ohos:app.form.formBindingData" default | .export default
.function func_main_0 | ldhole | sta v0
defineclasswithbuffer @Form, ["onAddForm", @add, "onFormEvent", @heard, 2], 0, v0 | stmodulevar 0 | returnundefined
.function Form | lda this | return
.function add | eval data.createFormBindingData({ title: "added" }) | return
.function heard 2 | eval console.info("heard " + JSON.parse(a1).title) | returnundefined
.record "com.example.spec/entry/ets/Card"
.function func_main_0 | eval v0 = ViewPU | defineclasswithbuffer @Card, ["initialRender", @render, 1], 0, v0 | sta v1
eval loadEtsCard(new v1(undefined, {}, new LocalStorage()), "com.example.spec/entry/ets/Card") | returnundefined
.function Card 3 | eval v0 = a0 | eval v1 = a2 | supercallthisrange 2, v0 | sta this
eval this.__title = this.createLocalStorageProp("title", "none", "title") | lda this | return
.function render | newlexenv 1 | eval $0 = this
eval this.observeComponentCreation2(@link, FormLink) | eval FormLink.pop() | returnundefined
.arrow link 2 | eval FormLink.create({ action: "message", params: { title: $0.__title.get() } }) | returnundefined
--- steps
event add-widgets
event tap-widget
log "heard added"

Builders, styles and modifiers.

=== an argument by value does not refresh; a sole literal and `this` do
--- page
@Builder function byValue(n: number) { Text(`value ${n}`) }
@Builder function byReference($$: ESObject) { Text(`reference ${$$.n}`) }
@Entry @Component struct Index {
  @State n: number = 0
  @Builder own() { Text(`this ${this.n}`).onClick(() => this.n++) }
  build() { Column() { byValue(this.n); byReference({ n: this.n }); this.own() } }
}
--- steps
tap "this 0"
texts "value 0" "reference 1" "this 1"

=== a builder given by name runs as the child; an arrow, a @LocalBuilder and a trailing closure as the parent
--- page
@Component struct Frame {
  name: string = 'child'
  @BuilderParam body: () => void
  build() { Column() { this.body() } }
}
@Entry @Component struct Index {
  name: string = 'parent'
  @Builder plain() { Text(this.name) }
  @LocalBuilder local() { Text(this.name) }
  build() {
    Column() {
      Frame({ body: this.plain })
      Frame({ body: () => { this.plain() } })
      Frame({ body: this.local })
      Frame() { Text(this.name) }
    }
  }
}
--- steps
texts child parent parent parent

=== a builder from another file waits until its component wants it
--- ets/parts.ets
@Builder export function title(text: string) { Text(text) }
export function plainTitle(): string { return 'plain' }
--- page
import { title, plainTitle } from '../parts'
@Entry @Component struct Index {
  build() { Tabs() { TabContent().tabBar(title('built')); TabContent().tabBar(plainTitle()) } }
}
--- steps
texts built plain

=== a wrapped builder stays, and a mutable one is replaced
--- page
@Builder function one(text: string) { Text(`${text} one`) }
@Builder function two(text: string) { Text(`${text} two`) }
@Entry @ComponentV2 struct Index {
  @Local wrapped: WrappedBuilder<[string]> = wrapBuilder(one)
  @Local mutable: MutableBuilder<[string]> = mutableBuilder(one)
  build() {
    Column() {
      this.wrapped.builder('wrapped')
      this.mutable.builder('mutable')
    }.onClick(() => { this.wrapped = wrapBuilder(two); this.mutable = mutableBuilder(two) })
  }
}
--- steps
tap "wrapped one"
texts "wrapped one" "mutable two"

=== styles, extensions and state styles set attributes
--- page
@Styles function wide() { .width(200) }
@Extend(Text) function tall(height: number) { .height(height).wide() }
@Entry @Component struct Index {
  @State height2: number = 50
  @Styles own() { .height(this.height2) }
  build() {
    Column() {
      Text('extended').tall(30).onClick(() => this.height2 = 60)
      Text('own').own().wide()
      Text('state').stateStyles({ normal: { .width(70) }, disabled: this.own }).enabled(false)
    }
  }
}
--- steps
rect extended _ _ 200 30
tap extended
rect own _ _ 200 60
rect state _ _ 70 60

=== an attribute modifier follows its state
--- page
import { CommonModifier, AttributeUpdater } from '@kit.ArkUI'
class Sized implements AttributeModifier<TextAttribute> {
  size: number = 100
  applyNormalAttribute(instance: TextAttribute) { instance.width(this.size).height(20) }
}
class Updater extends AttributeUpdater<TextAttribute> {
  initializeModifier(instance: TextAttribute) { instance.width(40) }
}
@Entry @Component struct Index {
  @State own: Sized = new Sized()
  @State common: CommonModifier = new CommonModifier().width(80)
  updater: Updater = new Updater()
  build() {
    Column() {
      Text('own').attributeModifier(this.own)
        .onClick(() => { this.own.size = 150; this.common.width(90); this.updater.attribute?.width(60) })
      Text('common').attributeModifier(this.common)
      Text('up').attributeModifier(this.updater)
    }
  }
}
--- steps
rect up _ _ 40 _
tap own
rect own _ _ 150 20
rect common _ _ 90 _
rect up _ _ 60 _

=== a custom component takes attributes, and may be written with new
--- page
@Component struct Card { label: string = ''; build() { Text(this.label) } }
@Entry @Component struct Index {
  build() { Column() { Card({ label: 'a' }).onClick(() => console.log('card')); new Card({ label: 'b' }) } }
}
--- steps
texts a b
tap a
logs card

=== a component of a missing package is a gap, and shows its content
--- page
import { Puller } from '@vendor/puller'
@Entry @Component struct Index {
  @Builder rows() { Text('row') }
  build() { Column() { Puller({ customList: () => { this.rows() }, onListEnd: () => { console.log('never') } }) } }
}
--- steps
gap "@vendor/puller (no source"
texts row
logs

=== a BuilderNode shows its latest argument
--- page
import { BuilderNode, NodeController, FrameNode, UIContext } from '@kit.ArkUI'
@Builder function line(data: ESObject) { Text(data.text) }
class Holder extends NodeController {
  node?: BuilderNode<[ESObject]>
  makeNode(context: UIContext): FrameNode | null {
    this.node = new BuilderNode(context)
    this.node.build(wrapBuilder(line), { text: 'first' })
    return this.node.getFrameNode()
  }
}
@Entry @Component struct Index {
  holder: Holder = new Holder()
  build() { Column() { NodeContainer(this.holder).onClick(() => this.holder.node?.update({ text: 'second' })) } }
}
--- steps
tap first
texts second

=== typed nodes are components, with attributes, events and children that may change
--- page
import { FrameNode, NodeController, typeNode } from '@kit.ArkUI'
class Nodes extends NodeController {
  makeNode(ui: UIContext) {
    const [root, column] = [new FrameNode(ui), typeNode.createNode(ui, 'Column')]
    const button = typeNode.createNode(ui, 'Button')
    button.initialize('add').width(120)
    button.commonEvent.setOnClick(() => {
      const text = typeNode.createNode(ui, 'Text')
      column.appendChild(text)
      text.initialize(`after ${text.getPreviousSibling().getNodeType()}`)
      button.commonAttribute.width(150)
    })
    column.appendChild(button)
    root.appendChild(column)
    return root
  }
}
@Entry @Component struct Index { nodes = new Nodes(); build() { NodeContainer(this.nodes) } }
--- steps
rect add _ _ 120 _
tap add
tap add
texts add "after Button" "after Text"
rect add _ _ 150 _

Sheets, covers, popups and menus.

=== a sheet closes by its button, by Back and by a drag, and says so
--- page
@Entry @Component struct Index {
  @State shown: boolean = false
  @Builder sheet() { Text('inside').height(100) }
  build() {
    Column() {
      Text(`shown ${this.shown}`).onClick(() => this.shown = true)
        .bindSheet($$this.shown, this.sheet(), { height: 300, onDisappear: () => console.log('gone') })
    }
  }
}
--- steps
tap "shown false"
rect @SheetPage _ _ _ 300
tap @Button
tap "shown false"
back
tap "shown false"
swipe inside 0 200
texts "shown false"
logs gone gone gone

=== a cover follows its flag
--- page
@Entry @Component struct Index {
  @State shown: boolean = false
  @Builder cover() { Column() { Button('close').onClick(() => this.shown = false) }.width('100%').height('100%').justifyContent(FlexAlign.Center) }
  build() { Button('open').onClick(() => this.shown = true).bindContentCover(this.shown, this.cover()) }
}
--- steps
tap open
tap close
texts open

=== a popup tells of its state
--- page
@Entry @Component struct Index {
  @State shown: boolean = false
  build() {
    Button('open').onClick(() => this.shown = true)
      .bindPopup(this.shown, { message: 'tip', onStateChange: (event) => { console.log(`${event.isVisible}`); this.shown = event.isVisible } })
  }
}
--- steps
tap open
see tip
tap 200,500
texts open
logs true false

=== menus open on a tap or a long press, and close after a choice
--- page
@Entry @Component struct Index {
  @Builder menu() { Menu() { MenuItem({ content: 'copy' }).onClick(() => console.log('copy')) } }
  build() {
    Column() {
      Button('list').bindMenu([{ value: 'cut', action: () => console.log('cut') }])
      Button('held').bindContextMenu(this.menu, ResponseType.LongPress)
      Select([{ value: 'tea' }, { value: 'milk' }]).value('drink').onSelect((index, value) => console.log(`${index} ${value}`))
    }
  }
}
--- steps
tap list
tap cut
tap held
absent copy
long held
tap copy
tap @Select
tap milk
logs cut copy "1 milk"
absent tea copy cut

=== the overlay manager lays content over the page
--- page
import { ComponentContent } from '@kit.ArkUI'
@Builder function ball(press: ESObject) { Button('ball').onClick(press.run) }
@Entry @Component struct Index {
  aboutToAppear() {
    const manager = this.getUIContext().getOverlayManager()
    const content: ComponentContent<ESObject> =
      new ComponentContent(this.getUIContext(), wrapBuilder(ball), { run: () => manager.removeComponentContent(content) })
    manager.addComponentContent(content)
  }
  build() { Button('page').onClick(() => console.log('page')) }
}
--- steps
tap page
logs page
tap ball
texts page

=== a sheet's onDisappear waits for its animation, and comes before its content goes and its flag is cleared
--- page
@Component struct Form {
  aboutToDisappear() { console.info('content gone') }
  build() { Text('form') }
}
@Entry @Component struct Index {
  @State @Watch('changed') shown: boolean = false
  changed() { console.info(`flag ${this.shown}`) }
  async save() {
    this.shown = false
    await new Promise((done) => setTimeout(done, 50))
    console.info('saved')
  }
  @Builder sheet() { Column() { Form(); Text('save').onClick(() => this.save()) } }
  build() {
    Button('open').onClick(() => this.shown = true).bindSheet($$this.shown, this.sheet(), {
      onWillDisappear: () => console.info('will'), onDisappear: () => console.info('did') })
  }
}
--- steps
tap open
back
logs "flag true" will did "content gone" "flag false"
tap open
tap save
logs "flag true" "flag false" will saved did "content gone"
absent form

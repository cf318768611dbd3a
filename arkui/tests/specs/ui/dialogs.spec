Every kind of dialog.

--- device
{ locale: 'en-US' }

=== a custom dialog links to its opener, closes itself, and is cancelled from outside
--- page
@CustomDialog struct Ask {
  controller?: CustomDialogController
  @Link n: number
  @Consume unit: string
  build() { Button(`add ${this.unit}`).onClick(() => { this.n++; this.controller?.close() }) }
}
@Entry @Component struct Index {
  @State n: number = 0
  @Provide unit: string = 'one'
  dialog = new CustomDialogController({ builder: Ask({ n: $n }), cancel: () => console.log('cancel') })
  build() { Column() { Text(`n ${this.n}`).onClick(() => this.dialog.open()) } }
}
--- steps
tap "n 0"
tap "add one"
texts "n 1"
tap "n 1"
tap 20,200
tap "n 1"
back
logs cancel cancel
texts "n 1"

=== onWillDismiss has the last word
--- page
@CustomDialog struct Ask { controller: CustomDialogController; build() { Text('open') } }
@Entry @Component struct Index {
  dialog = new CustomDialogController({
    builder: Ask(),
    onWillDismiss: (action) => { if (action.reason === DismissReason.PRESS_BACK) action.dismiss() }
  })
  aboutToAppear() { this.dialog.open() }
  build() { Text('page') }
}
--- steps
tap 20,200
see open
back
absent open

=== alerts, action sheets and prompts answer
--- page
import { promptAction } from '@kit.ArkUI'
@Entry @Component struct Index {
  build() {
    Column() {
      Button('alert').onClick(() => AlertDialog.show({ message: 'm', confirm: { value: 'yes', action: () => console.log('yes') } }))
      Button('sheet').onClick(() => this.getUIContext().showActionSheet({
        title: 't', message: 'm', sheets: [{ title: 'apple', action: () => console.log('apple') }]
      }))
      Button('prompt').onClick(() => promptAction.showDialog({ buttons: [{ text: 'zero', color: '#000' }, { text: 'one', color: '#000' }] })
        .then((result) => console.log(`${result.index}`)))
      Button('toast').onClick(() => promptAction.showToast({ message: 'saved', duration: 5000 }))
    }
  }
}
--- steps
tap alert
tap yes
tap sheet
tap apple
tap prompt
tap one
logs yes apple 1
tap toast
see saved
wait 5000
absent saved

=== a builder's dialog consumes what its component provides
--- page
@Component struct Body {
  @Consume word: string
  build() { Button(this.word).onClick(() => this.getDialogController()?.close()) }
}
@Entry @Component struct Index {
  @Provide word: string = 'provided'
  @Builder body() { Column() { Body() } }
  build() { Button('open').onClick(() => this.getUIContext().getPromptAction().openCustomDialog({ builder: () => this.body() })) }
}
--- steps
tap open
tap provided
texts open

=== a ComponentContent is opened, updated and closed
--- page
import { ComponentContent } from '@kit.ArkUI'
@Builder function body(data: ESObject) { Button(data.text).onClick(data.press) }
@Entry @Component struct Index {
  open() {
    const prompt = this.getUIContext().getPromptAction()
    const content: ComponentContent<ESObject> = new ComponentContent(this.getUIContext(), wrapBuilder(body), {
      text: 'first', press: () => content.update({ text: 'second', press: () => prompt.closeCustomDialog(content) })
    })
    prompt.openCustomDialog(content)
  }
  build() { Button('open').onClick(() => this.open()) }
}
--- steps
tap open
tap first
tap second
texts open

=== picker dialogs give what their wheels show
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      Button('date').onClick(() => DatePickerDialog.show({
        selected: new Date(2024, 0, 31), onDateAccept: (date) => console.log(`${date.getMonth()} ${date.getDate()}`)
      }))
      Button('time').onClick(() => TimePickerDialog.show({
        selected: new Date(2024, 0, 1, 9, 30), useMilitaryTime: true, onAccept: (time) => console.log(`${time.hour}:${time.minute}`)
      }))
      Button('text').onClick(() => TextPickerDialog.show({ range: ['x', 'y'], canLoop: false, onAccept: (result) => console.log(`${result.value}`) }))
      Button('calendar').onClick(() => CalendarPickerDialog.show({ selected: new Date(2024, 0, 1), onAccept: (date) => console.log(`${date.getDate()}`) }))
    }
  }
}
--- steps
tap date
tap Feb
tap OK
tap time
tap 31
tap OK
tap text
tap y
tap OK
tap calendar
tap 17
tap OK
logs "1 29" 9:31 y 17

=== the ready-made dialogs close after their buttons
--- page
import { AlertDialog, SelectDialog } from '@kit.ArkUI'
@Entry @Component struct Index {
  alert = new CustomDialogController({ builder: AlertDialog({ content: 'sure?', primaryButton: { value: 'yes', action: () => this.select.open() } }) })
  select = new CustomDialogController({ builder: SelectDialog({ title: 't', radioContent: [{ title: 'pear', action: () => console.log('pear') }] }) })
  build() { Button('open').onClick(() => this.alert.open()) }
}
--- steps
tap open
tap yes
tap pear
logs pear
texts open

=== a prompt that is left gives its callback an error and an index
--- page
import { promptAction } from '@kit.ArkUI'
@Entry @Component struct Index {
  aboutToAppear() { promptAction.showDialog({ message: 'm' }, (error, data) => console.log(`${error.message} ${data.index}`)) }
  build() { Text('page') }
}
--- steps
back
logs "cancel 0"

=== a content may be updated with the argument that its builder got
--- page
import { ComponentContent } from '@kit.ArkUI'
let content: ComponentContent<object>
@Builder function counter(given: Record<string, number>) {
  Button(`count ${given.n}`).onClick(() => { given.n++; content.update(given) })
}
@Entry @Component struct Index {
  aboutToAppear() {
    content = new ComponentContent(this.getUIContext(), wrapBuilder(counter), { n: 0 })
    content.update({ n: 5 })
  }
  build() { Button('open').onClick(() => this.getUIContext().getPromptAction().openCustomDialog(content)) }
}
--- steps
tap open
tap "count 5"
tap "count 6"
see "count 7"

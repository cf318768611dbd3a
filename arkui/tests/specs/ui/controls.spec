The controls, with their events and controllers.

=== a text field filters, limits and hides what is typed
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      TextInput().id('number').type(InputType.Number).maxLength(3).onChange((text) => console.log(text))
      TextInput().id('filter').inputFilter('[a-z]', (refused) => console.log(`refused ${refused}`))
      TextInput().id('secret').type(InputType.Password)
      Search().searchButton('find').onSubmit((text) => console.log(`find ${text}`))
    }
  }
}
--- steps
tap '#number'
type a12345
tap '#filter'
type aB
tap '#secret'
type abc
attr '#secret' text '***'
tap @Stack
attr '#secret' text abc
tap @SearchField
type tea
tap find
logs 123 "refused B" "find tea"

=== radios exclude each other, and a group ticks its boxes
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      Radio({ value: 'a', group: 'r' }).checked(true).onChange((on) => console.log(`a ${on}`))
      Radio({ value: 'b', group: 'r' }).onChange((on) => console.log(`b ${on}`))
      CheckboxGroup({ group: 'c' }).onChange((result) => console.log(`group ${result.name}`))
      Checkbox({ name: 'x', group: 'c' })
      Checkbox({ name: 'y', group: 'c' })
    }
  }
}
--- steps
tap @Radio[1]
tap @Checkbox[1]
tap @CheckboxGroup
logs "a false" "b true" "group y" "group x,y"

=== sliders, ratings, counters and indexers choose a number
--- page
@Entry @Component struct Index {
  @State value: number = 0
  @State stars: number = 0
  @State count: number = 0
  @State letter: number = 0
  build() {
    Column() {
      Slider({ value: $$this.value, step: 10 })
      Rating({ rating: $$this.stars }).stepSize(1)
      Counter() { Text('n') }.onInc(() => this.count++)
      AlphabetIndexer({ arrayValue: ['A', 'B'], selected: 0 }).onSelect((index) => this.letter = index)
      Text(`${this.value} ${this.stars} ${this.count} ${this.letter}`)
    }
  }
}
--- steps
tap @Slider
tap @Rating
tap +
tap B
see "50 3 1 1"

=== pickers turn by a drag
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      TextPicker({ range: [{ text: 'p', children: [{ text: 'p1' }] }, { text: 'q', children: [{ text: 'q1' }] }] })
        .canLoop(false).onChange((value) => console.log(`${value}`))
      TimePicker({ selected: new Date(2024, 0, 1, 9, 30) }).useMilitaryTime(true).onChange((time) => console.log(`${time.minute}`))
    }
  }
}
--- steps
swipe p 0 -36
swipe 30 0 -72
logs q,q1 32

=== pulling down refreshes
--- page
@Entry @Component struct Index {
  @State busy: boolean = false
  build() {
    Refresh({ refreshing: $$this.busy }) { List() { ListItem() { Text(`busy ${this.busy}`).height(100) } }.height('100%').width('100%') }
      .onRefreshing(() => setTimeout(() => this.busy = false, 5000))
  }
}
--- steps
swipe "busy false" 0 200
see "busy true" @LoadingProgress
wait 5000
absent @LoadingProgress

=== a timer counts down on the device's clock
--- page
@Entry @Component struct Index {
  timer: TextTimerController = new TextTimerController()
  build() {
    Column() {
      TextTimer({ isCountDown: true, count: 3000, controller: this.timer }).format('ss').onTimer((utc, passed) => console.log(`${passed}`))
      Button('start').onClick(() => this.timer.start())
    }
  }
}
--- steps
see 03
tap start
wait 5000
see 00
logs 1 2 3

=== a video keeps a player's time, and a remote page fails offline
--- page
import { webview } from '@kit.ArkWeb'
@Entry @Component struct Index {
  video: VideoController = new VideoController()
  build() {
    Column() {
      Video({ src: 'clip.mp4', controller: this.video }).height(200)
        .onPrepared(() => this.video.start()).onFinish(() => console.log('finished'))
      Web({ src: 'https://example.com', controller: new webview.WebviewController() }).height(200).onConsole(() => false)
        .onErrorReceive((event) => console.log(event.error.getErrorInfo()))
    }
  }
}
--- steps
wait 31000
logs ERR_INTERNET_DISCONNECTED finished

=== a content modifier replaces a control's look
--- page
@Builder function look(state: CheckBoxConfiguration) { Text(`ticked ${state.selected}`).onClick(() => state.triggerChange(!state.selected)) }
class Look implements ContentModifier<CheckBoxConfiguration> { applyContent() { return wrapBuilder(look) } }
@Entry @Component struct Index { build() { Checkbox().contentModifier(new Look()) } }
--- steps
tap "ticked false"
see "ticked true"

=== a field reports the text that it starts with, and the text that the app gives it
--- page
@Entry @Component struct Index {
  @State text: string = 'first'
  build() {
    Column() {
      TextInput({ text: this.text }).onChange((text) => console.log(text))
      TextInput({ text: '' }).onChange(() => console.log('never'))
      Button('set').onClick(() => this.text = 'second')
    }
  }
}
--- steps
tap set
logs first second

=== a rich editor tells of the spans that an edit replaces, and a picture takes one place
--- page
@Entry @Component struct Index {
  controller = new RichEditorController()
  build() {
    RichEditor({ controller: this.controller })
      .onReady(() => this.controller.addImageSpan('smile.png'))
      .onWillChange(({ rangeBefore, replacedSpans }) => { console.log(`${rangeBefore.start} ${replacedSpans.length}`); return true })
  }
}
--- steps
tap @RichEditor
type a
log "1 1"

=== a surface with an empty library name needs no library
--- page
@Entry @Component struct Index {
  build() { XComponent({ id: 'x', type: 'surface', libraryname: '' }).onLoad(() => console.log('loaded')) }
}
--- steps
logs loaded

Tabs, Swiper and their relatives.

=== a tab is built when it is first shown, and then kept
--- page
@Component struct Pane {
  name: string = ''
  aboutToAppear() { console.log(`build ${this.name}`) }
  build() { Text(`pane ${this.name}`).width('100%').height('100%') }
}
@Entry @Component struct Index {
  @State index: number = 0
  tabs: TabsController = new TabsController()
  @Builder bar(name: string, index: number) { Text(this.index === index ? `[${name}]` : name) }
  build() {
    Column() {
      Button('last').onClick(() => this.tabs.changeIndex(2))
      Tabs({ index: $$this.index, controller: this.tabs }) {
        ForEach(['a', 'b', 'c'], (name: string, index: number) => { TabContent() { Pane({ name }) }.tabBar(this.bar(name, index)) })
      }.onChange((index) => console.log(`change ${index}`)).layoutWeight(1)
    }
  }
}
--- steps
logs "build a"
tap b
texts last a [b] c "pane b"
logs "build b" "change 1"
swipe "pane b" 150 0
logs "change 0"
tap last
see "pane c" [c]

=== onContentWillChange can refuse a tab
--- page
@Entry @Component struct Index {
  build() {
    Tabs({ barPosition: BarPosition.End }) {
      TabContent() { Text('one') }.tabBar(new SubTabBarStyle('first'))
      TabContent() { Text('two') }.tabBar(BottomTabBarStyle.of('', 'second'))
    }.onContentWillChange(() => false).onTabBarClick((index) => console.log(`click ${index}`))
  }
}
--- steps
tap second
texts one first second
logs "click 1"

=== a swiper turns by a swipe, by its controller and by itself
--- page
@Entry @Component struct Index {
  swiper: SwiperController = new SwiperController()
  @State playing: boolean = false
  build() {
    Column() {
      Swiper(this.swiper) { Text('a'); Text('b'); Text('c') }
        .height(200).autoPlay(this.playing).interval(5000).onChange((index) => console.log(`${index}`))
      Button('back').onClick(() => this.swiper.showPrevious())
      Button('play').onClick(() => this.playing = true)
    }
  }
}
--- steps
rect a 0 _ 388 200
swipe @Swiper -150 0
texts b back play
tap back
tap back
see c
tap play
wait 5500
logs 1 0 2 0

=== a swiper that does not loop stops at its end
--- page
@Entry @Component struct Index {
  build() { Swiper() { Text('a'); Text('b') }.loop(false).vertical(true).height('100%') }
}
--- steps
swipe @Swiper 0 -300
swipe @Swiper 0 -300
texts b

=== a side bar shows and hides
--- page
@Entry @Component struct Index {
  build() { SideBarContainer(SideBarContainerType.Overlay) { Text('side'); Text('main') }.onChange((on) => console.log(`${on}`)) }
}
--- steps
see side main
tap @Button
texts main
logs false

=== a stepper goes on and finishes
--- page
@Entry @Component struct Index {
  build() {
    Stepper() { StepperItem() { Text('one') }.nextLabel('on'); StepperItem() { Text('two') }.nextLabel('done') }
      .onFinish(() => console.log('finish'))
  }
}
--- steps
tap on
see two
tap done
logs finish

=== the first tab is built before the page is shown
--- page
@Component struct Pane {
  @Consume @Watch('reload') shows: number
  reload() { console.log('reload') }
  build() { Text('pane') }
}
@Entry @Component struct Index {
  @Provide shows: number = 0
  onPageShow() { this.shows++ }
  build() { Tabs() { TabContent() { Pane() } } }
}
--- steps
logs reload

=== a field on the tab that is left loses the focus
--- page
@Entry @Component struct Index {
  build() {
    Tabs() {
      TabContent() { Column() { TextInput().onBlur(() => console.log('blur')) }.height('100%') }.tabBar('A')
      TabContent() { Text('second') }.tabBar('B')
    }
  }
}
--- steps
tap @TextInput
tap B
logs blur

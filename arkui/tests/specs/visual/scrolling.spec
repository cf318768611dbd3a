Scrolling components and their controllers, by their reference pages.
The screen is 400 vp wide, and a page is 800 vp tall from y = 38.

--- device
{ width: 800, height: 1732, density: 2 }

=== a list clips, scrolls and says so
--- page
@Entry @Component struct Index {
  rows: number[] = Array.from({ length: 20 }, (_: undefined, n: number) => n)
  scroller: ListScroller = new ListScroller()
  build() {
    List() { ForEach(this.rows, (n: number) => { ListItem() { Text(`row ${n}`).width('100%').height(100) } }) }.height(250)
  }
}
--- steps
attr @List scrollable true
texts "row 0" "row 1" "row 2"
rect "row 2" 0 238 400 50
swipe @List 0 -120 3000
texts "row 1" "row 2" "row 3"

=== content that fits is not scrollable, and is centred
--- page
@Entry @Component struct Index {
  build() {
    Scroll() { Text('a').height(100) }.height(300)
  }
}
--- steps
attr @Scroll scrollable false
rect a _ 138 _ 100

=== a list tells its range and its edges
--- page
@Entry @Component struct Index {
  rows: number[] = Array.from({ length: 20 }, (_: undefined, n: number) => n)
  scroller: ListScroller = new ListScroller()
  build() {
    List() { ForEach(this.rows, (n: number) => { ListItem() { Text(`row ${n}`).width('100%').height(100) } }) }
      .onScrollIndex((first, last) => console.log(`range ${first} ${last}`))
      .onReachStart(() => console.log('start')).onReachEnd(() => console.log('end'))
      .onScrollStart(() => console.log('moving')).onScrollStop(() => console.log('still'))
  }
}
--- steps
logs "range 0 7" start
swipe 200,800 0 -700 100
log moving "range 12 19" end still

=== onScrollFrameBegin can hold the content still
--- page
@Entry @Component struct Index {
  rows: number[] = Array.from({ length: 20 }, (_: undefined, n: number) => n)
  scroller: ListScroller = new ListScroller()
  build() {
    List() { ForEach(this.rows, (n: number) => { ListItem() { Text(`row ${n}`).width('100%').height(100) } }) }.onScrollFrameBegin(() => { return { offsetRemain: 0 } })
  }
}
--- steps
swipe @List 0 -300
rect "row 0" 0 38 400 100

=== a scroller moves to an index, an offset and an edge
--- page
@Entry @Component struct Index {
  rows: number[] = Array.from({ length: 20 }, (_: undefined, n: number) => n)
  scroller: ListScroller = new ListScroller()
  build() {
    Column() {
      Text('index').onClick(() => this.scroller.scrollToIndex(9, false, ScrollAlign.END))
      Text('offset').onClick(() => this.scroller.scrollTo({ xOffset: 0, yOffset: 300 }))
      Text('edge').onClick(() => this.scroller.scrollEdge(Edge.Bottom))
      Text('ask').onClick(() => console.log(`${this.scroller.currentOffset().yOffset} ${this.scroller.isAtEnd()}`))
      List({ scroller: this.scroller, initialIndex: 2 }) { ForEach(this.rows, (n: number) => { ListItem() { Text(`row ${n}`).width('100%').height(100) } }) }.height(200)
    }
  }
}
--- steps
tap ask
tap index
tap ask
tap offset
tap ask
tap edge
tap ask
logs "200 false" "800 false" "300 false" "1800 true"

=== a lazy list builds only what is near
--- page
class Numbers implements IDataSource {
  totalCount(): number { return 1000 }
  getData(index: number): number { return index }
  registerDataChangeListener(): void {}
  unregisterDataChangeListener(): void {}
}
let built = 0
function counted(n: number): string { built++; return `row ${n}` }
@Entry @Component struct Index {
  scroller: Scroller = new Scroller()
  build() {
    Column() {
      Text('ask').onClick(() => console.log(`few ${built < 20}`))
      Text('far').onClick(() => this.scroller.scrollToIndex(500))
      List({ scroller: this.scroller }) {
        LazyForEach(new Numbers(), (n: number) => { ListItem() { Text(counted(n)).height(100) } })
      }.height(700)
    }
  }
}
--- steps
see "row 6"
tap ask
logs "few true"
tap far
see "row 500"
absent "row 499"

=== a lazy grid fills its viewport
--- page
class Numbers implements IDataSource {
  totalCount(): number { return 1000 }
  getData(index: number): number { return index }
  registerDataChangeListener(): void {}
  unregisterDataChangeListener(): void {}
}
let built = 0
function counted(n: number): string { built++; return `row ${n}` }
@Entry @Component struct Index {
  build() {
    Grid() {
      LazyForEach(new Numbers(), (n: number) => { GridItem() { Text(counted(n)).height(100) } })
    }.columnsTemplate('1fr 1fr 1fr')
  }
}
--- steps
see "row 23"
absent "row 24"
swipe @Grid 0 -200 3000
see "row 29"

=== an inner list lets its parent go first
--- page
@Entry @Component struct Index {
  rows: number[] = Array.from({ length: 20 }, (_: undefined, n: number) => n)
  scroller: ListScroller = new ListScroller()
  build() {
    Scroll() {
      Column() {
        Text('head').height(100)
        List() { ForEach(this.rows, (n: number) => { ListItem() { Text(`row ${n}`).width('100%').height(100) } }) }.height(800)
          .nestedScroll({ scrollForward: NestedScrollMode.PARENT_FIRST, scrollBackward: NestedScrollMode.SELF_FIRST })
      }
    }
  }
}
--- steps
swipe @List 0 -150 3000
absent head
rect "row 0" 0 38 400 50

=== a group has a header, and no space after it
--- page
@Entry @Component struct Index {
  @Builder head() { Text('head').height(30) }
  build() {
    List() {
      ListItemGroup({ header: this.head(), space: 10 }) {
        ListItem() { Text('a').height(20) }
        ListItem() { Text('b').height(20) }
      }
    }
  }
}
--- steps
rect a 0 68 _ 20
rect b 0 98 _ 20

=== a swipe shows the actions of an item
--- page
@Entry @Component struct Index {
  @Builder remove() { Text('remove').width(80).height('100%').onClick(() => console.log('removed')) }
  build() {
    List() {
      ListItem() { Text('mail').width('100%').height(60) }.swipeAction({ end: this.remove() })
    }
  }
}
--- steps
absent remove
swipe mail -150 0
rect remove 320 38 80 60
tap remove
logs removed
swipe mail 100 0
absent remove

=== a long swipe sets the action off
--- page
@Entry @Component struct Index {
  @Builder remove() { Text('remove').width(80) }
  build() {
    List() {
      ListItem() { Text('mail').width('100%').height(60) }
        .swipeAction({ end: { builder: () => { this.remove() }, onAction: () => console.log('acted') } })
    }
  }
}
--- steps
swipe 380,60 -340 0
logs acted

=== onVisibleAreaChange follows scrolling
--- page
@Entry @Component struct Index {
  build() {
    Scroll() {
      Column() {
        Row().height(850)
        Text('late').height(50).onVisibleAreaChange([0, 1], (grows, ratio) => console.log(`${grows} ${ratio}`))
      }.width('100%')
    }
  }
}
--- steps
logs
swipe @Scroll 0 -300
log "true 1"

=== a lazy list is as long as its data, up to a limit that is a gap
--- page
class Rows {
  count = 2500
  listener?: DataChangeListener
  totalCount() { return this.count }
  getData(index: number) { return index }
  registerDataChangeListener(listener: DataChangeListener) { this.listener = listener }
  unregisterDataChangeListener() {}
}
@Entry @Component struct Index {
  rows = new Rows()
  scroller = new Scroller()
  build() { Column() {
    Button('jump').onClick(() => this.scroller.scrollToIndex(2400))
    Button('end').onClick(() => this.scroller.scrollEdge(Edge.Bottom))
    Button('grow').onClick(() => { this.rows.count = 1e9; this.rows.listener?.onDataReloaded() })
    List({ scroller: this.scroller }) {
      LazyForEach(this.rows, (n: number) => { ListItem() { Text(`row ${n}`).height(40) } }, (n: number) => `${n}`)
    }.layoutWeight(1)
  } }
}
--- steps
tap jump
see "row 2400"
tap end
see "row 2499"
no gap
tap grow
tap end
gap "more than 10000 items of a lazy list"

The containers, by their reference pages.
The screen is 400 vp wide, and a page is 800 vp tall from y = 38.

--- device
{ width: 800, height: 1732, density: 2 }

=== weights share what the other children leave
--- page
@Entry @Component struct Index {
  build() {
    Row({ space: 10 }) {
      Row().id('a').width(80).height(10)
      Row().id('b').width(5).height(10).layoutWeight(1)
      Row().id('c').width(5).height(10).layoutWeight(2)
    }.width('100%')
  }
}
--- steps
rect #b 90 38 100 10
rect #c 200 38 200 10

=== a row overflows where a flex shrinks
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      Row() { Row().id('a').width(200).height(10); Row().id('b').width(200).height(10) }.width(200)
      Flex() { Row().id('c').width(200).height(10); Row().id('d').width(200).height(10) }.width(200)
    }
  }
}
--- steps
rect #b 200 38 200 10
rect #d 100 48 100 10

=== Blank takes the room that is left
--- page
@Entry @Component struct Index {
  build() {
    Row() { Row().id('a').width(50).height(10); Blank(); Row().id('b').width(50).height(10) }
  }
}
--- steps
rect #b 350 38 50 10

=== justifyContent spreads, and space then counts for nothing
--- page
@Entry @Component struct Index {
  build() {
    Column({ space: 500 }) { Row().id('a').width(10).height(20); Row().id('b').width(10).height(20) }.height(100).justifyContent(FlexAlign.SpaceEvenly)
  }
}
--- steps
rect #a 0 58 10 20
rect #b 0 98 10 20

=== a flex wraps
--- page
@Entry @Component struct Index {
  build() {
    Flex({ wrap: FlexWrap.Wrap }) { Row().id('a').width(150).height(10); Row().id('b').width(150).height(30); Row().id('c').width(150).height(10) }
  }
}
--- steps
rect #b 150 38 150 30
rect #c 0 68 150 10

=== a stack aligns its children
--- page
@Entry @Component struct Index {
  build() {
    Stack({ alignContent: Alignment.BottomEnd }) { Row().id('a').width(100).height(100); Row().id('b').width(10).height(10) }
  }
}
--- steps
rect #b 90 128 10 10

=== a divider is as long as its parent allows
--- page
@Entry @Component struct Index {
  build() {
    Column() { Divider().strokeWidth(2) }.width(120)
  }
}
--- steps
rect @Divider 0 38 120 2

=== a fixed grid places spans and leaves out the surplus
--- page
@Entry @Component struct Index {
  build() {
    Grid() {
      GridItem() { Text('wide') }.id('a').columnStart(0).columnEnd(1)
      ForEach(['b', 'c', 'd'], (id: string) => { GridItem() { Text(id) }.id(id) })
    }.columnsTemplate('1fr 2fr').rowsTemplate('1fr 1fr').columnsGap(10).width(310).height(200)
  }
}
--- steps
rect #a 0 38 310 100
rect #c 110 138 200 100
absent d

=== a water flow fills its shortest lane
--- page
@Entry @Component struct Index {
  build() {
    WaterFlow() {
      ForEach([90, 30, 40], (h: number) => { FlowItem().id(`h${h}`).width('100%').height(h) })
    }.columnsTemplate('1fr 1fr')
  }
}
--- steps
rect #h40 200 68 200 40

=== a list has lanes
--- page
@Entry @Component struct Index {
  build() {
    List({ space: 4 }) {
      ForEach(['a', 'b', 'c'], (id: string) => { ListItem().id(id).width('100%').height(20) })
    }.lanes(2, 20)
  }
}
--- steps
rect #b 210 38 190 20
rect #c 0 62 190 20

=== a grid row follows the breakpoint
--- page
@Entry @Component struct Index {
  build() {
    GridRow({ columns: { sm: 4, md: 8 }, gutter: 0 }) {
      GridCol({ span: { xs: 2 }, offset: 1 }) { Text('a').height(10) }.id('a')
      GridCol({ span: 2 }) { Text('b').height(10) }.id('b')
    }.onBreakpointChange((size) => console.log(size))
  }
}
--- steps
rect #a 100 38 200 10
rect #b 0 48 200 10
logs sm
rotate 1
logs lg

=== a relative container resolves anchors in any order
--- page
@Entry @Component struct Index {
  build() {
    RelativeContainer() {
      Row().id('b').width(20).height(20).alignRules({ left: { anchor: 'a', align: HorizontalAlign.End }, top: { anchor: 'a', align: VerticalAlign.Bottom } })
      Row().id('a').width(40).height(40).alignRules({
        middle: { anchor: '__container__', align: HorizontalAlign.Center },
        center: { anchor: '__container__', align: VerticalAlign.Center }
      })
    }
  }
}
--- steps
rect #a 180 418 40 40
rect #b 220 458 20 20

=== a badge caps its count
--- page
@Entry @Component struct Index {
  build() {
    Badge({ count: 120, style: {} }) { Row().width(60).height(60) }
  }
}
--- steps
texts 99+
rect @Badge 0 38 60 60

=== children that overflow start at the start
--- page
@Entry @Component struct Index {
  build() {
    Row() { Row().id('a').width(300).height(10); Row().width(300).height(10) }.justifyContent(FlexAlign.Center)
  }
}
--- steps
rect #a 0 38 300 10

=== children of low display priority give way
--- page
@Entry @Component struct Index {
  build() {
    Row() {
      Text('low').width(150).displayPriority(1)
      Text('high').width(150).displayPriority(3)
      Text('middle').width(150).displayPriority(2)
    }.width('100%')
  }
}
--- steps
texts high middle

=== the columns of a grid row follow the API level that the app targets
--- /build-profile.json5
{ app: { products: [{ targetSdkVersion: '5.0.0(12)' }] } }
--- page
@Entry @Component struct Index {
  build() {
    GridRow() { GridCol({ span: 3 }) { Text('a') }.id('a') }
  }
}
--- steps
rect #a 0 38 100 _

=== a custom component measures and places its children
--- page
@Component struct Stairs {
  @BuilderParam content: () => void
  onMeasureSize(_own: GeometryInfo, children: Measurable[], limits: ConstraintSizeOptions): SizeResult {
    return { width: 200, height: children.reduce((sum, child) => sum + child.measure(limits).height, 0) }
  }
  onPlaceChildren(_own: GeometryInfo, children: Layoutable[]) {
    let y = 0
    children.forEach((child, index) => {
      child.layout({ x: index * 30, y })
      y += child.measureResult.height
    })
  }
  build() { this.content() }
}
@Entry @Component struct Index {
  @State first: number = 20
  build() {
    Column() {
      Stairs() {
        Text('a').height(this.first).onClick(() => this.first = 50)
        Text('b').height(20)
      }
      Text('after')
    }
  }
}
--- steps
rect b 30 58 _ 20
tap a
rect b 30 88 _ 20
rect after _ 108 _ _

=== a child that is too large overhangs a stack on both sides, and other boxes at the end
--- page
@Component struct Panel {
  build() { Row().id('b').width(20).height(100) }
}
@Entry @Component struct Index {
  build() {
    Row() {
      Stack() { Row().id('a').width(20).height(100) }.height(20)
      Panel().width(60).height(20)
    }.margin({ top: 100 })
  }
}
--- steps
rect #a 0 98 20 100
rect #b 20 138 20 100

=== a scroll is no larger than its parent offers
--- page
@Entry @Component struct Index {
  build() {
    Column() { Scroll().width('100%').height(900).margin({ left: 20, right: 20 }) }.height(300)
  }
}
--- steps
rect @Scroll 20 38 360 300

=== margins take no part in shrinking, a basis of 0 is none, and rules win over a position
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      Flex() {
        Row().id('a').width(100).height(10).margin({ left: 40 })
        Row().id('b').width(100).height(10)
      }.width(200)
      Row() { Row().id('c').width(50).height(10).flexBasis(0) }
      RelativeContainer() {
        Row().id('d').width(10).height(10).position({ x: 70, y: 0 }).alignRules({ left: { anchor: '__container__', align: HorizontalAlign.Start } })
      }.height(10)
    }.alignItems(HorizontalAlign.Start)
  }
}
--- steps
rect #a 40 _ 80 10
rect #b 120 _ 80 10
rect #c 0 _ 50 10
rect #d 0 _ 10 10

The advanced components, and those of the vendor's design kit.

=== the vendor's navigation and tabs are the plain ones
--- page
import { HdsNavigation, HdsNavDestination, HdsNavigationTitleMode, HdsTabs, HdsTabsController } from '@kit.UIDesignKit'
@Entry @Component struct Index {
  stack: NavPathStack = new NavPathStack()
  tabs: HdsTabsController = new HdsTabsController()
  @Builder pages() { HdsNavDestination() { Text('body') }.titleBar({ content: { title: { mainTitle: 'Next' } } }) }
  build() {
    HdsNavigation(this.stack) {
      HdsTabs({ controller: this.tabs }) { TabContent() { Text('one') }.tabBar('a'); TabContent() { Text('two') }.tabBar('b') }
    }.navDestination(this.pages).titleMode(HdsNavigationTitleMode.FULL)
    .titleBar({ content: { menu: { value: [{ content: { label: 'go', action: () => this.stack.pushPathByName('x', 0) } }] } } })
  }
}
--- steps
tap b
see two
tap go
see Next body

=== a list card shows its texts and follows its switch
--- page
import { HdsListItem, HdsListItemCard, SuffixSwitch, SuffixTextAndArrow } from '@kit.UIDesignKit'
@Entry @Component struct Index {
  @State on: boolean = false
  build() {
    List() {
      ListItem() {
        HdsListItemCard({
          textItem: { primaryText: { text: `on ${this.on}` } },
          suffixItem: new SuffixSwitch({ isCheck: this.on, onChange: (on: boolean) => this.on = on })
        })
      }
      HdsListItem({
        hdsListItemCard: { textItem: { primaryText: { text: 'row' } }, suffixItem: new SuffixTextAndArrow({ text: 'more' }), onClick: () => console.log('row') }
      })
    }
  }
}
--- steps
tap @Toggle
see "on true" more
tap row
logs row

=== a side bar holds a menu, and a snack bar acts and goes
--- page
import { HdsSideBar, HdsSideMenu, HdsSideMenuMainItem, HdsSnackBar, SnackBarOperationType } from '@kit.UIDesignKit'
@Entry @ComponentV2 struct Index {
  @Local index: number = 0
  items: HdsSideMenuMainItem[] = [new HdsSideMenuMainItem({ label: 'a' }), new HdsSideMenuMainItem({ label: 'b' })]
  @Monitor('index') chosen() {
    new HdsSnackBar(this.getUIContext()).show({}, { title: 'moved' },
      { operationType: SnackBarOperationType.TEXT_ONLY, content: 'undo', onContentClick: () => console.log('undo') })
  }
  @Builder side() { HdsSideMenu({ items: this.items, selectedIndex: this.index!! }) }
  @Builder main() { Text(`page ${this.index}`) }
  build() { HdsSideBar({ isShowSideBar: true, sideBarPanelBuilder: () => this.side(), contentPanelBuilder: () => this.main() }) }
}
--- steps
tap b
see "page 1" moved
tap undo
logs undo
absent moved

=== segments, chips and title bars report their choice
--- page
import { SegmentButton, SegmentButtonOptions, ChipGroup, SubHeader, TabTitleBar } from '@kit.ArkUI'
@Entry @Component struct Index {
  @State options: SegmentButtonOptions = SegmentButtonOptions.tab({ buttons: [{ text: 'day' }, { text: 'week' }] })
  @State chosen: number[] = [0]
  @Builder pages() { Text('first page'); Text('second page') }
  build() {
    Column() {
      SegmentButton({ options: this.options, selectedIndexes: $chosen })
      Text(`chosen ${this.chosen}`)
      ChipGroup({ items: [{ label: { text: 'red' } }, { label: { text: 'blue' } }], onChange: (chosen: number[]) => console.log(`${chosen}`) })
      SubHeader({ primaryTitle: 'Head', operationItem: [{ value: 'more', action: () => console.log('more') }] })
      TabTitleBar({ tabItems: [{ title: 'first' }, { title: 'second' }], swiperContent: this.pages })
    }
  }
}
--- steps
tap week
see "chosen 1"
tap blue
tap more
logs 1 more
tap second
see "second page"

=== a counter steps within its bounds
--- page
import { CounterComponent, CounterType } from '@kit.ArkUI'
@Entry @Component struct Index {
  build() {
    Column() {
      CounterComponent({ options: { type: CounterType.LIST, numberOptions: { label: 'cups', value: 1, max: 2, onChange: (n: number) => console.log(`${n}`) } } })
      CounterComponent({ options: { type: CounterType.INLINE_DATE, dateOptions: { year: 2024, month: 2, day: 29 } } })
    }
  }
}
--- steps
tap +
tap +
tap +[1]
see cups 2 2024-03-01
logs 2

=== the V2 sub-header and tool bar act
--- page
import { SubHeaderV2, SubHeaderV2OperationItem, SubHeaderV2Title, ToolBarV2, ToolBarV2Item, ToolBarV2ItemText } from '@kit.ArkUI'
@Entry @ComponentV2 struct Index {
  build() {
    Column() {
      SubHeaderV2({ title: new SubHeaderV2Title({ primaryTitle: 'Recent' }), operationItems: [new SubHeaderV2OperationItem({ content: 'More', action: () => console.log('more') })] })
      ToolBarV2({ toolBarList: [new ToolBarV2Item({ content: new ToolBarV2ItemText({ text: 'Cut' }), action: () => console.log('cut') })] })
    }
  }
}
--- steps
see Recent
tap More
tap Cut
logs more cut

=== an atomic service has tabs, a navigation and a helper for pushing
--- page
import { AtomicServiceNavigation, AtomicServiceTabs, NavPushPathHelper, TabBarOptions } from '@kit.ArkUI'
@Entry @Component struct Index {
  stack = new NavPathStack()
  @Builder home() { Text('at home') }
  @Builder mine() { Button('open').onClick(() => new NavPushPathHelper(this.stack).pushPathByName('feature', 'detail', 7)) }
  @Builder tabs() {
    AtomicServiceTabs({ tabContents: [() => { this.home() }, () => { this.mine() }], tabBarOptionsArray: [new TabBarOptions('', 'Home'), new TabBarOptions('', 'Mine')] })
  }
  @Builder pages(name: string, param: number) { NavDestination() { Text(`${name} ${param}`) } }
  build() { AtomicServiceNavigation({ navPathStack: this.stack, navigationContent: () => { this.tabs() }, navDestinationBuilder: this.pages }) }
}
--- steps
see "at home"
tap Mine
tap open
see "detail 7"

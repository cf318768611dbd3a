// Written by hapscope: the page of a test ability.

@Entry
@Component
struct Page {
  build() {
    Column().width('100%').height('100%')
  }
}

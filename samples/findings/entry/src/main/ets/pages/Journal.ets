PersistentStorage.persistProp('entry', '');

@Entry
@Component
struct Journal {
  @State draft: string = '';
  @StorageLink('entry') entry: string = '';

  build() {
    Scroll() {
      Column({ space: 12 }) {
        TextInput({ placeholder: 'Entry', text: $$this.draft })
        Button('Save').onClick(() => { // twin: lost-data
          this.entry = this.draft;
          this.draft = '';
        })
        Text(this.entry)
      }
      .width('100%')
      .padding(12)
    }
  }
}

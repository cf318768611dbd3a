const notes: string[] = [];

@Entry
@Component
struct Notes {
  @State draft: string = '';
  @State shown: string[] = notes.slice(-3);

  build() {
    Scroll() {
      Column({ space: 12 }) {
        TextInput({ placeholder: 'Note', text: $$this.draft })
        Button('Save').onClick(() => { // bug: lost-data
          notes.push(this.draft);
          this.shown = notes.slice(-3);
          this.draft = '';
        })
        ForEach(this.shown, (note: string) => {
          Text(note)
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}

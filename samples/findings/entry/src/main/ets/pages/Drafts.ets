import { mediaquery } from '@kit.ArkUI';

@Entry
@Component
struct Drafts {
  @State isWide: boolean = false;
  @State isDark: boolean = false;
  @State subject: string = '';
  @State comment: string = '';
  @State password: string = '';
  @State postscript: string = '';
  @StorageProp('returns') @Watch('reset') returns: number = 0;
  private turning = mediaquery.matchMediaSync('(orientation: landscape)');
  private theme = mediaquery.matchMediaSync('(dark-mode: true)');

  aboutToAppear(): void {
    this.turning.on('change', (query) => this.isWide = query.matches);
    this.theme.on('change', (query) => this.isDark = query.matches);
  }

  aboutToDisappear(): void {
    this.turning.off('change');
    this.theme.off('change');
  }

  reset(): void {
    this.comment = '';
    this.password = '';
  }

  build() {
    Scroll() {
      Column({ space: 12 }) {
        if (this.isWide) {
          TextInput({ placeholder: 'Title' })
          TextInput({ placeholder: 'Subject', text: $$this.subject })
        } else {
          TextInput({ placeholder: 'Title' }) // bug: lost-input
          TextInput({ placeholder: 'Subject', text: $$this.subject }) // twin: lost-input
        }
        TextInput({ placeholder: 'Comment', text: $$this.comment }) // bug: lost-input
        TextInput({ placeholder: 'Password', text: $$this.password }).type(InputType.Password) // twin: lost-input
        ForEach([this.isDark], () => {
          TextArea({ placeholder: 'Letter' }) // bug: lost-input
          TextArea({ placeholder: 'Postscript', text: $$this.postscript }) // twin: lost-input
        }, (isDark: boolean) => `${isDark}`)
      }
      .width('100%')
      .padding(12)
    }
  }
}

import { router } from '@kit.ArkUI';

const PAGES = [
  'Errors', 'Missing', 'Drafts', 'Notes', 'Journal', 'Motto', 'Signature', 'Options', 'Overlaps',
  'Cuts', 'Receipt', 'Access', 'Leaks', 'Work', 'Secrets', 'Ads', 'Shake', 'Statistics',
];

@Entry({ routeName: 'start' })
@Component
struct Index {
  build() {
    Scroll() {
      Flex({ wrap: FlexWrap.Wrap }) {
        ForEach(PAGES, (page: string) => {
          Button(page).margin(6).onClick(() => router.pushUrl({ url: `pages/${page}` }))
        })
      }
    }
  }
}

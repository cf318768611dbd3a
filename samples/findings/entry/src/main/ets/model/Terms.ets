/** A request for consent. */
@Component
export struct Terms {
  @State isOpen: boolean = true;
  onAgree: () => void = () => {};
  onRefuse: () => void = () => {};

  build() {
    Column({ space: 12 }) {
      if (this.isOpen) {
        Text('Please read our privacy policy.')
        Button('Agree').onClick(() => {
          this.isOpen = false;
          this.onAgree();
        })
        Button('Disagree').onClick(() => {
          this.isOpen = false;
          this.onRefuse();
        })
      } else {
        Text('Thank you.')
      }
    }
  }
}

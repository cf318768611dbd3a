//! An exported suite fails when the app's behaviour changes, and not when only chance does.

use crate::support::Scratch;

const PAGE: &str = "@Entry @Component struct Index {
  @State total: number = 0;
  @State rows: string[] = ['Apple', 'Pear'];
  lucky: string = ['Red', 'Blue'][Math.floor(Math.random() * 2)];
  build() { Column({ space: 8 }) {
    Text(`Day ${new Date().getDate()}`).id('day')
    Row() { Text(new Date().getHours() < 12 ? 'Good morning' : 'Good day').id('greeting') }
    Row() { Row() { Button(this.lucky).onClick(() => console.info('lucky')) } }
    Column() { Text(`Total ${this.total}`) }
    Button('Add').onClick(() => { this.total += 2; })
    Button('Drop').onClick(() => { this.rows = this.rows.slice(1); })
    List() { ForEach(this.rows, (row: string) => { ListItem() { Text(row).height(40) } }) }.height(200)
  }.height('100%') }
}";

#[test]
fn a_suite_asserts_what_is_stable_over_seeds_and_clocks() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", PAGE)]);
    let explore = ["explore", "app", "-o", "run", "--steps", "12", "--export-suite", "suite", "--no-report"];
    scratch.run(&explore).exits(0).complains("assertions in all");
    let script = scratch.read("suite/01.yaml");
    assert!(script.contains("Total 2"), "{script}");
    assert!(["Day 1", "Good morning", "Red", "Blue"].iter().all(|text| !script.contains(text)), "{script}");

    let replay =
        |more: &[&str]| scratch.run(&[&["replay", "suite", "app", "-o", "again", "--no-report"], more].concat());
    for seed in 2..5 {
        replay(&["--seed", &seed.to_string()]).exits(0);
    }
    for (sound, broken) in [("+= 2", "+= 3"), ("slice(1)", "slice(0, 1)"), ("'Apple', 'Pear'", "'Pear', 'Apple'")] {
        scratch.app("app", &[("Index", &PAGE.replace(sound, broken))]);
        replay(&[]).exits(1);
    }
}

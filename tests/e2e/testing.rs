//! `hapscope test`: a project's own tests, on the virtual device.

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, sample};

const PAGE: &str = "@Entry @Component struct Index {
  @State count: number = 0;
  build() { Column() {
    Button(`Count ${this.count}`).id('add').width(200).onClick(() => { this.count++; })
    List() { ForEach(Array.from({ length: 60 }, (_: Object, n: number) => n), (n: number) => {
      ListItem() { Text(`Row ${n}`).height(50) }
    }) }.id('rows').height(300).width('100%')
  } }
}";
const PRICES: &str = "export function double(n: number): number {
  return 2 * n;
}
export function half(n: number): number {
  return n / 2;
}
";
const LOCAL: &str = "entry/src/test/List.test.ets";
const DEVICE: &str = "entry/src/ohosTest/ets/test/List.test.ets";

/// The text of a list, whose `body` starts on line 3.
fn list(imports: &str, body: &str) -> String {
    let names = "afterEach, ArgumentMatchers, beforeAll, describe, expect, Hypium, it, Level, MockKit, when, xit";
    format!("import {{ {names} }} from '@ohos/hypium'; {imports}\nexport default function testsuite() {{\n{body}\n}}\n")
}

fn project(path: &str, imports: &str, body: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", PAGE)]);
    scratch.write("app/entry/src/main/ets/Prices.ets", PRICES);
    scratch.write(&format!("app/{path}"), list(imports, body));
    scratch
}

fn local(body: &str) -> Scratch {
    project(LOCAL, "import { double, half } from '../main/ets/Prices';", body)
}

fn test(scratch: &Scratch, flags: &[&str]) -> Finished {
    scratch.run(&[&["test", "app", "-o", "run", "--json"], flags].concat())
}

/// `name: status` for each case.
fn results(summary: &Value) -> Vec<String> {
    let cases = summary["tests"]["cases"].as_array().unwrap().iter();
    cases.map(|case| format!("{}: {}", case["name"].as_str().unwrap(), case["status"].as_str().unwrap())).collect()
}

#[test]
fn the_samples_tests_pass_and_their_coverage_merges_with_explorings() {
    let (scratch, shop) = (Scratch::new(), sample("shop"));
    scratch.run(&["test", &shop, "-o", "tested"]).exits(0).prints("6 tests: 6 passed").complains("PASS");
    let lines = |words: &[&str]| {
        let coverage = &scratch.run(&[words, &["--json"]].concat()).json()["coverage"]["lines"];
        (coverage["covered"].as_u64().unwrap(), coverage["total"].as_u64().unwrap())
    };
    let (tested, explored) =
        (lines(&["report", "tested"]), lines(&["explore", &shop, "-o", "explored", "--steps", "8"]));
    let merged = lines(&["merge", "tested", "explored", "-o", "all"]);
    assert!(
        merged.0 > tested.0.max(explored.0) && merged.0 < tested.0 + explored.0,
        "{tested:?} {explored:?} {merged:?}"
    );
    assert_eq!((merged.1, explored.1), (tested.1, tested.1));
}

#[test]
fn each_result_is_told_with_its_line() {
    let scratch = local(
        "describe('购物车 cart', () => {
  it('passes', 0, () => { expect(double(2)).assertEqual(4); });
  it('fails', 0, () => { try { expect(double(2)).assertEqual(5); } catch (error) {} });
  it('throws <b>', 0, () => { JSON.parse('{'); });
  it('asserts nothing', 0, async () => { await new Promise<void>((go) => setTimeout(go, 3000000)); }, 3600000);
  xit('is skipped', 0, () => {});
});",
    );
    let summary = test(&scratch, &[]).exits(1).json();
    let expected =
        ["is skipped: skipped", "passes: passed", "fails: failed", "throws <b>: errored", "asserts nothing: passed"];
    assert_eq!(results(&summary), expected);
    let tests = &summary["tests"];
    assert_eq!((&tests["without_assertion"], &tests["cases"][4]["ms"]), (&json!(1), &json!(3_000_000)));
    assert_eq!(tests["cases"][2]["message"], "expected 4 to equal 5");
    assert_eq!(
        [&tests["cases"][2]["location"], &tests["cases"][3]["location"]],
        [&format!("{LOCAL}:5"), &format!("{LOCAL}:6")]
    );
    assert_eq!((&summary["faults"], &summary["warnings"]), (&json!([]), &json!([])));

    scratch.run(&["report", "run"]).prints("FAIL 购物车 cart#fails").prints("2 passed (1 with no assertion), 1 failed");
    scratch
        .run(&["report", "run", "-f", "junit"])
        .prints(r#"failures="1" errors="1" skipped="1""#)
        .prints("throws &lt;b&gt;");
    let sources = std::fs::read_dir(scratch.path("run/report/data")).unwrap().flatten();
    let texts = Vec::from_iter(sources.map(|file| std::fs::read_to_string(file.path()).unwrap_or_default()));
    let prices = texts.iter().find(|text| text.contains("return 2 * n")).unwrap();
    assert!(prices.contains("cart#passes") && prices.contains("cart#fails") && !prices.contains("asserts nothing"));
}

#[test]
fn a_case_that_hangs_or_crashes_costs_only_itself() {
    let scratch = local(
        "let ready = false;
describe('S', () => {
  beforeAll(() => { ready = true; });
  it('never calls done', 0, (done: Function) => {});
  it('crashes', 0, (done: Function) => { half(1); setTimeout(() => { JSON.parse('null').name; }, 5); });
  it('spins', 0, () => { while (Date.now() > 0) {} });
  it('fails in a callback', 0, (done: Function) => { setTimeout(() => { expect(1).assertNull(); done(); }, 5); });
  it('goes on', 0, () => { expect(ready).assertTrue(); });
});
describe('Broken', () => {
  beforeAll((done: Function) => { setTimeout(() => { throw new Error('no setup'); }, 1); });
  it('has no setup', 0, () => {});
});
describe('Last', () => { it('runs too', 0, () => {}); });",
    );
    let summary = test(&scratch, &["--timeout", "2s"]).exits(1).json();
    let expected = [
        "never calls done: errored",
        "crashes: errored",
        "spins: errored",
        "fails in a callback: failed",
        "goes on: passed",
        "has no setup: errored",
        "runs too: passed",
    ];
    assert_eq!(results(&summary), expected);
    assert_eq!(summary["tests"]["cases"][0]["message"], "execute timeout 2000ms");
    let kinds =
        Vec::from_iter(summary["faults"].as_array().unwrap().iter().map(|fault| fault["kind"].as_str().unwrap()));
    assert_eq!((kinds.len(), &summary["faults"][0]["location"]), (3, &json!(format!("{LOCAL}:7"))), "{kinds:?}");
    assert_eq!(summary["coverage"]["functions"]["covered"], 1, "the crashed case's coverage is kept");
}

#[test]
fn filters_choose_cases_and_a_run_of_none_is_inconclusive() {
    let scratch = local(
        "describe('Outer', () => {
  it('one', Level.LEVEL0, () => {});
  describe('Inner', () => { it('two (2)', Level.LEVEL1, () => {}); it('three', Level.LEVEL1, () => {}); });
});
describe('Other', () => { beforeAll(() => { half(1); }); it('one', Level.LEVEL1, () => {}); });",
    );
    let chosen = |flags: &[&str]| results(&test(&scratch, flags).exits(0).json()).join(" ").replace(": passed", "");
    assert_eq!(chosen(&["--filter", "Outer", "--skip", "#th*"]), "one two (2)");
    assert_eq!(chosen(&["--filter", "Inner#two (2)", "--filter", "Other"]), "two (2) one");
    assert_eq!(chosen(&["--arg", "level=0"]), "one");
    test(&scratch, &["--filter", "Out"]).exits(4).complains("No test ran");
    test(&scratch, &["--only", "device"]).exits(2).complains("there are no tests");
    test(&scratch, &["--module", "shop"]).exits(2).complains("no module `shop`; it has entry");
}

#[test]
fn a_list_that_cannot_load_never_passes() {
    let scratch = local("describe('S', () => { throw new Error('bad suite'); });");
    let summary = test(&scratch, &[]).exits(1).json();
    assert!(summary["reasons"][1].as_str().unwrap().contains("did not run to their end"), "{summary:#}");
    scratch.write(&format!("app/{LOCAL}"), "export default function testsuite( {");
    assert_eq!(test(&scratch, &[]).exits(1).json()["faults"][0]["kind"], "syntax_error");
}

#[test]
fn mocks_replace_methods_modules_and_files() {
    let imports = "import { double } from '../main/ets/Prices'; import { deviceInfo } from '@kit.BasicServicesKit';";
    let body = "class Till { total(n: number): number { return n; } }
describe('S', () => {
  it('method', 0, () => {
    const mocker = new MockKit(), till = new Till();
    when(mocker.mockFunc(till, till.total))(ArgumentMatchers.anyNumber).afterReturn(7);
    expect(till.total(1)).assertEqual(7);
    mocker.verify('total', [1]).once();
    mocker.clear(till);
    expect(till.total(1)).assertEqual(1);
  });
  it('file', 0, () => { expect(double(2)).assertEqual(5); });
  it('module', 0, () => { expect(deviceInfo.brand).assertEqual('mocked'); });
});";
    let scratch = project(LOCAL, imports, body);
    assert_eq!(results(&test(&scratch, &[]).json()), ["method: passed", "file: failed", "module: failed"]);
    let config = "app/entry/src/mock/mock-config.json5";
    scratch.write(
        config,
        "{ 'Prices.ets': { source: 'src/mock/P.ets' }, '@ohos.deviceInfo': { source: 'src/mock/D.ets' } }",
    );
    test(&scratch, &[]).exits(2).complains("mock-config.json5").complains("does not exist");
    scratch.write("app/entry/src/mock/D.ets", "export default { brand: 'mocked' };");
    let prices = "import * as real from '../main/ets/Prices'; export const double = (n: number) => real.double(n) + 1;";
    scratch.write("app/entry/src/mock/P.ets", prices);
    test(&scratch, &[]).exits(0);
}

#[test]
fn a_device_test_drives_the_screen_and_a_failure_has_a_picture() {
    let body = "const driver = Driver.create();
describe('S', () => {
  beforeAll(async () => {
    await abilityDelegatorRegistry.getAbilityDelegator().executeShellCommand('aa start -b com.example.tiny -a EntryAbility');
  });
  it('clicks', 0, async () => {
    await (await driver.findComponent(ON.id('add'))).click();
    await driver.assertComponentExist(ON.text('Count 1'));
    expect(JSON.parse(getInspectorByKey('add')).$attrs.width).assertEqual('200.00vp');
  });
  it('scrolls', 0, async () => {
    const rows = await driver.findComponent(ON.id('rows'));
    expect(await (await rows.scrollSearch(ON.text('Row 20'))).getText()).assertEqual('Row 20');
  }, 60000);
  it('misses', 0, async () => { await driver.assertComponentExist(ON.text('Count 2')); });
  it('meets a gap', 0, async () => { await driver.mouseClick({ x: 1, y: 1 }, 1); });
});";
    let scratch = project(DEVICE, "import { abilityDelegatorRegistry, Driver, ON } from '@kit.TestKit';", body);
    let summary = test(&scratch, &[]).exits(1).json();
    assert_eq!(results(&summary), ["clicks: passed", "scrolls: passed", "misses: errored", "meets a gap: errored"]);
    let (missed, gapped) = (&summary["tests"]["cases"][2], &summary["tests"]["cases"][3]);
    assert_eq!((&missed["location"], &missed["gaps"]), (&json!(format!("{DEVICE}:17")), &json!([])));
    assert_eq!(gapped["gaps"], json!(["@ohos.UiTest.the right and the middle button of a mouse"]));
    let picture = std::fs::read(scratch.path(&format!("run/{}", missed["screenshot"].as_str().unwrap()))).unwrap();
    assert_eq!(picture[..2], [0xff, 0xd8]);
}

#[test]
fn a_library_with_no_app_is_tested() {
    let scratch = local("describe('S', () => { it('doubles', 0, () => { expect(double(2)).assertEqual(4); }); });");
    scratch.write("app/entry/src/main/module.json5", "{ module: { name: 'entry', type: 'har' } }");
    let summary = test(&scratch, &[]).exits(0).json();
    assert_eq!(
        (results(&summary), &summary["coverage"]["functions"]["covered"]),
        (vec!["doubles: passed".into()], &json!(1))
    );
}

#[test]
fn a_secret_reaches_the_tests_and_not_the_run_folder() {
    let body = "describe('S', () => { it('leaks', 0, () => {
  const word = abilityDelegatorRegistry.getArguments().parameters['-s WORD'];
  console.info(word);
  expect(word).assertEqual('other');
}); });";
    let scratch = project(LOCAL, "import { abilityDelegatorRegistry } from '@kit.TestKit';", body);
    let leaks = |flags: &[&str]| {
        let mut command = scratch.command(&[&["test", "app", "-o", "run"], flags].concat());
        let finished = Finished::from(command.env("WORD", "it's s3cret").output().unwrap()).exits(1);
        [finished.stdout, finished.stderr, scratch.read("run/steps.jsonl")].map(|text| text.contains("s3cret"))
    };
    assert_eq!(leaks(&["--arg", "WORD=it's s3cret"]), [true, false, true]);
    assert_eq!(leaks(&["--secret", "WORD"]), [false; 3]);
}

#[test]
fn an_exported_script_passes_as_a_test() {
    let scratch = project(DEVICE, "import counts from './counts.test';", "counts();");
    let export = |text: &str| {
        // Several components have that type, and uitest refuses to be asked about them at once.
        let steps =
            format!("[launchApp, tapOn: Count 0, assertVisible: {{ text: Row 1, type: Text }}, assertVisible: {text}]");
        scratch.write("counts.yaml", format!("version: 1\nappId: com.example.tiny\nsteps: {steps}\n"));
        let file = "app/entry/src/ohosTest/ets/test/counts.test.ets";
        scratch.run(&["export", "counts.yaml", "--to", "hypium", "-o", file, "--force"]).exits(0);
        test(&scratch, &["--timeout", "10m"])
    };
    export("Count 1").exits(0);
    export("Count 2").exits(1).prints("waited in vain");
}

#[test]
fn an_exported_test_does_not_see_what_lies_under_a_dialog() {
    let page = "@Entry @Component struct Index {
      @State note: string = 'Kept';
      build() { Column() {
        Text(this.note)
        Button('Delete').onClick(() => AlertDialog.show({
          message: 'Sure?', confirm: { value: 'Delete', action: () => { this.note = 'Gone'; } } }))
      } }
    }";
    let scratch = project(DEVICE, "import deletes from './deletes.test';", "deletes();");
    scratch.app("app", &[("Index", page)]);
    let steps = "[launchApp, tapOn: Delete, assertNotVisible: Kept, tapOn: Delete, assertVisible: Gone]";
    scratch.write("deletes.yaml", format!("version: 1\nappId: com.example.tiny\nsteps: {steps}\n"));
    let file = "app/entry/src/ohosTest/ets/test/deletes.test.ets";
    scratch.run(&["export", "deletes.yaml", "--to", "hypium", "-o", file]).exits(0);
    test(&scratch, &["--timeout", "10m"]).exits(0);
}

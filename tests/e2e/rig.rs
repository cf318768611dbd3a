//! A stand-in phone of the test's own, and a tiny app to drive on it.

use std::fs;
use std::path::PathBuf;

use hapscope_datahub::RunFolder;
use hapscope_hdc_shim::{Options, Profile, VirtualDevice};
use hapscope_instrument::{Instrumented, Instrumenter, Project, Settings};

use crate::support::{Finished, Scratch};

pub const BUNDLE: &str = "com.example.tiny";
pub const PAGE_FILE: &str = "entry/src/main/ets/pages/Index.ets";
pub const THROW_LINE: u32 = 8;

/// A counter, a field, and a button that crashes at [`THROW_LINE`].
pub const PAGE: &str = "@Entry
@Component
struct Index {
  @State count: number = 0;
  @State typed: string = '';
  fail(): void {
    console.info('about to fail');
    JSON.parse('{');
    console.info('never reached');
  }
  build() {
    Column({ space: 20 }) {
      Button('Add').onClick(() => { this.count++; })
      Text(`count ${this.count}`)
      TextArea({ placeholder: 'Note' }).height(120).onChange((text: string) => { this.typed = text; })
      Text(this.typed).id('echo').maxLines(2)
      Button('Fail').onClick(() => this.fail())
    }.width('100%').padding(40)
  }
}
";

/// Says `kept` from when its field is given `~` until its data is cleared. No policy types that.
pub const KEEPING_PAGE: &str = "PersistentStorage.persistProp('mark', 'empty');

@Entry
@Component
struct Index {
  @StorageLink('mark') mark: string = 'empty';
  build() {
    Column() {
      Text(this.mark)
      TextInput({ placeholder: 'Note' }).onChange((text: string) => {
        this.mark = text.charCodeAt(0) === 126 ? 'kept' : this.mark;
      })
    }
  }
}
";

/// A scratch folder with the project `app` in it.
pub fn tiny() -> Scratch {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", PAGE)]);
    scratch
}

/// Writes the source package of the project `name`, with probes, as `NAME.hap`.
pub fn package(scratch: &Scratch, name: &str) -> (PathBuf, Instrumented) {
    let project = Project::open(scratch.path(name)).unwrap();
    let instrumented = Instrumenter::new(&Settings::default()).run(&project).unwrap();
    let file = scratch.path(&format!("{name}.hap"));
    instrumented.write_package(&file).unwrap();
    (file, instrumented)
}

/// Writes a further project, whose bundle is `com.example.NAME`.
pub fn another_app(scratch: &Scratch, folder: &str, page: &str) {
    scratch.app(folder, &[("Index", page)]);
    let manifest = format!("{folder}/AppScope/app.json5");
    let name = folder.rsplit('/').next().unwrap();
    scratch.write(&manifest, scratch.read(&manifest).replace("tiny", name));
}

pub fn at_level(api_level: u32) -> Options {
    Options { profile: Profile { api_level, ..Profile::default() }, ..Options::default() }
}

/// A device that already has these projects of the scratch folder.
pub fn with_installed(scratch: &Scratch, names: &[&str], options: Options) -> VirtualDevice {
    let packages = names.iter().map(|name| fs::read(package(scratch, name).0).unwrap()).collect();
    VirtualDevice::start(Options { packages, ..options }).unwrap()
}

/// The arguments of a quick `explore`, from words with no spaces in them.
pub fn quick(words: &str) -> Vec<String> {
    let report = if words.contains("--no-report") { "" } else { "--screenshots none" };
    format!("explore {words} --shrink-time 0s {report}").split_whitespace().map(str::to_owned).collect()
}

pub fn explore(scratch: &Scratch, words: &str) -> Finished {
    scratch.run(&quick(words))
}

pub fn explore_on(scratch: &Scratch, device: &VirtualDevice, words: &str) -> Finished {
    explore(scratch, &format!("{words} --server {}", device.address()))
}

pub fn stored(scratch: &Scratch, name: &str) -> RunFolder {
    RunFolder::open(scratch.path(name)).unwrap()
}

/// Waits until a run that is under way has stored this many steps.
pub fn await_steps(scratch: &Scratch, name: &str, steps: usize) {
    let file = scratch.path(name).join("steps.jsonl");
    for _ in 0..12_000 {
        if fs::read(&file).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count() >= steps {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("{name} never reached step {steps}");
}

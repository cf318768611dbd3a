//! A file that is damaged, or made to do harm, gets an error.

use std::sync::Arc;

use hapscope_bytecode::assemble::{assemble, seal};
use hapscope_bytecode::{Abc, App, Error, Hap, Role, Tracing};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rquickjs::{Context, Runtime};

use crate::instructions::cases;
use crate::packages::{first_index, module, second_index};

const SMALL: &str = ".record a\n.function func_main_0\nreturnundefined";

fn refusal(change: impl FnOnce(&mut Vec<u8>)) -> Option<Error> {
    let mut bytes = assemble(SMALL).unwrap();
    change(&mut bytes);
    Abc::open(bytes).err()
}

#[test]
fn a_file_that_cannot_run_is_refused_by_what_it_is() {
    let with = |at: usize, new: [u8; 4]| {
        refusal(|bytes| {
            bytes[at..at + 4].copy_from_slice(&new);
            seal(bytes);
        })
    };
    assert_eq!(refusal(|_| {}), None);
    assert_eq!(refusal(|bytes| bytes[0] = 0), Some(Error::Encrypted));
    assert_eq!(refusal(|bytes| bytes[70] ^= 1), Some(Error::Encrypted));
    assert_eq!(with(12, [0, 1, 0, 7]), Some(Error::Static));
    assert_eq!(with(12, [0, 0, 0, 2]), Some(Error::TooOld("0.0.0.2".into())));
    assert!(matches!(with(28, [255; 4]), Some(Error::Damaged(_) | Error::TooLarge(_))), "four billion records");
    let length = assemble(SMALL).unwrap().len();
    assert!((0..length).all(|cut| refusal(|bytes| bytes.truncate(cut)).is_some()));
}

/// Translates and decompiles all that a package has, and gives the JavaScript.
fn digest(files: &[(&str, &[u8])]) -> Option<Vec<String>> {
    let App { program, .. } = App::new(&[Arc::new(Hap::open(module(files)).ok()?)]);
    let mut all = Vec::new();
    for file in program.files() {
        program.decompiled(file);
        _ = file.abc().describe(file.record(), file.layout());
        let tracing = Tracing { stamps: true, site: None };
        let translate = |method| file.abc().translate(method, Role::Function, file.layout(), tracing).ok();
        all.extend(file.record().methods().filter_map(translate).map(|translation| translation.code));
    }
    Some(all)
}

fn damage(bytes: &mut [u8], random: &mut ChaCha8Rng) {
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(12..bytes.len());
        bytes[at] =
            [random.random(), bytes[at].wrapping_add(1), bytes[at].wrapping_sub(1), 0xff][random.random_range(0..4)];
    }
}

/// `HAPSCOPE_FUZZ_ROUNDS` makes it longer.
#[test]
fn damaged_code_is_refused_or_becomes_valid_javascript() {
    let rounds = std::env::var("HAPSCOPE_FUZZ_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    let (mut random, runtime, mut outcomes) = (ChaCha8Rng::seed_from_u64(1), Runtime::new().unwrap(), [0, 0]);
    let context = Context::full(&runtime).unwrap();
    let programs = cases().map(|(_, program, _)| program).chain([crate::packages::PAGE.to_owned()]);
    for whole in programs.map(|program| assemble(&program).unwrap()) {
        for _ in 0..rounds {
            let mut bytes = whole.clone();
            damage(&mut bytes, &mut random);
            seal(&mut bytes);
            let translated = digest(&[("ets/modules.abc", &bytes)]);
            outcomes[usize::from(translated.is_some())] += 1;
            for code in translated.into_iter().flatten() {
                context.with(|ctx| assert!(ctx.eval::<(), _>(&*code).is_ok(), "{:?} in {code}", ctx.catch()));
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > rounds), "{outcomes:?}");
}

#[test]
fn a_damaged_resource_index_is_refused_or_read() {
    let (mut random, mut outcomes) = (ChaCha8Rng::seed_from_u64(2), [0, 0]);
    for whole in [first_index(), second_index()] {
        for _ in 0..300 {
            let mut bytes = whole.clone();
            damage(&mut bytes[116..], &mut random);
            outcomes[usize::from(digest(&[("resources.index", &bytes)]).is_some())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn code_that_nests_or_defines_itself_without_end_is_translated() {
    let sum = format!(".record a\n.function func_main_0\nldai 1\n{}return", "neg\n".repeat(50_000));
    let nest = (0..3000).map(|depth| format!("eval out\njeqz end{depth}\n")).collect::<String>()
        + &(0..3000).rev().map(|depth| format!("eval out()\nend{depth}:\n")).collect::<String>();
    let nest = format!(".record a\n.function func_main_0\n{}returnundefined", nest.replace("jeqz", "jeqz:2"));
    let circle = ".record a\n.function func_main_0\neval @func_main_0\nreturn".to_owned();
    for program in [sum, nest, circle] {
        assert_eq!(digest(&[("ets/modules.abc", &assemble(&program).unwrap())]).unwrap().len(), 1);
    }
}

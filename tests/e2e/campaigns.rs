//! Several apps, several devices, and shards.

use hapscope_hdc_shim::{Mishap, Options, VirtualDevice};
use serde_json::Value;

use crate::rig::{PAGE, another_app, await_steps, explore, explore_on, quick, stored, tiny, with_installed};
use crate::support::{Finished, Scratch};

fn apps(result: &Value) -> Vec<&str> {
    result["runs"].as_array().unwrap().iter().map(|run| run["summary"]["app"].as_str().unwrap_or("-")).collect()
}

fn three_apps() -> Scratch {
    let scratch = Scratch::new();
    for folder in ["apps/one", "apps/two", "apps/three"] {
        another_app(&scratch, folder, PAGE);
    }
    scratch
}

#[test]
fn a_bad_app_is_in_the_table_and_the_rest_go_on() {
    let scratch = three_apps();
    scratch.write("apps/three/AppScope/app.json5", "{");
    let finished = explore(&scratch, "--all apps -j 2 -o all --steps 2 --exit-zero").exits(2).complains("app.json5");
    let rows: Vec<&str> = finished.stdout.lines().collect();
    assert!(rows[0].starts_with("app") && rows[2].contains("app.json5") && rows[4].starts_with("Report:"), "{rows:?}");
    assert_eq!([stored(&scratch, "all/one").steps().len(), stored(&scratch, "all/two").steps().len()], [2, 2]);

    explore(&scratch, "--all apps --exclude thr* -o all --steps 4 --resume --exit-zero").exits(0);
    assert_eq!(stored(&scratch, "all/two").steps().len(), 4);
}

#[test]
fn installed_apps_are_shared_out_over_every_device() {
    let scratch = three_apps();
    let options = Options { devices: 2, ..Options::default() };
    let server = with_installed(&scratch, &["apps/one", "apps/two", "apps/three"], options);
    let result = explore_on(&scratch, &server, "-i ALL -t all --exclude *.two --steps 3 --json --exit-zero").json();
    assert_eq!(apps(&result), ["com.example.one", "com.example.three"]);
    explore_on(&scratch, &server, "com.example.one").exits(2).complains("choose one with -t");
    explore_on(&scratch, &server, "com.example.one -t absent").exits(3).complains("hapscope-virtual-2");
}

#[test]
fn a_lost_device_hands_its_app_to_another() {
    let scratch = three_apps();
    scratch.write("hapscope.toml", "[waits]\nrecovery = '300ms'\n");
    let server = VirtualDevice::start(Options { devices: 2, ..Options::default() }).unwrap();
    let words = format!("apps/one apps/two -t all -o all --steps 150 --json --exit-zero --server {}", server.address());
    let mut command = scratch.command(&quick(&words));
    let running = std::thread::spawn(move || command.output().unwrap());
    await_steps(&scratch, "all/one", 1);
    while !running.is_finished() {
        server.inject(Mishap::PulledCable);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let result = Finished::from(running.join().unwrap()).exits(0).json();
    assert_eq!([0, 1].map(|run| result["runs"][run]["summary"]["stop_reason"].as_str()), [Some("steps"); 2]);
}

#[test]
fn shards_split_the_apps_and_merge_joins_them() {
    let scratch = three_apps();
    let shard = |part| explore(&scratch, &format!("--all apps --shard {part}/2 -o s{part} --steps 1 --json")).json();
    assert_eq!(apps(&shard(0)), ["com.example.one", "com.example.two"]);
    assert_eq!(apps(&shard(1)), ["com.example.three"]);
    scratch.run(&["merge", "s0", "s1", "-o", "both"]).exits(0);
    assert_eq!(hapscope_datahub::Campaign::open(&scratch.path("both")).unwrap().entries.len(), 3);
}

#[test]
fn each_shard_gives_one_app_a_seed_of_its_own() {
    let scratch = tiny();
    let seeds = |part| {
        let result = explore(&scratch, &format!("app -j 2 --shard {part}/2 --steps 1 --no-report --json")).json();
        result["seed"].as_u64().unwrap()
    };
    assert_eq!([seeds(1), seeds(2)], [2, 1]);
}

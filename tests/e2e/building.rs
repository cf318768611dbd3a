//! Building a project for a phone, with scripts in the place of DevEco Studio's programs.

use std::process::Command;

use hapscope_hdc_shim::{Options, VirtualDevice};

use crate::rig::{PAGE, package, quick, tiny};
use crate::support::{Finished, Scratch};

/// The same line for `sh` and for `cmd`.
fn line(unix: &str, windows: &str) -> String {
    format!("{}\n", if cfg!(windows) { windows.replace('/', "\\") } else { unix.to_owned() })
}

fn copy(from: &str, to: &str) -> String {
    let folder = to.rsplit_once('/').unwrap().0;
    line(&format!("mkdir -p {folder}; cp {from} {to}"), &format!("mkdir {folder} 2>nul & copy {from} {to}"))
}

/// An installation in the folder `studio`, and an `explore` that finds its tools on the PATH and builds in `build`.
fn studio(scratch: &Scratch, device: &VirtualDevice, hvigorw: &str, flags: &str) -> Command {
    for file in ["sdk/default/sdk-pkg.json", "tools/node/bin/node", "jbr/bin/java"] {
        scratch.write(&format!("studio/{file}{}", std::env::consts::EXE_SUFFIX), "");
    }
    let head = line("#!/bin/sh\necho \"$@\" >> ../calls", "@echo off\necho %* >> ../calls");
    let folders = ["ohpm", "hvigor"].map(|tool| scratch.path(&format!("studio/tools/{tool}/bin")));
    for (file, body) in [("ohpm/bin/ohpm", ""), ("hvigor/bin/hvigorw", hvigorw)] {
        let file = format!("studio/tools/{file}");
        // As in DevEco Studio, Windows has the script for `sh` too.
        scratch.write(&file, format!("{head}{body}"));
        scratch.write(&format!("{file}.bat"), format!("{head}{body}").replace('\n', "\r\n"));
        #[cfg(unix)]
        std::fs::set_permissions(scratch.path(&file), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }
    let words = format!("app --as-phone --build-dir build --steps 1 --json {flags} --server {}", device.address());
    let (mut command, path) = (scratch.command(&quick(&words)), std::env::var_os("PATH").unwrap());
    command.env("PATH", std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&path))).unwrap());
    command.env_remove("DEVECO_SDK_HOME").env_remove("NODE_HOME").env_remove("JAVA_HOME");
    command
}

fn run(command: &mut Command) -> Finished {
    command.output().unwrap().into()
}

/// Leaves the package `app.hap` where hvigor would, beside an unsigned twin that is no package.
fn assemble(target: &str) -> String {
    let stem = format!("entry/build/default/outputs/{target}/entry-{target}");
    copy("../app.hap", &format!("{stem}-signed.hap")) + &copy("../calls", &format!("{stem}-unsigned.hap"))
}

#[test]
fn a_project_is_built_from_a_copy_and_a_failed_build_shows_the_tools_reason() {
    let scratch = tiny();
    let signing = r#""signingConfigs": [{ "material": { "storeFile": "../key.p12" } }], "products""#;
    scratch.write("app/build-profile.json5", scratch.read("app/build-profile.json5").replace("\"products\"", signing));
    package(&scratch, "app");
    let device = VirtualDevice::start(Options::default()).unwrap();
    let build = |hvigorw: &str, flags: &str| run(&mut studio(&scratch, &device, hvigorw, flags));
    let succeed = copy("build-profile.json5", "../seen/profile") + &assemble("default");
    assert!(build(&succeed, "").exits(0).json()["coverage"]["lines"]["covered"].as_u64() > Some(0));
    assert!(scratch.read("calls").starts_with("install --all"));
    let profile: serde_json::Value = serde_json::from_str(&scratch.read("seen/profile")).unwrap();
    let key = std::path::Path::new(profile["app"]["signingConfigs"][0]["material"]["storeFile"].as_str().unwrap());
    assert!(key.is_absolute() && key.ends_with("app/../key.p12"), "{key:?}");
    assert_eq!(scratch.read("build/build-profile.json5"), scratch.read("app/build-profile.json5"));
    assert!(!scratch.path("app/entry/build").exists());

    let complaint = "\u{1b}[31mERROR: ArkTS compiler error\u{1b}[0m";
    let fail = line(&format!("echo '{complaint}' >&2; exit 255"), &format!("echo {complaint}\nexit 255"));
    build(&fail, "").exits(2).complains("\nERROR: ArkTS compiler error\n");
    build(&succeed, "--product gold").exits(2).complains("there is no product `gold`");
}

#[test]
fn the_tools_get_the_installations_sdk_node_and_java_unless_the_user_has_named_others() {
    let scratch = tiny();
    package(&scratch, "app");
    let device = VirtualDevice::start(Options::default()).unwrap();
    let hvigorw = line("env > ../variables", "set > ../variables") + &assemble("default");
    let given = |command: &mut Command| {
        run(command).exits(0);
        let all = String::from_utf8_lossy(&std::fs::read(scratch.path("variables")).unwrap()).replace('\\', "/");
        move |name: &str| {
            let mut pairs = all.lines().filter_map(|line| line.split_once('='));
            pairs.find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, value)| value.to_owned()).unwrap_or_default()
        }
    };
    let variable = given(&mut studio(&scratch, &device, &hvigorw, ""));
    for (name, folder) in [("DEVECO_SDK_HOME", "sdk"), ("NODE_HOME", "tools/node"), ("JAVA_HOME", "jbr")] {
        assert!(variable(name).ends_with(&format!("studio/{folder}")), "{name}={}", variable(name));
    }
    assert!(["studio/tools/node/bin", "studio/jbr/bin"].iter().all(|folder| variable("PATH").contains(folder)));

    scratch.write(&format!("jdk/bin/java{}", std::env::consts::EXE_SUFFIX), "");
    let own = [("JAVA_HOME", scratch.path("jdk")), ("DEVECO_SDK_HOME", scratch.path("uninstalled"))];
    let variable = given(studio(&scratch, &device, &hvigorw, "").envs(own));
    assert!(variable("JAVA_HOME").ends_with("/jdk") && variable("DEVECO_SDK_HOME").ends_with("studio/sdk"));
}

/// Writes `NAME.hsp`, a shared library of the tiny app with nothing in it.
fn shared_library(scratch: &Scratch, name: &str) {
    scratch.app(name, &[("Index", PAGE)]);
    let manifest = format!("{name}/entry/src/main/module.json5");
    scratch.write(&manifest, scratch.read(&manifest).replace(r#""name": "entry""#, &format!(r#""name": "{name}""#)));
    scratch.write(
        &format!("{name}/build-profile.json5"),
        format!("{{ modules: [{{ name: '{name}', srcPath: './entry' }}] }}"),
    );
    scratch.write(&format!("{name}.hsp"), std::fs::read(package(scratch, name).0).unwrap());
}

#[test]
fn each_type_of_module_is_built_for_the_products_target_and_a_dependencys_hsp_is_installed() {
    let scratch = tiny();
    let modules = "[{ name: 'entry', srcPath: './entry', targets: [{ name: 'free', applyToProducts: ['default'] }] },
                    { name: 'theme', srcPath: './theme' }]";
    scratch.write(
        "app/build-profile.json5",
        format!("{{ app: {{ products: [{{ name: 'default' }}] }}, modules: {modules} }}"),
    );
    scratch.write("app/theme/src/main/module.json5", "{ module: { name: 'theme', type: 'shared' } }");
    package(&scratch, "app");
    ["theme", "maps"].iter().for_each(|name| shared_library(&scratch, name));
    let hvigorw = assemble("free")
        + &copy("../calls", "entry/build/default/outputs/default/entry-default-signed.hap")
        + &copy("../theme.hsp", "theme/build/default/outputs/default/theme-default-signed.hsp")
        + &copy("../maps.hsp", "build/cache/default/remote_hsp/maps@1.0.0/maps-signed.hsp");
    let device = VirtualDevice::start(Options::default()).unwrap();
    run(&mut studio(&scratch, &device, &hvigorw, "")).exits(0);

    let calls = scratch.read("calls");
    let calls = Vec::from_iter(calls.lines().skip(1));
    assert!(calls[0].contains("module=theme@default") && calls[0].contains("assembleHsp"), "{calls:?}");
    assert!(calls[1].contains("module=entry@free") && !calls[1].contains("assembleHsp"), "{calls:?}");
    let installed = crate::driving::connect(&device, &Default::default()).app(crate::rig::BUNDLE).unwrap();
    assert!(installed.modules.contains(&"maps".to_owned()), "{:?}", installed.modules);
}

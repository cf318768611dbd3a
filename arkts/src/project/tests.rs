use std::fs;
use std::io::{Cursor, Write};

use super::*;

const FILES: [(&str, &str); 14] = [
    ("AppScope/app.json5", "\u{feff}{ app: { bundleName: 'com.example.a', }, } // comment"),
    (
        "build-profile.json5",
        "{ app: { products: [{ compatibleSdkVersion: '5.0.0(12)' }] },
           modules: [{ name: 'lib', srcPath: './common/工具' }, { name: 'phone', srcPath: './my phone' }] }",
    ),
    ("common/工具/oh-package.json5", "{ name: 'lib', main: 'Main.ets' }"),
    ("common/工具/Main.ets", ""),
    ("common/工具/src/main/module.json5", "{ module: { name: 'lib', type: 'har' } }"),
    ("common/工具/src/main/ets/deep/index.ts", ""),
    ("my phone/oh-package.json5", "{ dependencies: { '@ohos/utils': 'file:../common/工具' } }"),
    (
        "my phone/src/main/module.json5",
        "{ module: { name: 'phone', type: 'entry', mainElement: 'Main', pages: '$profile:pages',
           abilities: [{ name: 'Other' }, { name: 'Main', srcEntry: './ets/Main.ts' }] } }",
    ),
    ("my phone/src/main/resources/base/profile/pages.json", r#"{ "src": ["pages/Index"] }"#),
    ("my phone/src/main/resources/base/element/string.json", r#"{ "string": [{ "name": "ok", "value": "OK" }] }"#),
    ("my phone/src/main/resources/zh/element/string.json", r#"{ "string": [{ "name": "ok", "value": "好" }] }"#),
    ("my phone/src/main/resources/rawfile/page.js", ""),
    ("my phone/src/main/ets/Main.ets", ""),
    ("my phone/src/main/ets/pages/Index.ets", ""),
];

/// Opens the project above with one file replaced, or with it left out.
fn open(changed: &str, content: Option<&str>) -> (tempfile::TempDir, Result<Project, ProjectError>) {
    let dir = tempfile::tempdir().unwrap();
    for (path, original) in FILES {
        let Some(text) = (if path == changed { content } else { Some(original) }) else { continue };
        fs::create_dir_all(dir.path().join(parent(path))).unwrap();
        fs::write(dir.path().join(path), text).unwrap();
    }
    let project = Project::open(dir.path());
    (dir, project)
}

#[test]
fn modules_are_found_with_or_without_a_build_profile() {
    for (missing, api) in [("", Some(12)), (BUILD_PROFILE, None)] {
        let (_dir, project) = open(missing, None);
        let project = project.unwrap();
        let (module, ability) = project.main_ability().unwrap();
        assert_eq!((project.modules.len(), project.compatible_api), (2, api));
        assert_eq!(ability.file.as_deref(), Some("my phone/src/main/ets/Main.ets"));
        assert_eq!(project.sources(module).unwrap(), ["my phone/src/main/ets/Main.ets", &module.pages[0].file]);
        assert_eq!(project.string_resources().unwrap()["ok"], ["OK", "好"]);
    }
}

#[test]
fn imports_resolve_alike_in_a_folder_and_in_a_zip() {
    let (dir, _) = open("", None);
    let more = [
        ("oh-package.json5", "{ overrides: { rates: 'file:./patched' } }"),
        ("patched/Index.ets", ""),
        ("oh_modules/rates/index.js", ""),
        ("oh_modules/@scope/day/package.json", r#"{ "main": "dist/day.min" }"#),
        ("oh_modules/@scope/day/dist/day.min.js", ""),
        (
            "my phone/build-profile.json5",
            "{ targets: [{ name: 'paid' }, { name: 'default', source: { sourceRoots: ['./free'] } }] }",
        ),
        ("my phone/free/Edition.ets", ""),
        ("my phone/src/main/ets/main.ts", ""),
        ("my phone/src/main/ets/Types.d.ts", ""),
    ];
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in FILES.into_iter().chain(more) {
        hapscope_files::replace(&dir.path().join(path), text).unwrap();
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let archive = Archive::open(zip.finish().unwrap().into_inner()).unwrap();
    for project in [Project::open(dir.path()).unwrap(), Project::in_archive(archive.into()).unwrap()] {
        for (specifier, expected) in [
            ("../Main", "my phone/src/main/ets/Main.ets"),
            ("../main", "my phone/src/main/ets/main.ts"),
            ("ets/Main", "my phone/src/main/ets/Main.ets"),
            ("@ohos/utils", "common/工具/Main.ets"),
            ("lib", "common/工具/Main.ets"),
            ("@ohos/utils/src/main/ets/deep", "common/工具/src/main/ets/deep/index.ts"),
            ("@scope/day", "oh_modules/@scope/day/dist/day.min.js"),
            ("rates", "patched/Index.ets"),
            ("phone/Edition", "my phone/free/Edition.ets"),
            ("../Types.d", ""),
            ("@ohos.router", ""),
            ("../../../../../../x", ""),
            ("library", ""),
        ] {
            let found = project.resolve_import("my phone/src/main/ets/pages/Index.ets", specifier);
            assert_eq!(found.unwrap_or_default(), expected, "{specifier} in {:?}", project.root);
        }
    }
}

#[test]
fn every_form_of_an_api_level_is_read() {
    let versions: [Value; 6] = [9.into(), "12".into(), "5.0.0(12)".into(), "26.0.0".into(), "5.0.0".into(), "".into()];
    assert_eq!(versions.map(|version| api_level(&version)), [Some(9), Some(12), Some(12), Some(26), None, None]);
}

#[test]
fn an_import_in_the_wrong_letter_case_names_the_file_as_the_disk_spells_it() {
    let (_dir, project) = open("", None);
    let resolved = project.unwrap().resolve_import("my phone/src/main/ets/Main.ets", "./Pages/index");
    assert_eq!(resolved.as_deref(), Some("my phone/src/main/ets/pages/Index.ets"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let (dir, _) = open("", None);
    let code = dir.path().join("my phone/src/main/ets");
    for (link, target) in [("up", ".."), ("nowhere", "gone"), ("same", "pages")] {
        std::os::unix::fs::symlink(target, code.join(link)).unwrap();
    }
    let files = Project::open(dir.path()).unwrap().files("my phone/src/main/ets").unwrap();
    let names: Vec<_> = files.iter().map(|file| file.rsplit_once("ets/").unwrap().1).collect();
    assert_eq!(names, ["Main.ets", "pages/Index.ets", "same/Index.ets"]);
}

#[test]
fn a_bad_project_is_refused_with_the_file_and_the_cause() {
    let deep = "[".repeat(100_000);
    for (path, content, expected) in [
        (APP_MANIFEST, None, "it has no AppScope/app.json5"),
        (APP_MANIFEST, Some("[]"), "app.json5: app.bundleName is missing"),
        (APP_MANIFEST, Some("{\n app: }"), "line 2"),
        (APP_MANIFEST, Some(deep.as_str()), "nested deeper"),
        (BUILD_PROFILE, Some("{ modules: [{ name: 'x', srcPath: '../x' }] }"), "`x` at ../x has no src/main"),
        (
            BUILD_PROFILE,
            Some("{ modules: [{ name: 'x', srcPath: '/x' }] }"),
            "`x` at /x is not given by a relative path",
        ),
    ] {
        let message = open(path, content).1.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_file_that_a_manifest_names_may_be_missing() {
    for (path, expected) in [
        ("my phone/src/main/ets/pages/Index.ets", "pages.json: the page `pages/Index` is listed, but"),
        ("my phone/src/main/resources/base/profile/pages.json", "module.json5: the profile `pages` is named, but"),
    ] {
        let project = open(path, None).1.unwrap();
        let module = project.entry_module().unwrap();
        assert!(module.pages.is_empty() && module.missing[0].contains(expected), "{:?}", module.missing);
    }
}

/// The project above with more files.
fn with(more: &[(&str, &str)]) -> tempfile::TempDir {
    let (dir, _) = open("", None);
    more.iter().for_each(|(path, text)| hapscope_files::replace(&dir.path().join(path), *text).unwrap());
    dir
}

#[test]
fn a_product_chooses_the_modules_the_targets_and_the_fields() {
    let dir = with(&[
        (
            BUILD_PROFILE,
            "{ app: { signingConfigs: [{ keyPassword: 'secret' }],
                 products: [{ name: 'paid', bundleName: 'com.example.paid',
                              buildOption: { arkOptions: { buildProfileFields: { A: 'product', B: 'product' } } } },
                            { name: 'default' }],
                 buildModeSet: [{ name: 'debug', buildOption: { arkOptions: { buildProfileFields: { A: 'mode' } } } }] },
               modules: [{ name: 'lib', srcPath: './common/工具', targets: [{ name: 'default', applyToProducts: ['paid'] }] },
                         { name: 'phone', srcPath: './my phone', targets: [{ name: 'rich', applyToProducts: ['paid'] }, 
                           { name: 'default', applyToProducts: ['default'] }] }] }",
        ),
        (
            "my phone/build-profile.json5",
            "{ buildOption: { arkOptions: { buildProfileFields: { B: 'module', C: 'module' } } },
               buildOptionSet: [{ name: 'release', arkOptions: { buildProfileFields: { B: 'release' } } }],
               targets: [{ name: 'default' }, { name: 'rich',
                 config: { buildOption: { arkOptions: { buildProfileFields: { C: 'target' } } } },
                 source: { sourceRoots: ['./src/rich'], pages: ['Main'] }, resource: { directories: ['./src/gold'] } }] }",
        ),
        ("my phone/src/rich/Edition.ets", ""),
        ("my phone/src/gold/base/element/string.json", r#"{ "string": [{ "name": "ok", "value": "Yes" }] }"#),
    ]);
    let summary = |product| {
        let project = Project::open_product(dir.path(), product).unwrap();
        let module = project.entry_module().unwrap();
        assert!(!project.chosen_profile().unwrap().to_string().contains("secret"));
        let (fields, sources) = (Value::from(module.profile_fields.clone()), project.sources(module).unwrap().len());
        let (strings, page) = (&project.string_resources().unwrap()["ok"][0], &module.pages[0].name);
        format!("{} {} {} {fields} {sources} {strings} {page}", project.bundle, project.modules.len(), module.target)
    };
    assert_eq!(summary(None), r#"com.example.a 1 default {"A":"mode","B":"module","C":"module"} 2 OK pages/Index"#);
    assert_eq!(
        summary(Some("paid")),
        r#"com.example.paid 2 rich {"A":"product","B":"module","C":"target"} 3 Yes Main"#
    );
    let error = Project::open_product(dir.path(), Some("gold")).unwrap_err().to_string();
    assert!(error.ends_with("there is no product `gold`; it has paid, default"), "{error}");
}

#[test]
fn a_routers_decorator_is_read_through_constants() {
    let files = |dependency: &'static str| {
        with(&[
            ("oh-package.json5", dependency),
            ("common/工具/Main.ets", "export * from './Main'; export { default as Urls } from './src/main/ets/deep'"),
            (
                "common/工具/src/main/ets/deep/index.ts",
                "enum Area { Shop = 'shop' } namespace N { export const all = { cart: 'cart' } }
                 export default class Urls { static CART = `${Area.Shop}/` + N.all.cart; static LOOP = Urls.LOOP }",
            ),
            (
                "my phone/src/main/ets/Cart.ets",
                "import { Urls as U } from '@ohos/utils'
                 @HMRouter({ pageUrl: U.CART, lifecycle: U.LOOP, interceptors: ['a', f()] }) export struct Cart {}
                 export class Tools { @HMService({ serviceName: 'sum' }) add() {} }",
            ),
        ])
    };
    let project = Project::open(files("{ dependencies: { '@hadss/hmrouter': '1' } }").path()).unwrap();
    let [page, service] = &project.annotations[..] else { panic!("{:?}", project.annotations) };
    assert_eq!(page.options, serde_json::json!({ "pageUrl": "shop/cart", "interceptors": ["a"] }));
    assert_eq!((&*service.class, service.method.as_deref()), ("Tools", Some("add")));
    assert!(project.entry_module().unwrap().build_inputs().any(|file| *file == page.file));
    assert_eq!(Project::open(files("{}").path()).unwrap().annotations, []);
}

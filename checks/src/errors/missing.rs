//! Pages and resources that the app asks for and does not have.

use hapscope_datahub::{Advice, Failure, FailureKind, Finding, Hub};

use super::is_suspect;
use crate::Check;

/// Reports a move to a page or a destination that is not registered.
#[derive(Debug, Clone, Copy, Default)]
pub struct DeadRoute;

/// Reports a resource or a raw file that is not in the app.
#[derive(Debug, Clone, Copy, Default)]
pub struct MissingResource;

/// The last step's failures of one kind that are the app's own.
fn failures(hub: &Hub, kind: FailureKind) -> impl Iterator<Item = &Failure> {
    hub.last_step().filter(|step| step.test.is_none()).into_iter().flat_map(move |step| {
        let is_own = move |failure: &&Failure| failure.source.is_some() && !is_suspect(step, failure.source.as_ref());
        step.failures.iter().filter(move |failure| failure.kind == kind).filter(is_own)
    })
}

/// Whether the app has used a package that is not there, and which may hold pages and resources.
fn lacks_package(hub: &Hub) -> bool {
    let mut gaps = hub.steps().iter().flat_map(|step| &step.gaps);
    gaps.any(|gap| gap.name.ends_with("(no source in oh_modules)") || gap.name.starts_with("unreadable source"))
}

impl Check for DeadRoute {
    fn name(&self) -> &str {
        "dead-route"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        // A router's page is listed in its own module, whatever packages are missing.
        let is_certain = |it: &&Failure| it.name.trim_start_matches('/').starts_with("pages/") || !lacks_package(hub);
        let finding = |it: &Failure| Finding::new(format!("There is no page “{}”", it.name)).at(it.source.clone());
        failures(hub, FailureKind::Route).filter(is_certain).map(finding).collect()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            ["The user's tap does nothing, or opens a blank page.", "用户点击后没有反应，或只打开一个空白页。"],
            [
                "Correct the name, or register the page in main_pages.json, the route map or the navDestination builder.",
                "改正页面名称，或在 main_pages.json、路由表或 navDestination 构建函数中注册该页面。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}

impl Check for MissingResource {
    fn name(&self) -> &str {
        "missing-resource"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        // Only the public ones of the system's resources are known here.
        let is_certain = |it: &&Failure| !it.name.starts_with("sys.") && !it.name.starts_with('[');
        let finding = |it: &Failure| Finding::new(format!("There is no resource “{}”", it.name)).at(it.source.clone());
        failures(hub, FailureKind::Resource).filter(is_certain).map(finding).collect()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "The text or picture stays blank, or the call that reads it fails.",
                "文字或图片显示为空白，或读取它的调用失败。",
            ],
            [
                "Add the resource, or correct its name. The compiler cannot check a name that is put together at run time.",
                "补上该资源或改正名称。运行时拼接的名称无法由编译器检查。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}

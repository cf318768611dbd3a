//! The static graph: which pages there are, which code belongs to each, and where its navigation calls lead.

use hapscope_arkts::{Module, Project};
use hapscope_datahub::{NodeKind, SourcePosition, StaticEdge, StaticGraph, StaticNode};
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::CallGraph;
use super::facts::{ClassId, Facts, NavigationCall, Term, TermId, UnitId};
use super::values::{Flow, Value, Values, collected};

/// How an API names its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// A page's path, in this field of the argument or as the argument itself.
    Page(Option<&'static str>),
    /// The `routeName` of a page.
    NamedPage(Option<&'static str>),
    Destination(Option<&'static str>),
    Ability,
    Back,
}

impl Route {
    pub fn of(api: &str) -> Option<Self> {
        Some(match api {
            "pushUrl" | "replaceUrl" | "push" | "replace" => Self::Page(Some("url")),
            "Navigator" => Self::Page(Some("target")),
            "loadContent" | "setUIContent" => Self::Page(None),
            "pushNamedRoute" | "replaceNamedRoute" => Self::NamedPage(Some("name")),
            "loadContentByName" => Self::NamedPage(None),
            "pushPath" | "replacePath" | "pushDestination" | "replaceDestination" | "NavRouter" => {
                Self::Destination(Some("name"))
            }
            "pushPathByName" | "replacePathByName" | "pushDestinationByName" => Self::Destination(None),
            "startAbility" | "startAbilityForResult" | "startAbilityByCall" => Self::Ability,
            "back" | "pop" | "popToName" | "popToIndex" | "terminateSelf" | "terminateSelfWithResult" => Self::Back,
            _ => return Self::of_router(api),
        })
    }

    /// The calls of router packages, which go by the class that their chain begins with.
    fn of_router(api: &str) -> Option<Self> {
        Some(match api.split_once('.').unwrap_or(("", api)) {
            ("", "HMNavigation") => Self::Destination(Some("homePageUrl")),
            ("HMRouterMgr", "push" | "replace" | "pushAsync" | "replaceAsync") => Self::Destination(Some("pageUrl")),
            ("HMRouterMgr", "to") => Self::Destination(None),
            ("HMRouterMgr", "pop" | "popAsync") => Self::Back,
            ("ZRouter", "pushByStackName" | "pushByTopName") => return None,
            ("ZRouter", call)
                if ["push", "replace", "redirect", "navigation"].iter().any(|it| call.starts_with(it)) =>
            {
                Self::Destination(None)
            }
            ("ZRouter", call) if call.starts_with("pop") => Self::Back,
            ("ZRouter", "finishWithResult" | "navigateBack") => Self::Back,
            _ => return None,
        })
    }

    pub fn field(self) -> Option<&'static str> {
        match self {
            Self::Page(field) | Self::NamedPage(field) | Self::Destination(field) => field,
            Self::Ability | Self::Back => None,
        }
    }
}

/// Where one call may lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    /// To a node, when the call is made on behalf of this unit.
    To(usize, Option<UnitId>),
    Back,
}

pub(super) struct Navigation {
    pub graph: StaticGraph,
    /// The nodes that each unit belongs to.
    pub nodes_of_unit: Vec<Vec<u32>>,
    pub moves: FxHashMap<UnitId, Vec<Move>>,
}

struct Builder<'a, 'b> {
    project: &'a Project,
    values: &'a mut Values<'b>,
    nodes: Vec<StaticNode>,
    /// The units from which each node's code is reached.
    roots: Vec<Vec<UnitId>>,
    /// Nodes by the kind and name that calls use; several modules may have the same.
    by_name: FxHashMap<(NodeKind, String), Vec<usize>>,
    named_pages: FxHashMap<String, usize>,
    /// The functions given to `.navDestination()`, and their arms.
    dispatchers: Vec<UnitId>,
    arms: FxHashSet<UnitId>,
}

impl Navigation {
    pub fn build(project: &Project, strings: &Strings, values: &mut Values<'_>, calls: &CallGraph) -> Self {
        let facts = values.facts;
        let (nodes, roots, by_name, named_pages, dispatchers, arms) = Default::default();
        let mut builder = Builder { project, values, nodes, roots, by_name, named_pages, dispatchers, arms };
        let entry = project.entry_module().map(|module| &module.dir);
        let (first, others): (Vec<_>, Vec<_>) = project.modules.iter().partition(|module| Some(&module.dir) == entry);
        first.into_iter().chain(others).for_each(|module| builder.declare_module(module));
        builder.declare_annotated_destinations();
        builder.declare_named_pages();
        builder.declare_dispatched_destinations(calls);

        let mut moves: FxHashMap<UnitId, Vec<Move>> = FxHashMap::default();
        let mut resolved = Vec::new();
        for call in &facts.navigation_calls {
            match Route::of(&call.via).filter(|_| builder.is_platform_call(call)) {
                Some(Route::Back) => moves.entry(call.unit).or_default().push(Move::Back),
                Some(route) => resolved.push((call, builder.targets(call, route))),
                None => {}
            }
        }
        let mut nodes_of_unit = vec![Vec::new(); facts.units.len()];
        for (node, roots) in (0..).zip(&builder.roots) {
            let units = calls.belonging_to(roots, |unit| builder.arms.contains(&unit));
            units.into_iter().for_each(|unit| nodes_of_unit[unit.0 as usize].push(node));
        }
        builder.describe_destinations(strings, &nodes_of_unit);

        let mut edges = Vec::new();
        for (call, targets) in resolved {
            for (target, origin) in targets {
                moves.entry(call.unit).or_default().extend(target.map(|node| Move::To(node, origin)));
                let name = |node: usize| builder.nodes[node].name.clone();
                edges.extend(sources(&nodes_of_unit, call.unit, origin).into_iter().map(|source| StaticEdge {
                    from: source.map(name),
                    to: target.map(name),
                    via: call.via.clone(),
                    position: facts.position(call.unit, call.place),
                    expression: call.expression.clone(),
                }));
            }
        }
        edges.sort_by(|a, b| (&a.position, a).cmp(&(&b.position, b)));
        edges.dedup();
        Self { graph: StaticGraph { nodes: builder.nodes, edges }, nodes_of_unit, moves }
    }
}

/// The nodes that make a call: those that hold both it and the code that gave it its target, if there are any.
fn sources(nodes_of_unit: &[Vec<u32>], caller: UnitId, origin: Option<UnitId>) -> Vec<Option<usize>> {
    let holders = &nodes_of_unit[caller.0 as usize];
    let givers = origin.map_or(&[][..], |origin| &nodes_of_unit[origin.0 as usize]);
    let both: Vec<u32> = givers.iter().copied().filter(|node| holders.binary_search(node).is_ok()).collect();
    let nodes = if both.is_empty() { holders } else { &both };
    if nodes.is_empty() { vec![None] } else { nodes.iter().map(|&node| Some(node as usize)).collect() }
}

impl Builder<'_, '_> {
    fn declare(&mut self, kind: NodeKind, name: &str, file: Option<&str>, roots: Vec<UnitId>) -> usize {
        let module =
            file.and_then(|file| self.project.module_of(file)).map(|module| module.name.clone()).unwrap_or_default();
        let kinds = [NodeKind::Ability, NodeKind::Page, NodeKind::Destination, NodeKind::External];
        let is_taken = |kind: &NodeKind| self.by_name.contains_key(&(*kind, name.to_owned()));
        let unique = match kinds.into_iter().find(is_taken) {
            None => name.to_owned(),
            Some(other) if other == kind => format!("{name} ({module})"),
            Some(_) => format!("{name} ({kind:?})"),
        };
        let (file, index) = (file.map(str::to_owned), self.nodes.len());
        let probe = roots.iter().find_map(|&unit| self.values.facts.unit(unit).entry_probe);
        self.nodes.push(StaticNode { name: unique, kind, module, file, probe, roots: Vec::new(), titles: Vec::new() });
        self.roots.push(roots);
        self.by_name.entry((kind, name.to_owned())).or_default().push(index);
        index
    }

    /// All the code of a class, starting with the first of the methods in `leading` that it has.
    fn class_units(&mut self, class: ClassId, leading: &[&str]) -> Vec<UnitId> {
        let facts = self.values.facts;
        let methods = leading.iter().filter_map(|name| facts.members.get(&(class, facts.names.find(name)?))).flatten();
        let first =
            methods.filter_map(|&term| if let Term::Function(unit) = facts.term(term) { Some(*unit) } else { None });
        first
            .chain(self.values.links.lineage(class).flat_map(|class| facts.class(class).units.iter().copied()))
            .collect()
    }

    fn exported(&mut self, file: &str, name: &str) -> Vec<Value> {
        let facts = self.values.facts;
        let Some((file, name)) = facts.find_file(file).zip(facts.names.find(name)) else { return Vec::new() };
        collected(|out| self.values.export(file, name, out)).iter().map(|flow| flow.value).collect()
    }

    fn page_units(&mut self, path: &str) -> Vec<UnitId> {
        let facts = self.values.facts;
        let Some(file) = facts.find_file(path).map(|file| facts.file(file)) else { return Vec::new() };
        let units = file.entry.map(|(class, _)| self.class_units(class, &["build"])).unwrap_or_default();
        units.into_iter().chain(file.top).collect()
    }

    fn declare_module(&mut self, module: &Module) {
        for ability in &module.abilities {
            let mut roots = Vec::new();
            for value in self.exported(ability.file.as_deref().unwrap_or_default(), "default") {
                if let Value::Class(class) = value {
                    roots = self.class_units(class, &["onCreate", "onWindowStageCreate"]);
                }
            }
            self.declare(NodeKind::Ability, &ability.name, ability.file.as_deref(), roots);
        }
        for page in &module.pages {
            let roots = self.page_units(&page.file);
            self.declare(NodeKind::Page, &page.name, Some(&page.file), roots);
        }
        for route in &module.routes {
            let builders = self.exported(&route.file, &route.builder).into_iter();
            let roots = builders.filter_map(|value| if let Value::Function(unit) = value { Some(unit) } else { None });
            self.declare(NodeKind::Destination, &route.name, Some(&route.file), roots.collect());
        }
    }

    /// A router's plugin makes a destination of a struct. Its `NavDestination` counts as made by the decorator.
    fn declare_annotated_destinations(&mut self) {
        for page in &self.project.annotations {
            let Some(name) = page.destination() else { continue };
            if self.by_name.contains_key(&(NodeKind::Destination, name.to_owned())) {
                continue;
            }
            let mut exports = [&*page.class, "default"].into_iter().flat_map(|name| self.exported(&page.file, name));
            let class = exports.find_map(|value| if let Value::Class(class) = value { Some(class) } else { None });
            let roots = class.map(|class| self.class_units(class, &["build"])).unwrap_or_default();
            let node = self.declare(NodeKind::Destination, name, Some(&page.file), roots);
            let (file, (line, column)) = (page.file.clone(), page.place);
            self.nodes[node].roots.push(SourcePosition { file, line, column });
        }
    }

    /// `@Entry({ routeName })` makes a page even of a file that no profile lists.
    fn declare_named_pages(&mut self) {
        for file in &self.values.facts.files {
            for name in file.entry.map(|(_, name)| texts(self.values, name)).unwrap_or_default() {
                let listed = self
                    .nodes
                    .iter()
                    .position(|node| node.kind == NodeKind::Page && node.file.as_ref() == Some(&file.path));
                let node = listed.unwrap_or_else(|| {
                    let path = file.path.split_once("src/main/ets/").map_or(&*file.path, |(_, path)| path);
                    let roots = self.page_units(&file.path);
                    self.declare(NodeKind::Page, path.trim_end_matches(".ets"), Some(&file.path), roots)
                });
                self.named_pages.insert(name, node);
            }
        }
    }

    /// Each arm of a `navDestination` builder that tests the name is a destination.
    fn declare_dispatched_destinations(&mut self, calls: &CallGraph) {
        let facts = self.values.facts;
        for &builder in &facts.destination_builders {
            for flow in self.values.of(builder).iter() {
                if let Value::Function(unit) = flow.value {
                    self.dispatchers.push(unit);
                }
            }
        }
        // Builders that a dispatcher passes the name on to count too, but nothing inside a component or an arm.
        let in_struct: FxHashSet<&UnitId> =
            facts.classes.iter().filter(|class| class.is_struct).flat_map(|class| &class.units).collect();
        let is_arm = |unit: UnitId| !facts.unit(unit).guards.is_empty();
        let dispatching: FxHashSet<UnitId> = calls
            .belonging_to(&self.dispatchers, |unit| is_arm(unit) || in_struct.contains(&unit))
            .into_iter()
            .collect();
        for (arm, unit) in (0..).map(UnitId).zip(&facts.units) {
            if !is_arm(arm) || !unit.parent.is_some_and(|parent| dispatching.contains(&parent)) {
                continue;
            }
            self.arms.insert(arm);
            for name in unit.guards.iter().flat_map(|&guard| texts(self.values, guard)).collect::<Vec<_>>() {
                match self.by_name.get(&(NodeKind::Destination, name.clone())) {
                    Some(nodes) => self.roots[nodes[0]].push(arm),
                    None => {
                        _ = self.declare(NodeKind::Destination, &name, Some(&facts.file(unit.file).path), vec![arm])
                    }
                }
            }
        }
    }

    /// Gives each destination what tells it on a screen: its `NavDestination` elements.
    fn describe_destinations(&mut self, strings: &Strings, nodes_of_unit: &[Vec<u32>]) {
        let facts = self.values.facts;
        for element in facts.elements.iter().filter(|element| facts.text(element.kind).ends_with("NavDestination")) {
            let titles = [element.id, element.text].map(|term| labels(self.values, strings, term)).concat();
            let holders = &nodes_of_unit[element.unit.0 as usize];
            for &node in holders {
                let node = &mut self.nodes[node as usize];
                if node.kind == NodeKind::Destination {
                    node.roots.push(facts.position(element.unit, element.place));
                    node.titles.extend(titles.iter().cloned());
                }
            }
        }
        for element in &facts.elements {
            let is_arm = self.arms.contains(&element.unit);
            for &node in nodes_of_unit[element.unit.0 as usize].iter().filter(|_| is_arm) {
                let node = &mut self.nodes[node as usize];
                node.probe = node.probe.or(element.probe);
            }
        }
    }

    /// An app's own `pushUrl` is followed like any function, and an array's `push` or `pop` is no navigation.
    fn is_platform_call(&mut self, call: &NavigationCall) -> bool {
        let facts = self.values.facts;
        let callee = self.values.of(call.callee);
        let is_from = |owner: &str| {
            callee.iter().any(|flow| matches!(flow.value, Value::Foreign(name) if facts.text(name) == owner))
        };
        match call.via.as_str() {
            "push" | "replace" => is_from("router"),
            "pop" => is_from("NavPathStack"),
            // A project may hold its own copy of a router package.
            via if via.contains('.') => true,
            _ => !callee.iter().any(|flow| matches!(flow.value, Value::Function(_))),
        }
    }

    /// The nodes that a call may lead to, each with the origin of its name. None stands for what is not known.
    fn targets(&mut self, call: &NavigationCall, route: Route) -> Vec<(Option<usize>, Option<UnitId>)> {
        let flows = match route.field() {
            _ if route == Route::Ability => self.wanted(call.argument),
            Some(field) => self.values.field(call.argument, field),
            None => self.values.of(call.argument),
        };
        let mut targets = Vec::new();
        for Flow { value, origin } in flows {
            match value {
                Value::Text(name) if self.values.text(name).is_empty() => {}
                Value::Text(name) => {
                    let name = self.values.text(name).to_owned();
                    targets.push((Some(self.node_for(call, route, &name)), origin));
                }
                Value::Ran(_) => {}
                _ => targets.push((None, origin)),
            }
        }
        if targets.is_empty() {
            targets.push((None, None));
        }
        targets
    }

    /// What each `Want` asks for: another bundle, else one of the app's abilities, else an action or an address.
    fn wanted(&mut self, want: TermId) -> Vec<Flow> {
        let bundle = self.project.bundle.as_str();
        let asked = |values: &mut Values<'_>, want: Value| {
            let [bundles, abilities, actions, uris] = ["bundleName", "abilityName", "action", "uri"].map(|field| {
                let flows = values.property(want, field).into_iter();
                flows.filter(|flow| !matches!(flow.value, Value::Ran(_))).collect::<Vec<_>>()
            });
            let is_other = |flow: &Flow| matches!(flow.value, Value::Text(name) if values.text(name) != bundle);
            if !bundles.is_empty() && bundles.iter().all(is_other) {
                return bundles;
            }
            [abilities, actions, uris].into_iter().find(|flows| !flows.is_empty()).unwrap_or_default()
        };
        collected(|out| self.values.each(want, out, |values, want, out| out.extend(asked(values, want))))
    }

    fn node_for(&mut self, call: &NavigationCall, route: Route, written: &str) -> usize {
        let facts = self.values.facts;
        let mut module =
            self.project.module_of(&facts.file(facts.unit(call.unit).file).path).map(|module| module.name.as_str());
        let (kind, name) = match route {
            Route::NamedPage(_) if self.named_pages.contains_key(written) => return self.named_pages[written],
            Route::Page(_) | Route::NamedPage(_) => {
                let qualified =
                    written.strip_prefix("@bundle:").and_then(|rest| rest.split_once('/')?.1.split_once("/ets/"));
                module = qualified.map(|(module, _)| module).or(module);
                (NodeKind::Page, qualified.map_or(written, |(_, path)| path).trim_start_matches(['.', '/']))
            }
            Route::Destination(_) => (NodeKind::Destination, written),
            Route::Ability | Route::Back => {
                let mut abilities = self.project.modules.iter().flat_map(|module| &module.abilities);
                let answers = |name: &str, actions: &[String]| {
                    written.rsplit('.').next() == Some(name) || actions.iter().any(|action| action == written)
                };
                (
                    NodeKind::Ability,
                    abilities
                        .find(|ability| answers(&ability.name, &ability.actions))
                        .map_or(written, |ability| &ability.name),
                )
            }
        };
        let known = [kind, NodeKind::External].into_iter().find_map(|kind| self.by_name.get(&(kind, name.to_owned())));
        match known {
            Some(nodes) => *nodes.iter().find(|&&node| Some(&*self.nodes[node].module) == module).unwrap_or(&nodes[0]),
            // No arm tests for this name, so it gets whatever a dispatcher builds for all others.
            None if kind == NodeKind::Destination && self.has_fallback(facts) => {
                let node = self.declare(kind, name, None, self.dispatchers.clone());
                self.nodes[node].probe = None;
                node
            }
            None => self.declare(NodeKind::External, name, None, Vec::new()),
        }
    }

    fn has_fallback(&self, facts: &Facts) -> bool {
        self.arms.is_empty() && !self.dispatchers.is_empty()
            || facts.elements.iter().any(|element| self.dispatchers.contains(&element.unit))
    }
}

fn texts(values: &mut Values<'_>, term: TermId) -> Vec<String> {
    labels(values, &Default::default(), term)
}

/// The constant texts that a term may show.
pub(super) fn labels(values: &mut Values<'_>, strings: &Strings, term: TermId) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    for flow in values.of(term).iter() {
        let texts = match flow.value {
            Value::Text(text) => &[values.text(text).to_owned()][..],
            Value::Resource(name) => strings.get(values.text(name)).map_or(&[][..], Vec::as_slice),
            _ => continue,
        };
        for text in texts {
            if !text.is_empty() && !found.contains(text) {
                found.push(text.clone());
            }
        }
    }
    found
}

/// The values of each string resource.
pub(super) type Strings = std::collections::BTreeMap<String, Vec<String>>;

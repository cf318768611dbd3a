//! The ways in which the language's collections and the platform carry a value from one place of an app to another.
//!
//! Each is written down as the plain stores and reads that would do the same, so the search needs to know none of them.

use swc_ecma_ast::Function;

use super::Reader;
use crate::blame::program::{Key, Place, StoreKind, TermId, TermKind};
use crate::lower::is_builder;

/// The key under which the parameters of a route pass through the shared storage.
const ROUTE: &str = "<route>";

impl Reader<'_> {
    /// The place of a key in `AppStorage`, which also stands for every other storage of the platform's.
    fn shared(&mut self, key: TermId) -> (Place, TermId) {
        let owner = self.term(TermKind::Global("AppStorage".into()));
        let read = self.term(TermKind::Member { owner, key: Key::Computed(key) });
        (Place::Property(owner, Key::Computed(key)), read)
    }

    fn route(&mut self) -> (Place, TermId) {
        let key = self.term(TermKind::Constant(ROUTE.into()));
        self.shared(key)
    }

    fn or_route(&mut self, term: TermId) -> TermId {
        let (_, passed) = self.route();
        self.either(term, passed)
    }

    /// Gives the term that stands for the read: `pathInfo.param` is what a route was given.
    pub(super) fn platform_property(&mut self, member: TermId) -> TermId {
        let holder = self.program.owner_of(member).and_then(|owner| self.program.name_of(owner));
        if self.program.name_of(member) == Some("param") && holder == Some("pathInfo") {
            self.or_route(member)
        } else {
            member
        }
    }

    /// The builder of a destination takes the route's name and its parameter.
    pub(super) fn platform_function(&mut self, function: &Function) {
        let [_, param] = &function.params[..] else { return };
        if is_builder(function) && param.pat.as_ident().is_some_and(|name| name.sym.starts_with("param")) {
            let (_, passed) = self.route();
            self.bind(&param.pat, passed, StoreKind::Add);
        }
    }

    /// Ties a field to the key that its decorator names.
    pub(super) fn platform_field(&mut self, owner: TermId, field: &str, decorator: TermId) {
        let call = self.program.call(decorator);
        let (callee, key) = call.map_or((decorator, None), |call| (call.callee, call.args.first().copied()));
        let writes_back = match self.program.name_of(callee) {
            Some("StorageLink" | "LocalStorageLink" | "Provide" | "Consume" | "Provider" | "Consumer") => true,
            Some("StorageProp" | "LocalStorageProp") => false,
            _ => return,
        };
        let key = key.unwrap_or_else(|| self.term(TermKind::Constant(field.into())));
        let (place, read) = self.shared(key);
        self.store(Place::Property(owner, Key::Name(field.into())), read, StoreKind::Add);
        if writes_back {
            let value = self.member(owner, field);
            self.store(place, value, StoreKind::Add);
        }
    }

    /// Adds what a call stores, and gives the term that stands for its result.
    pub(super) fn platform_call(&mut self, call: TermId, callee: TermId, args: &[TermId]) -> TermId {
        if let [literal] = *args {
            self.component_parameters(callee, literal);
        }
        let (Some(owner), Some(method)) = (self.program.owner_of(callee), self.program.name_of(callee)) else {
            return call;
        };
        let method = method.to_lowercase();
        let has_prefix = |prefixes: &[&str]| prefixes.iter().any(|prefix| method.starts_with(prefix));
        match (&*method, args) {
            ("getparams" | "getparambyindex", _) => return self.or_route(call),
            ("getparambyname", _) => {
                let (all, (_, passed)) = (self.literal(Vec::new()), self.route());
                self.store(Place::Property(all, Key::Element), passed, StoreKind::Initial);
                return all;
            }
            (_, [_, param, ..]) if method.ends_with("pathbyname") || method.ends_with("destinationbyname") => {
                self.pass(*param)
            }
            ("pushurl" | "replaceurl" | "pushnamedroute" | "replacenamedroute" | "back", [options, ..]) => {
                let params = self.member(*options, "params");
                self.pass(params);
            }
            ("pushpath" | "replacepath" | "pushdestination" | "replacedestination", [info, ..]) => {
                let param = self.member(*info, "param");
                self.pass(param);
            }
            ("push" | "unshift" | "add" | "fill" | "insertend" | "insertfront", values)
            | ("splice", [_, _, values @ ..]) => {
                values
                    .iter()
                    .for_each(|&value| self.store(Place::Property(owner, Key::Element), value, StoreKind::Add));
            }
            ("assign", [target, sources @ ..]) => {
                sources
                    .iter()
                    .for_each(|&source| self.store(Place::Property(*target, Key::Each), source, StoreKind::Add));
            }
            (_, [key, value, ..]) if has_prefix(&["set", "put", "save", "emit", "persistprop"]) => {
                let kind = if method == "persistprop" { StoreKind::Persist } else { StoreKind::Assign };
                if matches!(&*method, "set" | "put") {
                    self.store(Place::Property(owner, Key::Computed(*key)), *value, kind);
                }
                if method != "set" {
                    let (place, _) = self.shared(*key);
                    self.store(place, *value, kind);
                }
            }
            ("emit", [key]) => {
                let ((place, _), value) = (self.shared(*key), self.operation([]));
                self.store(place, value, StoreKind::Assign);
            }
            _ => {}
        }
        call
    }

    fn pass(&mut self, params: TermId) {
        let (place, _) = self.route();
        self.store(place, params, StoreKind::Assign);
    }

    /// `Card({ user: this.user })` sets the fields of a `Card`. One that is a link sets the parent's in turn.
    fn component_parameters(&mut self, callee: TermId, literal: TermId) {
        let terms = &self.program.terms;
        let is_named = match terms[callee].kind {
            TermKind::Member { owner, .. } => matches!(terms[owner].kind, TermKind::Module(Ok(_))),
            ref other => matches!(other, TermKind::Variable(_)),
        };
        let (TermKind::Literal { stores, .. }, true) = (&terms[literal].kind, is_named) else { return };
        let stores = stores.clone();
        let instance = self.term(TermKind::Component(callee));
        for store in stores {
            let store = &self.program.stores[store];
            let (Place::Property(_, key), value) = (store.place.clone(), store.value) else { continue };
            self.store(Place::Property(instance, key.clone()), value, StoreKind::Add);
            if let TermKind::Member { owner, key: own } = &self.program.terms[value].kind
                && matches!(self.program.terms[*owner].kind, TermKind::This(..))
            {
                let place = Place::Property(*owner, own.clone());
                let linked = self.term(TermKind::Member { owner: instance, key });
                self.store(place, linked, StoreKind::Add);
            }
        }
    }
}

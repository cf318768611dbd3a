//! Collects the facts of UI code: its elements, their labels and their handlers.

use swc_common::Spanned;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::collect::Collector;
use super::facts::{Call, Element, Facts, NOTHING, Name, Term, TermId, UNKNOWN};
use super::terms::property;
use crate::syntax::{BodyKind, Chain, bare, callee, ident_name, last_name, start, string};

impl Collector<'_> {
    pub fn ui_statements(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.ui_statement(stmt));
    }

    fn ui_statement(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Block(block) => self.ui_statements(&block.stmts),
            Stmt::Expr(statement) => self.element(&statement.expr),
            Stmt::If(choice) => {
                let guards = self.guards(&choice.test);
                if guards.is_empty() {
                    self.ui_statement(&choice.cons);
                } else {
                    self.in_unit(true, None, |collector| {
                        collector.this_unit().guards = guards;
                        collector.ui_statement(&choice.cons);
                    });
                }
                choice.alt.iter().for_each(|other| self.ui_statement(other));
            }
            _ => stmt.visit_with(self),
        }
    }

    /// Reads a test, and returns the values that it compares the builder's first parameter with.
    fn guards(&mut self, test: &Expr) -> Vec<TermId> {
        let is_selector = |side: &Expr| self.selector.is_some() && ident_name(side) == self.selector.as_deref();
        match bare(test) {
            Expr::Bin(BinExpr { op: BinaryOp::LogicalOr | BinaryOp::LogicalAnd, left, right, .. }) => {
                [self.guards(left), self.guards(right)].concat()
            }
            Expr::Bin(BinExpr { op: BinaryOp::EqEq | BinaryOp::EqEqEq, left, right, .. })
                if is_selector(left) || is_selector(right) =>
            {
                vec![self.term(if is_selector(left) { right } else { left })]
            }
            _ => {
                self.term(test);
                Vec::new()
            }
        }
    }

    pub fn element(&mut self, expr: &Expr) {
        let Some(chain) = Chain::of(expr) else {
            self.term(expr);
            return;
        };
        if matches!(chain.name, "ForEach" | "LazyForEach" | "Repeat") {
            return self.list(&chain);
        }
        let target = callee(chain.head).map_or(UNKNOWN, |callee| self.term(callee));
        let arguments: Box<[TermId]> = chain.head.args.iter().map(|argument| self.term(&argument.expr)).collect();
        let first = arguments.first().copied().unwrap_or(NOTHING);
        let mut element = Element {
            unit: self.unit,
            kind: self.facts.intern(chain.name),
            owner: self.owner,
            place: self.source.lines.position(start(expr)),
            shift: self.anchors.shift(self.source, start(expr)),
            parent: self.enclosing_element,
            probe: self.anchors.elements.get(&start(expr)).copied(),
            text: NOTHING,
            placeholder: NOTHING,
            id: NOTHING,
            input_type: None,
            words: Words::of(&chain, self.facts),
            handlers: Vec::new(),
        };
        self.describe(&mut element, chain.name, first);
        self.navigator(&chain, first);
        if !arguments.is_empty() {
            self.facts.calls.push(Call { unit: self.unit, callee: target, arguments });
        }
        // A builder's call is not an element, though what it is given may be its handlers.
        let is_element = chain.name.starts_with(char::is_uppercase) || !element.handlers.is_empty();
        let (outer, index) = (self.enclosing_element, self.facts.elements.len());
        if is_element {
            self.enclosing_element = Some(index as u32);
            self.facts.elements.push(element.clone());
        }
        chain.children.iter().for_each(|block| self.ui_statements(&block.stmts));
        self.enclosing_element = outer;
        for &(name, call) in &chain.attributes {
            self.attribute(&mut element, chain.name, name, call);
        }
        if is_element {
            self.facts.elements[index] = element;
        }
    }

    fn list(&mut self, chain: &Chain<'_>) {
        let items = chain.head.args.first().map_or(UNKNOWN, |items| self.term(&items.expr));
        let mut item = if chain.name == "LazyForEach" { UNKNOWN } else { self.facts.add(Term::Item(items)) };
        if chain.name == "Repeat" {
            let field = (self.facts.intern("item"), item);
            item = self.facts.add(Term::Object([field].into()));
        }
        for (position, (name, call)) in chain.calls().enumerate() {
            for (index, argument) in call.args.iter().enumerate().skip(usize::from(position == 0)) {
                let kind = if chain.is_item_builder(name, index) { BodyKind::Builder } else { BodyKind::Code };
                self.callback(&argument.expr, kind, Some(item));
            }
        }
    }

    /// Takes the label and the callbacks from an element's first argument.
    fn describe(&mut self, element: &mut Element, kind: &str, argument: TermId) {
        let Term::Object(fields) = self.facts.term(argument) else {
            if matches!(kind, "Text" | "Span" | "Button") {
                element.text = argument;
            }
            return;
        };
        for &(name, value) in fields {
            match self.facts.text(name) {
                "text" | "title" | "label" | "content" => element.text = value,
                "placeholder" => element.placeholder = value,
                _ => {}
            }
        }
        self.callbacks_in(argument, None, &mut element.handlers);
    }

    /// The functions that are written out in a term, each named after the outermost property that holds it.
    fn callbacks_in(&self, term: TermId, name: Option<Name>, found: &mut Vec<(Name, TermId)>) {
        match self.facts.term(term) {
            Term::Function(_) => found.extend(name.map(|name| (name, term))),
            Term::Object(fields) => {
                fields.iter().for_each(|&(field, value)| self.callbacks_in(value, name.or(Some(field)), found));
            }
            Term::Array(items) => items.iter().for_each(|&item| self.callbacks_in(item, name, found)),
            _ => {}
        }
    }

    fn navigator(&mut self, chain: &Chain<'_>, options: TermId) {
        let written = chain.head.args.first().map(|argument| &*argument.expr);
        let by_attribute =
            chain.attributes.iter().find(|(name, _)| *name == "type").and_then(|(_, call)| call.args.first());
        let direction = by_attribute.map(|argument| &*argument.expr).or_else(|| property(written?, "type"));
        match chain.name {
            "Navigator" if direction.and_then(last_name) == Some("Back") => {}
            "Navigator" | "NavRouter"
                if written.is_some_and(|options| {
                    !options.is_object() || ["target", "name"].iter().any(|field| property(options, field).is_some())
                }) =>
            {
                self.navigation(chain.name, chain.head.span, NOTHING, written, Some(options));
            }
            "HMNavigation" if written.is_some_and(|options| property(options, "homePageUrl").is_some()) => {
                self.navigation(chain.name, chain.head.span, NOTHING, written, Some(options));
            }
            _ => {}
        }
    }

    fn attribute(&mut self, element: &mut Element, kind: &str, name: &str, call: &CallExpr) {
        if name.ends_with("esture") {
            return call.args.iter().for_each(|argument| self.gesture(element, &argument.expr));
        }
        let mentions = self.this_unit().mentions.len();
        let arguments: Vec<TermId> = call.args.iter().map(|argument| self.term(&argument.expr)).collect();
        let (Some(&first), Some(written)) = (arguments.first(), call.args.first()) else {
            self.variable(name);
            return;
        };
        match (kind, name) {
            (_, "stateStyles") => {}
            (_, "id" | "key") => element.id = first,
            ("NavDestination" | "HdsNavDestination", "title") | ("TabContent", "tabBar") => element.text = first,
            ("TextInput" | "TextArea" | "Search", "type") => {
                element.input_type = last_name(&written.expr).map(|name| self.facts.intern(name));
            }
            ("Navigator", "target") => {
                let options = Term::Object([(self.facts.intern(name), first)].into());
                let options = self.facts.add(options);
                self.navigation(kind, written.expr.span(), NOTHING, Some(&written.expr), Some(options));
            }
            // The destinations are pages of their own, not code that the page around them runs.
            (_, "navDestination") => {
                self.this_unit().mentions.truncate(mentions);
                self.facts.destination_builders.push(first);
            }
            _ if name.strip_prefix("on").is_some_and(|event| event.starts_with(char::is_uppercase)) => {
                element.handlers.push((self.facts.intern(name), arguments[arguments.len() - 1]));
            }
            _ => {
                let name = self.facts.intern(name);
                arguments.iter().for_each(|&argument| self.callbacks_in(argument, Some(name), &mut element.handlers));
            }
        }
    }

    fn gesture(&mut self, element: &mut Element, expr: &Expr) {
        let Some(chain) = Chain::of(expr) else {
            self.term(expr);
            return;
        };
        chain.head.args.iter().for_each(|inner| self.gesture(element, &inner.expr));
        for argument in chain.attributes.iter().flat_map(|(_, call)| &call.args) {
            element.handlers.push((self.facts.intern(chain.name), self.term(&argument.expr)));
        }
    }
}

/// Finds the names that hint at what an element is for.
struct Words<'a> {
    facts: &'a mut Facts,
    found: Vec<Name>,
    in_handler: bool,
}

impl Words<'_> {
    const MOST: usize = 12;

    fn of(chain: &Chain<'_>, facts: &mut Facts) -> Vec<Name> {
        let mut words = Words { facts, found: Vec::new(), in_handler: false };
        for (name, call) in chain.calls() {
            words.in_handler = name.starts_with("on") || name.ends_with("esture");
            call.args.visit_with(&mut words);
        }
        words.found
    }

    fn note(&mut self, word: &str) {
        let word = self.facts.intern(word);
        if self.found.len() < Self::MOST && !self.found.contains(&word) {
            self.found.push(word);
        }
    }
}

impl Visit for Words<'_> {
    fn visit_call_expr(&mut self, call: &CallExpr) {
        let path = || call.args.first().and_then(|first| first.expr.as_lit()?.as_str()).map(string).unwrap_or_default();
        match callee(call).and_then(last_name) {
            // Colours and sizes say nothing of purpose.
            Some("$r") => {
                let path = path();
                let name = [".media.", ".symbol.", ".string."].iter().find_map(|kind| path.split_once(kind));
                name.into_iter().for_each(|(_, name)| self.note(name));
            }
            Some("$rawfile") => path().rsplit(['/', '.']).nth(1).into_iter().for_each(|stem| self.note(stem)),
            Some(name) if self.in_handler => self.note(name),
            _ => {}
        }
        call.visit_children_with(self);
    }
}

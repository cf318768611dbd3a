//! A usage from scripts that each carry it out in one way.

use hapscope_datahub::{Outline, Screen};

use super::{Document, Key, Move, Pick, Usage, VERSION};
use crate::generate::meanings::plain;
use crate::generate::widget::{Role, page_words, widgets};
use crate::plan::{PlannedStep, Work};
use crate::{Command, Plan, ScriptError};

const END: &str = "done";

impl Usage {
    /// Screens with the same page and title, and widgets with the same name, are taken to be the same in all scripts.
    pub fn derive(name: &str, plans: &[Plan]) -> Result<Self, ScriptError> {
        let mut document =
            Document { version: VERSION, title: vec![name.to_owned()], ends: vec![END.into()], ..Document::default() };
        for plan in plans {
            let mut moves: Vec<Move> = plan.steps.iter().filter_map(|step| document.move_of(step)).collect();
            let unrecorded = "it has no recorded steps; record it, or replay it with --update";
            moves.last_mut().ok_or_else(|| plan.sources[0].refuse(None, unrecorded.into()))?.to = Some(END.into());
            let onward: Vec<String> = moves.iter().skip(1).map(|next| next.from.clone()).collect();
            let mut typed = None;
            for (index, mut it) in moves.into_iter().enumerate() {
                it.to = it.to.or(onward.get(index).filter(|&to| *to != it.from).cloned());
                // A form is not sent before it has been filled.
                it.after = if it.fill.is_some() { None } else { typed.take() };
                typed = it.fill.clone();
                if !document.moves.contains(&it) {
                    document.moves.push(it);
                }
            }
        }
        document.into_usage(name)
    }
}

fn identifier(words: &str) -> String {
    plain(words).replace(' ', "_")
}

impl Document {
    fn move_of(&mut self, step: &PlannedStep) -> Option<Move> {
        let (Work::Do(command), Some(memory)) = (&step.work, &step.memory) else { return None };
        let screen = &memory.before;
        let all = widgets(screen, &Outline::of(screen), None);
        let touched =
            all.iter().rfind(|widget| memory.target.is_some_and(|it| screen.subtree(widget.component).contains(&it)));
        let mut name = || {
            let says: Vec<String> = touched?.names.iter().take(3).map(|(name, _)| name.clone()).collect();
            let name = identifier(says.first()?);
            self.widgets.entry(name.clone()).or_insert(says);
            Some(name)
        };
        let it = match command {
            Command::TapOn(_) if touched?.is_row && touched?.rank.1 > 1 => {
                Move { pick: Some(Pick::Item), ..Move::default() }
            }
            Command::TapOn(_) if touched?.role == Role::Slider => Move { pick: Some(Pick::Slider), ..Move::default() },
            Command::TapOn(_) => Move { tap: Some(name()?), ..Move::default() },
            Command::InputText(input) => Move { fill: Some(name()?), text: input.text.clone(), ..Move::default() },
            Command::PressKey(_) => Move { press: Some(Key::Enter), ..Move::default() },
            Command::Back => Move { press: Some(Key::Back), ..Move::default() },
            _ => return None,
        };
        Some(Move { from: self.screen_of(screen), ..it })
    }

    fn screen_of(&mut self, screen: &Screen) -> String {
        let page = page_words(screen);
        let words: Vec<String> =
            [page, plain(screen.title().unwrap_or_default())].into_iter().filter(|it| !it.is_empty()).collect();
        let name = identifier(&words.join(" "));
        self.screens.entry(name.clone()).or_insert(words);
        name
    }
}

//! Personal data that is used before the user has agreed to the privacy statement.

use std::collections::BTreeSet;
use std::sync::Arc;

use hapscope_datahub::ui::Role;
use hapscope_datahub::ui::words::{REFUSE, mentions};
use hapscope_datahub::{Advice, Event, Finding, Hub, Rect, Screen, SignKind, SourcePosition};

use crate::{Check, from_signs};

const AGREE: &[&str] = &["agree", "accept", "i consent", "同意", "接受"];
const PRIVACY: &[&str] = &["privacy", "personal data", "personal information", "隐私", "隱私", "个人信息", "個人資料"];
/// A longer label is a sentence beside a check box.
const LONGEST_LABEL_BYTES: usize = 24;

/// Reports personal data that is read or sent as a request for consent comes up, while it shows, or on its refusal.
#[derive(Debug, Clone, Default)]
pub struct BeforeConsent {
    /// What has been read or sent since the user last did something in the app.
    uses: Vec<Finding>,
    /// The pages on which the user has agreed since the data was cleared.
    agreed: BTreeSet<String>,
    before: Arc<Screen>,
    /// Whether that screen had the system's request for a permission.
    was_prompting: bool,
}

impl Check for BeforeConsent {
    fn name(&self) -> &str {
        "before-consent"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let (Some(step), screen) = (hub.last_step(), hub.screen()) else { return Vec::new() };
        let before = std::mem::replace(&mut self.before, screen.clone());
        let was_prompting = std::mem::replace(&mut self.was_prompting, hub.ui().prompt().is_some());
        let label = step.target.as_ref().map_or("", |target| &target.label);
        if matches!(step.event, Event::Restart { clean: true } | Event::ClearData) {
            self.agreed.clear();
        }
        let is_passive = was_prompting || matches!(step.event, Event::Wait { .. } | Event::Network(_));
        if !is_passive {
            self.uses.clear();
        }
        if is_agreeing(label) {
            self.agreed.extend([before.page_name(), screen.page_name()]);
        }
        let read =
            |(data, at): (&str, Option<&SourcePosition>)| Finding::new(format!("The app read {data}")).at(at.cloned());
        self.uses.extend(step.personal_data().map(read));
        self.uses.extend(from_signs(hub, SignKind::Sent, |sign| format!("The app sent {}", sign.text)));
        if self.uses.is_empty() {
            return Vec::new();
        }
        let asks = |screen: &Screen| agree_button(screen).filter(|_| !self.agreed.contains(&screen.page_name()));
        let (button, is_refused) = (asks(screen), mentions(label, REFUSE) && asks(&before).is_some());
        if button.is_none() && !is_refused {
            return Vec::new();
        }
        let when = if is_refused { "though the user refused" } else { "before the user agreed to" };
        let finding = |used: Finding| {
            let finding = Finding::new(format!("{} {when} its privacy statement", used.message)).at(used.location);
            button.into_iter().fold(finding, |finding, area| finding.marking(area, screen.bounds))
        };
        self.uses.drain(..).map(finding).collect()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "Privacy law forbids it, and app stores turn an app down for it.",
                "这违反个人信息保护的规定，应用市场会因此拒绝上架。",
            ],
            [
                "Make this call from the handler of the Agree button, and at later starts only if the consent is stored.",
                "在“同意”按钮的回调中再调用；之后启动时，仅在已保存同意记录时调用。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}

fn is_agreeing(label: &str) -> bool {
    label.len() <= LONGEST_LABEL_BYTES && mentions(label, AGREE) && !mentions(label, REFUSE) && !label.contains("已")
}

/// The button that agrees to a privacy statement, if the screen asks for that and is no form.
fn agree_button(screen: &Screen) -> Option<Rect> {
    let shown = || screen.components.iter().enumerate().filter(|(_, node)| !node.bounds.is_empty());
    let is_button = |index: usize| screen.is_control(index) && screen.components[index].role() != Role::Switch;
    let (_, button) = shown().find(|&(index, _)| is_button(index) && is_agreeing(screen.label(index)))?;
    let is_about_privacy = |text: String| PRIVACY.iter().any(|word| text.contains(word));
    let is_form = shown().any(|(_, node)| node.is_editable() && node.is_reachable());
    (!is_form && shown().any(|(_, node)| is_about_privacy(node.text.to_lowercase()))).then_some(button.bounds)
}

//! Writing a replay back: what it learned, and with `--update` its repairs and its screens.

use std::path::PathBuf;
use std::sync::Arc;

use hapscope_datahub::Outline;

use super::{Done, Replay};
use crate::plan::Source;
use crate::recording::{Memory, Recording};
use crate::script::{read_text, to_yaml};
use crate::{Command, Script, ScriptError, Transcript};

impl Replay {
    /// Stores which look-alikes proved right, so that the next replay takes them at once.
    pub fn keep_learned(&self) -> Result<(), ScriptError> {
        let learned: Vec<(usize, String, usize)> = self.trials.learned().filter(|_| self.is_finished).collect();
        for (index, Source { path, recording, .. }) in self.plan.sources.iter().enumerate() {
            let mut updated = recording.clone();
            for (_, key, choice) in learned.iter().filter(|(step, ..)| self.plan.steps[*step].source == index) {
                match choice {
                    0 => updated.learned.remove(key),
                    _ => updated.learned.insert(key.clone(), *choice),
                };
            }
            path.as_ref()
                .filter(|_| updated.learned != recording.learned)
                .map_or(Ok(()), |path| updated.write(path))?;
        }
        Ok(())
    }

    /// Makes a script that passed say what was done, and records its screens anew. Gives the scripts that it changed.
    pub fn write_back(&self) -> Result<Vec<PathBuf>, ScriptError> {
        if !self.is_finished {
            return Ok(Vec::new());
        }
        self.taken_pictures.iter().try_for_each(|(path, bytes)| hapscope_files::replace(path, bytes))?;
        let mut changed = Vec::new();
        for (index, source) in self.plan.sources.iter().enumerate() {
            // A Maestro flow has no steps of ours, and is left as it is.
            let Some(path) = source.path.as_ref().filter(|_| !source.script.steps.is_empty()) else { continue };
            let mut recording = Recording { locale: self.options.locale.clone(), ..Recording::default() };
            let mut edits = Vec::new();
            let old_memories = source.recording.align(&source.script.steps);
            for (position, written) in source.script.steps.iter().enumerate() {
                let is_it = |done: &&Done| {
                    let step = &self.plan.steps[done.step];
                    (step.source, step.position, step.stands_alone) == (index, position, true)
                };
                let Some(done) = self.done.iter().find(is_it) else {
                    recording.memories.extend(old_memories[position].clone());
                    continue;
                };
                let (prelude, command) = self.rewritten(done, written, &source.script)?;
                recording.memories.push(Arc::new(Memory { command: command.clone(), ..done.memory.kept() }));
                let replacement = (command != *written).then_some(command);
                edits.extend((!prelude.is_empty() || replacement.is_some()).then_some((
                    position,
                    prelude,
                    replacement,
                )));
            }
            if !edits.is_empty() {
                let text =
                    edited(&read_text(path)?, &source.script, &edits).map_err(|cause| ScriptError::of(path, cause))?;
                hapscope_files::replace(path, text)?;
                changed.push(path.clone());
            }
            recording.write(path)?;
        }
        Ok(changed)
    }

    /// The steps to put before a step, and the step itself, as the file should have them.
    fn rewritten(
        &self,
        done: &Done,
        written: &Command,
        script: &Script,
    ) -> Result<(Vec<Command>, Command), ScriptError> {
        if self.plan.steps[done.step].target_varies {
            return Ok((Vec::new(), written.clone()));
        }
        let prelude = done.prelude.iter().map(|step| step.escaped(&script.secrets)).collect::<Result<_, _>>()?;
        let target = done.memory.command.escaped(&script.secrets)?.target().cloned();
        Ok((prelude, target.map_or_else(|| written.clone(), |target| written.aimed_at(target))))
    }

    /// The states that its steps led to, as [`Outline::state`] gives them.
    pub fn states(&self) -> impl Iterator<Item = u64> + '_ {
        self.done.iter().map(|done| Outline::of(&done.memory.after).state())
    }

    /// The steps that were carried out, as a script of their own.
    pub fn transcript(&self) -> Transcript {
        let mut transcript =
            Transcript::new(self.plan.script().app_id.as_deref().unwrap_or_default(), self.options.locale.clone());
        transcript.set_server(self.plan.script().has_server);
        transcript.script.secrets = self.plan.script().secrets.clone();
        self.done.iter().chain(&self.pending).for_each(|done| transcript.push(&done.memory));
        transcript
    }
}

/// A step's position, the steps to put before it, and what to put in its place.
type Edit = (usize, Vec<Command>, Option<Command>);

/// A script's text with some steps changed. All other lines, and all comments, stay as they are.
fn edited(text: &str, script: &Script, edits: &[Edit]) -> Result<String, ScriptError> {
    let unsuitable = || ScriptError::Invalid("it can only be updated if each step starts its own line with `-`".into());
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let mut expected = script.steps.clone();
    for (position, prelude, replacement) in edits.iter().rev() {
        let start = script.line_of(*position).and_then(|line| (line as usize).checked_sub(1)).ok_or_else(unsuitable)?;
        let indent = lines.get(start).and_then(|line| line.find('-')).ok_or_else(unsuitable)?;
        let is_inside = |line: &&String| line.find(|c: char| !c.is_whitespace()).is_some_and(|at| at > indent);
        let length = replacement.as_ref().map_or(0, |_| 1 + lines[start + 1..].iter().take_while(is_inside).count());
        let steps: Vec<Command> = prelude.iter().chain(replacement).cloned().collect();
        let comments = lines[start..start + length].iter().filter_map(|line| comment_of(line)).map(str::to_owned);
        let new_lines: Vec<String> = comments.chain(to_yaml(&steps)?.lines().map(str::to_owned)).collect();
        lines.splice(start..start + length, new_lines.into_iter().map(|line| " ".repeat(indent) + &line));
        expected.splice(*position..*position + usize::from(replacement.is_some()), steps);
    }
    let text = lines.join(newline) + newline;
    Script::parse(&text).ok().filter(|script| script.steps == expected).map(|_| text).ok_or_else(unsuitable)
}

fn comment_of(line: &str) -> Option<&str> {
    let is_outside_quotes =
        |at: usize| ['"', '\''].iter().all(|&quote| line[..at].matches(quote).count().is_multiple_of(2));
    let at = line.match_indices(" #").map(|(at, _)| at).find(|&at| is_outside_quotes(at))?;
    Some(&line[at + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Selector;

    #[test]
    fn an_edit_keeps_comments_line_ends_and_other_steps_as_written() {
        let text = "# Mine\r\nversion: 1\r\nsteps:\r\n- tapOn: {text: A}\r\n- tapOn: # why\r\n    text: 'B #1'\r\n\r\n# end\r\n- back\r\n";
        let edits = [(1, vec![], Some(Command::TapOn(Selector::saying("C")))), (2, vec![Command::HideKeyboard], None)];
        assert_eq!(
            edited(text, &Script::parse(text).unwrap(), &edits).unwrap(),
            "# Mine\r\nversion: 1\r\nsteps:\r\n- tapOn: {text: A}\r\n# why\r\n- tapOn: C\r\n\r\n# end\r\n- hideKeyboard\r\n- back\r\n"
        );
    }

    #[test]
    fn steps_that_share_a_line_are_refused() {
        let text = "version: 1\nsteps: [back, {tapOn: a-b}]\n";
        assert!(edited(text, &Script::parse(text).unwrap(), &[(1, vec![Command::Back], None)]).is_err());
    }
}

//! Tells a branch in which all goes well from one that gives up, and so the code of success from the others.

use super::program::{Constant, Expr};
use crate::words;

/// The vote of a branch that plainly succeeds, against 1 for one that merely goes on.
pub const PLAIN: i8 = 3;

/// Above zero for a branch that succeeds, and below zero for one that fails.
pub fn of(branch: &Expr) -> i8 {
    let mut marks = Marks::default();
    marks.add(branch);
    match marks.success.cmp(&marks.failure) {
        std::cmp::Ordering::Greater => PLAIN,
        std::cmp::Ordering::Less => -PLAIN,
        _ if marks.does_work => 1,
        _ => -i8::from(marks.gives_up),
    }
}

/// What the name of a constant, such as `Code.SUCCESS`, says of it.
pub fn of_name(name: &str) -> i8 {
    if name.chars().any(char::is_lowercase) && !name.starts_with(char::is_uppercase) {
        return 0;
    }
    PLAIN * words::mood(name)
}

#[derive(Default)]
struct Marks {
    success: u32,
    failure: u32,
    does_work: bool,
    gives_up: bool,
}

impl Marks {
    fn count(&mut self, mood: i8, weight: u32) {
        self.success += weight * u32::from(mood > 0);
        self.failure += weight * u32::from(mood < 0);
    }

    /// A branch inside it has both outcomes, and says nothing.
    fn add(&mut self, expr: &Expr) {
        match expr {
            Expr::Throw(_) => self.count(-1, 4),
            Expr::Constant(Constant::Text(text)) => self.count(words::mood(text), 1),
            Expr::Call(call) => {
                let name = call.callee.last_name();
                self.count(words::mood(name), 2);
                let is_notice = words::has(name, "toast log info warn debug alert dialog");
                self.gives_up |= is_notice;
                self.does_work |= !is_notice;
                call.args.iter().for_each(|arg| self.add(arg));
            }
            Expr::Member(owner, _) => {
                match expr.last_name() {
                    "data" | "list" | "items" | "records" => self.count(1, 1),
                    name => self.count(-i8::from(words::has(name, "msg message error err errmsg")), 1),
                }
                self.add(owner);
            }
            Expr::Object(fields) => {
                for (key, value) in fields {
                    if let (Expr::Constant(Constant::Text(key)), Expr::Constant(Constant::Boolean(truth))) =
                        (key, value)
                    {
                        self.count(words::mood(key) * if *truth { 1 } else { -1 }, 2);
                    }
                    self.add(value);
                }
            }
            Expr::Return(value) => {
                let is_empty = matches!(&**value, Expr::Unknown | Expr::Constant(Constant::Boolean(false)))
                    || matches!(&**value, Expr::Array(items) if items.is_empty());
                self.gives_up |= is_empty;
                self.does_work |= !is_empty;
                self.add(value);
            }
            Expr::Assign(_, value) | Expr::Declare(_, _, value) => {
                self.does_work |= !matches!(**value, Expr::Constant(_));
                self.add(value);
            }
            Expr::If(_) => self.does_work = true,
            Expr::Cast(inner, _) | Expr::Spread(inner) | Expr::Element(inner) => self.add(inner),
            Expr::Or(left, right) => [left, right].into_iter().for_each(|side| self.add(side)),
            Expr::Block(parts) | Expr::Join(parts) | Expr::Array(parts) => parts.iter().for_each(|it| self.add(it)),
            _ => {}
        }
    }
}

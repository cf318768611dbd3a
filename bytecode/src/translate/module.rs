//! Describes a record to the support's `link`.

use crate::file::{Abc, Record, RecordKind};
use crate::{Layout, Result};

fn list<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(item).collect::<Vec<_>>().join(","))
}

impl Abc {
    /// The JSON of a `Description` in `support/support.js`.
    pub fn describe(&self, record: &Record, layout: &Layout) -> Result<String> {
        let links = self.links(record)?;
        let changes = |variable: usize| layout.changing_exports.binary_search(&variable).is_ok();
        Ok(format!(
            r#"{{"main":{},"isShared":{},"isCommonJs":{},"json":{},"requests":{},"variables":{},"exports":{},"reexports":{},"stars":{:?}}}"#,
            record.main.map_or("null".to_owned(), |main| main.0.to_string()),
            record.is_shared,
            record.kind == RecordKind::CommonJs,
            self.json(record)?.map_or("null".to_owned(), |text| text.quoted()),
            list(&links.requests, |request| format!("[{:?},{}]", request.specifier, request.is_lazy)),
            links.variables.len(),
            list(&links.exports, |export| format!(
                "[{:?},{},{}]",
                export.exported,
                export.variable,
                changes(export.variable)
            )),
            list(&links.reexports, |import| format!("[{:?},{:?},{}]", import.local, import.imported, import.request)),
            links.stars,
        ))
    }
}

//! Says each mistake in a set-up once, although the call that meets it may come on every frame.

use crate::refusal::Result;
use forgive::printable;
use godot::global::Error as Code;
use godot::prelude::*;
use std::collections::HashSet;

/// A game that makes up names cannot fill the memory or the log.
const MAX_SAID: usize = 256;

#[derive(Default)]
pub struct Complaints {
    /// The node that they are about, if there is one.
    node: Option<InstanceId>,
    said: HashSet<String>,
}

impl Complaints {
    pub fn about(node: Gd<Node>) -> Self {
        Self {
            node: Some(node.instance_id()),
            ..Self::default()
        }
    }

    pub fn error(&mut self, text: &str) {
        if let Some(line) = self.line(text) {
            godot_error!("{line}");
        }
    }

    pub fn warn(&mut self, text: &str) {
        if let Some(line) = self.line(text) {
            godot_warn!("{line}");
        }
    }

    /// The value, or an empty one after a refusal.
    #[inline]
    pub fn answer<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|refusal| {
            self.error(&refusal.cause);
            T::default()
        })
    }

    pub fn code(&mut self, result: Result) -> Code {
        let code = result.as_ref().map_or_else(|no| no.code, |()| Code::OK);
        self.answer(result);
        code
    }

    #[cold]
    fn line(&mut self, text: &str) -> Option<String> {
        if self.said.len() == MAX_SAID || !self.said.insert(text.to_owned()) {
            return None;
        }
        let node = self
            .node
            .and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        let line = match node {
            Some(node) if node.is_inside_tree() => format!("{}: {text}", node.get_path()),
            Some(node) => format!("{}: {text}", node.get_name()),
            None => text.to_owned(),
        };
        Some(format!("forgive: {}", printable(&line)))
    }
}

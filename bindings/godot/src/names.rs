//! Numbers the names of actions, tags and queues, which the core knows only by number.

use crate::name_list::NameList;
use crate::refusal::{Refusal, Result};
use godot::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct Names {
    /// What they name, for messages.
    kind: &'static str,
    limit: usize,
    list: Vec<StringName>,
    numbers: HashMap<StringName, u8>,
    /// Once a script has declared its names, any other is a mistake.
    pub declared: bool,
}

impl Names {
    pub fn new(kind: &'static str, limit: usize) -> Self {
        Self {
            kind,
            limit,
            list: Vec::new(),
            numbers: HashMap::new(),
            declared: false,
        }
    }

    pub fn actions() -> Self {
        Self::new("action", forgive::Action::COUNT)
    }

    pub fn no_actions() -> Self {
        Self {
            declared: true,
            ..Self::actions()
        }
    }

    /// The setter of an `actions` property. `accept` hears how many there are, and may refuse them.
    pub fn declare(self: &mut Arc<Self>, list: &NameList, accept: impl FnOnce(usize) -> Result) {
        let declared = Self::declared_actions(list);
        match declared.and_then(|names| accept(names.list.len()).map(|()| names)) {
            Ok(names) => *self = Arc::new(names),
            Err(refusal) => _ = refusal.about("actions").report(),
        }
    }

    pub fn to_property(&self) -> NameList {
        NameList::new(self.list().into())
    }

    /// Exactly these actions, numbered in order.
    fn declared_actions(list: &NameList) -> Result<Self> {
        let mut names = Self::no_actions();
        for name in list.names()? {
            if names.number(&name).is_some() {
                return Err(Refusal::argument(format!("\"{name}\" is listed twice")));
            }
            names.add(&name)?;
        }
        Ok(names)
    }

    pub fn list(&self) -> &[StringName] {
        &self.list
    }

    /// Packets and recordings may hold a number that has no name here; it then names itself.
    pub fn name(&self, number: u8) -> StringName {
        let known = self.list.get(usize::from(number)).cloned();
        known.unwrap_or_else(|| StringName::from(&number.to_string()))
    }

    pub fn number(&self, name: &StringName) -> Option<u8> {
        self.numbers.get(name).copied()
    }

    /// `None` for a name that may still be added.
    pub fn find(&self, name: &StringName) -> Result<Option<u8>> {
        match self.number(name) {
            None if self.declared => Err(self.unknown(name)),
            number => Ok(number),
        }
    }

    pub fn known(&self, name: &StringName) -> Result<u8> {
        self.number(name).ok_or_else(|| self.unknown(name))
    }

    pub fn unknown(&self, name: &StringName) -> Refusal {
        let known: Vec<_> = self.list.iter().map(StringName::to_string).collect();
        let kind = self.kind;
        Refusal::argument(format!("\"{name}\" is not among the {kind}s {known:?}"))
    }

    /// The number of `name`, or the one that [`Self::add`] would give it.
    pub fn next(&self, name: &StringName) -> Result<u8> {
        let (kind, limit) = (self.kind, self.limit);
        let cause = match self.number(name) {
            Some(number) => return Ok(number),
            None if name.is_empty() => format!("the {kind}'s name is empty"),
            None if self.list.len() < limit => return Ok(self.list.len() as u8),
            None => format!("\"{name}\" is past the limit of {limit} {kind}s"),
        };
        Err(Refusal::argument(cause))
    }

    /// Takes a number that the core has given.
    pub fn set(&mut self, number: u8, name: &str) {
        while self.list.len() <= number.into() {
            self.list.push(self.name(self.list.len() as u8));
        }
        self.list[usize::from(number)] = name.into();
        self.numbers.insert(name.into(), number);
    }

    pub fn add(&mut self, name: &StringName) -> Result<u8> {
        let number = self.next(name)?;
        if usize::from(number) == self.list.len() {
            self.list.push(name.clone());
            self.numbers.insert(name.clone(), number);
        }
        Ok(number)
    }
}

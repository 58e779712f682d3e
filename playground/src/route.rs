//! The address's fragment: `#lang=tr&lesson=bike-repair`.

use std::fmt;

/// The `lesson` that is the free prompt.
pub const SANDBOX: &str = "sandbox";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub language: String,
    pub lesson: String,
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#lang={}&lesson={}", self.language, self.lesson)
    }
}

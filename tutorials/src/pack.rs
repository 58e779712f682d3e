//! One language's strings and lessons. Its bytes are made and read by the same build.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use strings::Strings;

use crate::{Lesson, Passage};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pack {
    /// The language's code: `tr`.
    pub code: String,
    /// Every language's code and own name, for the chooser.
    pub languages: Vec<(String, String)>,
    pub strings: Strings,
    pub lessons: Vec<Lesson>,
    /// In the order of the engine's commands. It is a file of its own, and empty until that has come.
    #[serde(skip)]
    pub reference: Vec<Summary>,
    /// The teacher's guide, which comes with the reference.
    #[serde(skip)]
    pub guide: Vec<Passage>,
}

/// What the reference says of one command.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// As the engine's table has it: `config|get`.
    pub name: String,
    pub does: String,
    pub reply: String,
    /// Its lines.
    pub example: String,
    /// The ids of the lessons whose steps use it.
    pub lessons: Vec<String>,
}

impl Pack {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// Only the tours come with the pack. Says whether the bytes could be read.
    pub fn add_lesson(&mut self, id: &str, bytes: &[u8]) -> bool {
        let lesson = self.lessons.iter_mut().find(|lesson| lesson.id == id);
        lesson.zip(postcard::from_bytes(bytes).ok()).map(|(lesson, body)| lesson.body = body).is_some()
    }

    pub fn add_reference(&mut self, bytes: &[u8]) {
        (self.reference, self.guide) = postcard::from_bytes(bytes).unwrap_or_default();
    }

    pub fn summary(&self, name: &str) -> Option<&Summary> {
        self.reference.iter().find(|summary| summary.name == name)
    }
}

impl Deref for Pack {
    type Target = Strings;

    fn deref(&self) -> &Strings {
        &self.strings
    }
}

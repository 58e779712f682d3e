//! The interface's strings in one language. The diagram needs them, and must know no lesson.

mod text;

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use strum::VariantNames;
pub use text::Text;

/// In the order of [`Text`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Strings(pub Vec<String>);

impl Strings {
    pub fn text(&self, text: Text) -> &str {
        &self.0[text as usize]
    }

    /// By its name in `index.html`.
    pub fn text_named(&self, name: &str) -> Option<&str> {
        Some(&self.0[Text::VARIANTS.iter().position(|known| *known == name)?])
    }

    /// Puts `value` in the text's one `{placeholder}`.
    pub fn fill(&self, text: Text, value: &dyn Display) -> String {
        let text = self.text(text);
        match text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?.1))) {
            Some((before, after)) => format!("{before}{value}{after}"),
            None => text.into(),
        }
    }

    pub fn count(&self, one: Text, many: Text, count: usize) -> String {
        self.fill(if count == 1 { one } else { many }, &count)
    }
}

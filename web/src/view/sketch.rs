//! SVG that is described first and drawn second, so that it can take over the elements of an older drawing.
//! The browser then styles and lays out only what differs.

use diagram::Motion;
use engine::Millis;
use wasm_bindgen::UnwrapThrowExt;

use super::countdown::Countdowns;
use crate::animation::Animation;
use crate::dom::{self, Tag, number};

pub type Play = fn(&Tag, &Motion) -> Animation;

/// An element holds either text or children, as its name decides.
#[derive(Default)]
pub struct Sketch {
    name: &'static str,
    attributes: Vec<(&'static str, Value)>,
    text: String,
    children: Vec<Sketch>,
    motion: Option<(Play, Motion)>,
    counts_to: Option<Millis>,
    is_single_use: bool,
    /// Once it is drawn.
    tag: Option<Tag>,
}

/// What goes on changing once it is drawn.
#[derive(Default)]
pub struct Running {
    pub motions: Vec<Animation>,
    pub countdowns: Countdowns,
}

/// Most numbers stay as they were, and are never printed.
#[derive(PartialEq)]
enum Value {
    Text(String),
    Number(f32),
}

pub fn svg(name: &'static str, class: &str) -> Sketch {
    let sketch = Sketch { name, ..Sketch::default() };
    if class.is_empty() { sketch } else { sketch.attr("class", class) }
}

impl Sketch {
    pub fn attr(mut self, name: &'static str, value: &str) -> Self {
        self.attributes.push((name, Value::Text(value.into())));
        self
    }

    pub fn numbers(mut self, numbers: &[(&'static str, f32)]) -> Self {
        self.attributes.extend(numbers.iter().map(|&(name, value)| (name, Value::Number(value))));
        self
    }

    pub fn text(mut self, text: &str) -> Self {
        self.text = text.into();
        self
    }

    pub fn child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    pub fn children(self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    pub fn moving(self, play: Play, motion: Option<Motion>) -> Self {
        Self { motion: motion.map(|motion| (play, motion)), ..self }
    }

    pub fn countdown(self, until: Millis) -> Self {
        Self { counts_to: Some(until), ..self.attr("data-until", &until.to_string()).single_use() }
    }

    /// For an element that something else will change, so that its sketch no longer says how it stands.
    pub fn single_use(self) -> Self {
        Self { is_single_use: true, ..self }
    }

    pub fn draw(mut self) -> Tag {
        self.draw_over(None, &mut Running::default())
    }

    /// It takes the old one's place in the page.
    pub fn draw_over(&mut self, old: Option<Self>, running: &mut Running) -> Tag {
        let mut old = old.unwrap_or_default();
        let tag = match old.tag.take() {
            Some(tag) if old.name == self.name && !old.is_single_use => tag,
            unfit => {
                let tag = dom::svg(self.name, "");
                unfit.inspect(|unfit| unfit.0.replace_with_with_node_1(&tag.0).unwrap_throw());
                old = Self::default();
                tag
            }
        };
        for (name, _) in &old.attributes {
            if self.attributes.iter().all(|(kept, _)| kept != name) {
                tag.0.remove_attribute(name).unwrap_throw();
            }
        }
        let mut tag = self.attributes.iter().filter(|new| !old.attributes.contains(new)).fold(
            tag,
            |tag, (name, value)| match value {
                Value::Text(text) => tag.attr(name, text),
                Value::Number(value) => tag.attr(name, &number(*value)),
            },
        );
        if self.text != old.text {
            tag = tag.text(&self.text);
        }
        let mut old_children = old.children.into_iter();
        for child in &mut self.children {
            let old = old_children.next();
            let is_extra = old.is_none();
            let drawn = child.draw_over(old, running);
            if is_extra {
                tag = tag.child(drawn);
            }
        }
        old_children.filter_map(|gone| gone.tag).for_each(|gone| gone.0.remove());
        running.countdowns.0.extend(self.counts_to.map(|until| (tag.clone(), until)));
        running.motions.extend(self.motion.map(|(play, motion)| play(&tag, &motion)));
        self.tag.insert(tag).clone()
    }
}

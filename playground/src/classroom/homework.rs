//! Exercises from any lessons, as one lesson that shows no solutions.

use tutorials::own::Writer;
use tutorials::{Lesson, Step};

/// Each pick is a lesson, and the name of one of its exercises.
pub fn write(title: &str, picks: &[(&Lesson, &str)]) -> String {
    let (any, mut writer) =
        (|has: fn(&Lesson) -> bool| picks.iter().any(|(lesson, _)| has(lesson)), Writer::after(1));
    writer.start(title, any(|it| it.body.is_paused), any(|it| it.body.needs_newer_redis), true);
    for (number, (lesson, name)) in (1..).zip(picks) {
        let steps = &lesson.body.steps;
        if let Some([starter, step]) = steps.windows(2).find(|pair| pair[1].ask.name() == Some(name)) {
            writer.exercise(&number.to_string(), starter, step, &settings(&steps[0]));
        }
    }
    writer.text
}

/// In its own lesson, an exercise has the node size that the lesson began with.
fn settings(first: &Step) -> Vec<String> {
    let is_setting = |line: &&String| repl::command_of(line).is_some_and(|it| it.name == "config|set");
    first.setup.iter().filter(is_setting).filter(|_| first.start.is_none()).cloned().collect()
}

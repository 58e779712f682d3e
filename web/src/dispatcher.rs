//! Owns the app. Every action goes through [`dispatch`], which then draws, stores and sets the timer.

use std::cell::RefCell;
use std::collections::VecDeque;

use engine::Millis;
use js_sys::Function;
use playground::stage::Viewport;
use playground::{Action, App, Route};
use tutorials::{Pack, Text};
use wasm_bindgen::prelude::*;

use crate::dom::window;
use crate::storage;
use crate::view::View;

/// Long work yields after this many milliseconds, so that the page can paint and take a Cancel.
const SLICE: f64 = 24.0;
/// `setTimeout` fires at once on a delay past 2^31 ms. Waking early is harmless.
const LONGEST_SLEEP: i32 = 60_000;

struct Page {
    app: App,
    view: View,
    wake: Function,
    timer: Option<i32>,
    has_failed_to_save: bool,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    /// Drawing can fire events at once, as `focus()` does. Their actions wait here.
    static QUEUE: RefCell<VecDeque<Action>> = const { RefCell::new(VecDeque::new()) };
}

pub fn has_started() -> bool {
    PAGE.with_borrow(Option::is_some)
}

pub fn route() -> Option<Route> {
    PAGE.with_borrow(|page| page.as_ref().map(|page| page.app.route()))
}

/// Nothing is drawn until the first action.
pub fn start(pack: Pack, viewport: Viewport) {
    let app = App::new(pack, viewport, &storage::read_sandbox(), now());
    let wake = Closure::<dyn Fn()>::new(|| dispatch(Action::Wake)).into_js_value().unchecked_into();
    PAGE.set(Some(Page { app, view: View::default(), wake, timer: None, has_failed_to_save: false }));
}

pub fn dispatch(action: Action) {
    QUEUE.with_borrow_mut(|queue| queue.push_back(action));
    PAGE.with(|page| {
        let Ok(mut page) = page.try_borrow_mut() else { return };
        while let Some(page) = page.as_mut()
            && let Some(action) = QUEUE.with_borrow_mut(VecDeque::pop_front)
        {
            page.handle(action);
        }
    });
}

impl Page {
    fn handle(&mut self, action: Action) {
        let performance = window().performance().expect_throw("a clock");
        let end_of_slice = performance.now() + SLICE;
        self.app.handle(action, now(), &mut || performance.now() < end_of_slice);
        self.view.draw(&mut self.app);

        let has_failed = !self.app.store(&mut storage::write_sandbox);
        if !std::mem::replace(&mut self.has_failed_to_save, has_failed) && has_failed {
            dispatch(Action::Report(Text::NotSaved));
        }

        if let Some(timer) = self.timer.take() {
            window().clear_timeout_with_handle(timer);
        }
        if let Some(delay) = self.app.poll_wake() {
            let delay = i32::try_from(delay).map_or(LONGEST_SLEEP, |delay| delay.min(LONGEST_SLEEP));
            self.timer =
                window().set_timeout_with_callback_and_timeout_and_arguments_0(&self.wake, delay).ok();
        }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "Date.now() is a whole number below 2^53")]
fn now() -> Millis {
    js_sys::Date::now() as Millis
}

//! Follows the room that the page has, which a phone's keyboard takes half of.

use diagram::Viewport;
use playground::Action;
use wasm_bindgen::prelude::*;
use web_sys::{Event, ResizeObserver};

use crate::dispatcher::dispatch;
use crate::dom;

/// With its keyboard open, an upright phone is lower than the first, and one on its side than the second.
const COMPACT_HEIGHTS: (f64, f64) = (460.0, 260.0);
/// From this width, the styles can put the lesson beside the stage.
const SIDEWAYS_WIDTH: f64 = 560.0;

/// Gives the first measurement, and dispatches the later ones.
pub fn start() -> Viewport {
    // Safari's keyboard shrinks only the visual viewport, which no element's size follows.
    if let Some(visual) = dom::window().visual_viewport() {
        dom::listen(&visual, "resize", move |_: Event| on_resize());
    }
    // Redrawing inside the observer would resize what it observes, which browsers report as an error.
    let next_frame = Closure::<dyn Fn()>::new(on_resize).into_js_value();
    let callback = Closure::<dyn Fn()>::new(move || {
        drop(dom::window().request_animation_frame(next_frame.unchecked_ref()))
    });
    ResizeObserver::new(callback.into_js_value().unchecked_ref())
        .unwrap_throw()
        .observe(&dom::find("#stage").0);
    measure()
}

pub fn on_resize() {
    dispatch(Action::Resize(measure()));
}

fn measure() -> Viewport {
    let root = dom::root();
    let (width, height) = match dom::window().visual_viewport() {
        // Pinching to zoom also shrinks the visual viewport, and must change nothing.
        Some(visual) => (visual.width() * visual.scale(), visual.height() * visual.scale()),
        None => (root.0.client_width().into(), root.inner_height()),
    };
    let is_compact = height < if width < SIDEWAYS_WIDTH { COMPACT_HEIGHTS.0 } else { COMPACT_HEIGHTS.1 };
    root.flag("data-compact", is_compact)
        .set_style("--height", &format!("{}px", crate::view::number(height)));
    if is_compact {
        // Safari scrolls the page to reveal a field that the new height has already revealed.
        dom::window().scroll_to_with_x_and_y(0.0, 0.0);
    }
    let cards_width = u16::try_from(dom::find("#cards").0.client_width()).unwrap_or(u16::MAX);
    Viewport {
        width: cards_width.into(),
        is_compact,
        is_projected: dom::root().0.has_attribute("data-presenting"),
    }
}

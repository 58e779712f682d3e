//! Plays motions with the browser's own animations, at the learner's speed.

use std::cell::Cell;

use diagram::{FLIGHT, Motion, Pose};
use js_sys::{Array, Function, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::dom::{self, Tag, number};

const RESIZING: f32 = 420.0;
/// A level flight's height in pixels, and at even times its shares of the way and of that height.
const ARC: f32 = 64.0;
const ARC_SHAPE: [(f32, f32); 7] =
    [(0.0, 0.0), (0.03, 0.55), (0.2, 0.92), (0.5, 1.0), (0.8, 0.92), (0.97, 0.55), (1.0, 0.0)];

thread_local! {
    static SPEED: Cell<f32> = const { Cell::new(1.0) };
}

#[wasm_bindgen]
extern "C" {
    /// web-sys has `animate` only behind its unstable flag.
    type Animatable;
    #[wasm_bindgen(method)]
    fn animate(this: &Animatable, keyframes: &Array, timing: &Object) -> Animation;

    pub type Animation;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Animation);
    #[wasm_bindgen(method, setter)]
    fn set_onfinish(this: &Animation, listener: &Function);
}

pub fn set_speed(percent: u8) {
    SPEED.set(f32::from(percent) / 100.0);
}

pub fn is_welcome() -> bool {
    !dom::media_matches("(prefers-reduced-motion: reduce)")
}

/// For an element that is already in its final place.
pub fn arrive(element: &Tag, motion: &Motion) -> Animation {
    let easing = if motion.from.opacity < 1.0 { "cubic-bezier(0.2, 0.6, 0.3, 1)" } else { "ease-in-out" };
    play(
        element,
        &[keyframe(motion.from, easing), keyframe(motion.to, easing)],
        motion.delay,
        motion.duration,
    )
}

/// For a ghost, which is removed at the end.
pub fn leave(element: &Tag, motion: &Motion) -> Animation {
    let keyframes = [motion.from, motion.to].map(|pose| keyframe(pose, "cubic-bezier(0.5, 0, 0.7, 0.6)"));
    play_and_remove(element, &keyframes, motion.delay, motion.duration)
}

/// For a probe, which lights up and is then removed.
pub fn flash(element: &Tag, motion: &Motion) -> Animation {
    let at = |offset: f32, opacity| {
        with(keyframe(Pose { opacity, ..motion.from }, "linear"), "offset", offset.into())
    };
    play_and_remove(
        element,
        &[at(0.0, 0.0), at(0.15, 1.0), at(0.5, 1.0), at(1.0, 0.0)],
        motion.delay,
        motion.duration,
    )
}

/// Through these points, and then it is removed.
pub fn fly(element: &Tag, points: &[(f32, f32)]) {
    let at = |shift, easing| keyframe(Pose { shift, scale: (1.0, 1.0), opacity: 1.0 }, easing);
    let keyframes: Vec<Object> = match *points {
        // A level flight would pass through the list, so it goes over it.
        [from, to] if (from.1 - to.1).abs() < ARC / 2.0 => {
            let point = |share: f32, lift: f32| {
                (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1) - lift * ARC)
            };
            ARC_SHAPE.iter().map(|&(share, lift)| at(point(share, lift), "linear")).collect()
        }
        _ => points.iter().map(|&point| at(point, "ease-in-out")).collect(),
    };
    play_and_remove(element, &keyframes, 0.0, FLIGHT);
}

/// From one height in pixels to the one that it now has.
pub fn resize(element: &Tag, heights: [f32; 2], delay: f32) -> Animation {
    let still = || keyframe(Pose { shift: (0.0, 0.0), scale: (1.0, 1.0), opacity: 1.0 }, "ease-in-out");
    let keyframes = heights.map(|height| with(still(), "height", format!("{}px", number(height)).into()));
    play(element, &keyframes, delay, RESIZING)
}

fn play_and_remove(element: &Tag, keyframes: &[Object], delay: f32, duration: f32) -> Animation {
    let remove: Function = Reflect::get(&element.0, &"remove".into()).unwrap_throw().unchecked_into();
    let animation = play(element, keyframes, delay, duration);
    animation.set_onfinish(&remove.bind0(&element.0));
    animation
}

fn play(element: &Tag, keyframes: &[Object], delay: f32, duration: f32) -> Animation {
    let timing = with(Object::new(), "delay", (delay / SPEED.get()).into());
    let timing = with(with(timing, "duration", (duration / SPEED.get()).into()), "fill", "backwards".into());
    element.0.unchecked_ref::<Animatable>().animate(&keyframes.iter().collect(), &timing)
}

fn keyframe(Pose { shift, scale, opacity }: Pose, easing: &str) -> Object {
    let [x, y, scale_x, scale_y] = [shift.0, shift.1, scale.0, scale.1].map(number);
    let transform = format!("translate({x}px, {y}px) scale({scale_x}, {scale_y})");
    let frame = with(Object::new(), "transform", transform.into());
    with(with(frame, "opacity", opacity.into()), "easing", easing.into())
}

fn with(object: Object, name: &str, value: JsValue) -> Object {
    Reflect::set(&object, &name.into(), &value).unwrap_throw();
    object
}

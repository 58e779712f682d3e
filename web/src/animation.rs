//! Plays a sprite's motion with the browser's own animations.

use js_sys::{Function, Reflect};
use playground::picture::{Motion, Pose};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::dom::{self, Tag};
use crate::view::number;

#[wasm_bindgen]
extern "C" {
    /// web-sys has `animate` only behind its unstable flag.
    type Animatable;
    #[wasm_bindgen(method)]
    fn animate(this: &Animatable, keyframes: JsValue, timing: JsValue) -> Animation;

    type Animation;
    #[wasm_bindgen(method, setter)]
    fn set_onfinish(this: &Animation, listener: &Function);
}

#[derive(Serialize)]
struct Keyframe {
    transform: String,
    opacity: f32,
}

#[derive(Serialize)]
struct Timing {
    delay: f32,
    duration: f32,
    easing: &'static str,
    fill: &'static str,
}

pub fn is_welcome() -> bool {
    !dom::media_matches("(prefers-reduced-motion: reduce)")
}

/// For an element that is already in its final place.
pub fn arrive(element: &Tag, motion: &Motion) {
    let is_new = motion.from.opacity < 1.0;
    play(element, motion, if is_new { "cubic-bezier(0.2, 0.6, 0.3, 1)" } else { "ease-in-out" });
}

/// For a ghost, which is removed at the end.
pub fn leave(element: &Tag, motion: &Motion) {
    let remove: Function = Reflect::get(&element.0, &"remove".into()).unwrap_throw().unchecked_into();
    play(element, motion, "cubic-bezier(0.5, 0, 0.7, 0.6)").set_onfinish(&remove.bind0(&element.0));
}

fn play(element: &Tag, motion: &Motion, easing: &'static str) -> Animation {
    let timing = Timing { delay: motion.delay, duration: motion.duration, easing, fill: "backwards" };
    let keyframes =
        serde_wasm_bindgen::to_value(&[keyframe(motion.from), keyframe(motion.to)]).unwrap_throw();
    element
        .0
        .unchecked_ref::<Animatable>()
        .animate(keyframes, serde_wasm_bindgen::to_value(&timing).unwrap_throw())
}

fn keyframe(Pose { shift, scale, opacity }: Pose) -> Keyframe {
    let [x, y, scale_x, scale_y] = [shift.0, shift.1, scale.0, scale.1].map(number);
    Keyframe { transform: format!("translate({x}px, {y}px) scale({scale_x}, {scale_y})"), opacity }
}

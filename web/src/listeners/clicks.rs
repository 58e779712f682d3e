//! What each `data-action` does.

use diagram::Zoom;
use playground::Action;
use tutorials::Text;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Event;

use crate::dispatcher::{self, dispatch};
use crate::dom::{self, Tag};
use crate::view::{self, prompt};
use crate::{classroom, export, files, overlay, theme, viewport};

pub fn on_click(event: &Event, target: &Tag) {
    super::activate_client_of(target);
    if let Some(link) = target.closest("a[href^='#']").filter(|_| !overlay::present().is_empty()) {
        // In place of the open thing's entry, or Back would stop there for nothing.
        event.prevent_default();
        return if link.get("aria-current").is_empty() {
            dom::window().location().replace(&link.get("href")).unwrap_throw()
        } else {
            overlay::close()
        };
    }
    let button = target.closest("[data-action]");
    if button.is_none()
        && !matches!(overlay::present().as_str(), "tools" | "reference" | "classroom")
        && target.closest("#value").is_none()
    {
        overlay::close();
    }
    match button {
        Some(button) => press(&button),
        // A tap is a phone's only way to point.
        None if target.closest("[data-line], [data-byte]").is_some() => {
            super::point_at(target);
            if target.closest(".terminal").is_some() && !dom::has_selection() {
                view::focus_prompt_unless_touch();
            }
        }
        None if target.closest(".terminal").is_some()
            && target.closest("summary").is_none()
            && !dom::has_selection() =>
        {
            prompt().focus()
        }
        None => {}
    }
}

pub fn press(button: &Tag) {
    let name = button.get("data-action");
    button.whole_number("data-by").into_iter().for_each(|client| dispatch(Action::Activate(client)));
    if let Some(action) = action_of(&name, button) {
        if matches!(action, Action::SetZoom(_) | Action::ToggleDetails) {
            dispatcher::key_around(button).into_iter().for_each(|key| dispatch(Action::Focus(key)));
        }
        dispatch(action);
    }
    match name.as_str() {
        "theme" => theme::toggle(),
        "share" => classroom::open("share"),
        "sheet" => classroom::open(&button.get("data-item")),
        "rewind" => view::focus_prompt_unless_touch(),
        "present" | "stop-presenting" => {
            overlay::close();
            dom::root().flag("data-presenting", name == "present");
            viewport::on_resize();
            view::focus_prompt_unless_touch();
        }
        "save-svg" | "save-png" => export::save_drawing(name == "save-png"),
        "menu" => {
            overlay::toggle("menu");
            view::menu::reveal_present();
        }
        "tools" => {
            overlay::toggle("tools");
            dispatcher::read(view::tools::fill);
            dispatch(Action::Wake);
        }
        "reference" => {
            overlay::open("reference");
            dispatcher::read(view::reference::draw);
            dom::find("#search").focus();
        }
        "complete" => _ = super::typing::complete(button.0.text_content()),
        "insert" => super::typing::insert(&button.0.text_content().unwrap_or_default()),
        "more" => {
            button.0.next_element_sibling().map(|rest| Tag(rest).show(true));
            button.0.remove();
        }
        "close" => overlay::close(),
        "open-value" => open_value(button),
        "download" => files::download(),
        "choose-file" => dom::find("#file").cast::<web_sys::HtmlElement>().click(),
        "delete-saved" => _ = dispatcher::read(view::tools::fill),
        "suggest" => prompt().focus(),
        // A disabled button would drop the focus.
        "undo" | "redo" if button.0.has_attribute("disabled") => view::focus_prompt_unless_touch(),
        "fix" | "retry" | "cancel" | "add-client" | "push" | "end-repeat" | "continue" | "dismiss" => {
            view::focus_prompt_unless_touch()
        }
        _ if button.closest("#classroom, #tools").is_some() => classroom::press(&name, button),
        _ => {}
    }
}

fn action_of(name: &str, button: &Tag) -> Option<Action> {
    let key = || dispatcher::key_around(button);
    Some(match name {
        "next" => Action::Next,
        "back" => Action::Back,
        "play" => Action::TogglePlay,
        "choose" => Action::Choose(button.whole_number("data-item")?),
        "hint" => Action::AskForHint,
        "retry" => Action::Retry,
        "restore" => Action::RestoreLesson,
        "suggest" => Action::Suggest(button.0.get_attribute("data-item").or(button.0.text_content())?),
        "fix" => Action::Fix(button.get("data-item")),
        "cancel" => Action::Cancel,
        "undo" => Action::Undo,
        "redo" => Action::Redo,
        "rewind" => Action::Seek(0),
        "finish" => Action::Seek(dispatcher::read(|app| app.controls().steps)?),
        "clock" | "resume" => Action::ToggleClock,
        "skip" => Action::SkipTime(button.whole_number("data-item")?),
        "activate" => Action::Activate(button.whole_number("data-item")?),
        "add-client" | "another-client" => Action::AddClient,
        "close-client" => Action::CloseClient,
        "crash" => Action::CrashClient,
        "push" => Action::PushFromAnother,
        "end-repeat" => Action::EndRepeat,
        "details" => Action::ToggleDetails,
        "zoom" => Action::SetZoom(Zoom::NAMED.iter().find(|(name, _)| *name == button.get("data-item"))?.1),
        "rebuild" => Action::Rebuild(key()?),
        "unfold" => Action::GoTo(key()?, button.whole_number("data-item")?),
        "step-through" | "step-back" | "step-on" | "step-out" => {
            Action::ShowMoment(key()?, button.whole_number("data-item"))
        }
        "continue" => Action::Continue,
        "afresh" | "start-afresh" => Action::StartAfresh,
        "dismiss" => Action::DismissNotice,
        "open-saved" => Action::OpenSaved(button.get("data-item")),
        "delete-saved" if dom::confirm(Text::ConfirmDelete) => Action::DeleteSaved(button.get("data-item")),
        _ => return None,
    })
}

fn open_value(cell: &Tag) {
    let Some((key, item)) = dispatcher::key_around(cell).zip(cell.whole_number("data-item")) else { return };
    if dispatcher::read(|app| {
        app.open_value(&key, item).map(|opened| view::tools::show_value(&opened, app.pack()))
    })
    .flatten()
    .is_some()
    {
        overlay::open("value");
        dom::find("#value pre").focus();
    }
}

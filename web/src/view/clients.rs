//! Keeps one terminal in the page for each client, and a tab for each where they do not fit side by side.

use playground::{Activity, App, ClientStatus};
use tutorials::{Pack, Text};
use wasm_bindgen::UnwrapThrowExt;

use super::terminal::Terminal;
use crate::dom::{button, find};

#[derive(Default)]
pub struct ClientsView {
    terminals: Vec<Terminal>,
    /// Each one's number, and whether it is active and whether it waits.
    tabs: Vec<(u32, bool, bool)>,
}

impl ClientsView {
    pub fn draw(&mut self, app: &App) {
        let (holder, clients) = (find("#terminals"), app.clients().collect::<Vec<_>>());
        let is_there = |number: Option<u32>| clients.iter().any(|(status, _)| Some(status.number) == number);
        self.terminals.retain(|terminal| is_there(Some(terminal.number)));
        let is_waiting = |status: &ClientStatus| matches!(status.activity, Activity::Waiting { .. });
        let tabs: Vec<_> =
            clients.iter().map(|(status, _)| (status.number, status.is_active, is_waiting(status))).collect();
        if tabs != self.tabs {
            holder
                .find_all("[data-client]")
                .filter(|tag| !is_there(tag.whole_number("data-client")))
                .for_each(|gone| gone.0.remove());
            draw_tabs(&tabs, app.pack());
            find("#regions").attr("data-clients", &tabs.len().to_string());
            self.tabs = tabs;
            self.scroll_again();
        }

        for (place, (status, log)) in clients.into_iter().enumerate() {
            if self.terminals.get(place).is_none_or(|terminal| terminal.number != status.number) {
                let terminal = Terminal::new(status.number, &holder, app.pack());
                if !terminal.tag.0.is_connected() {
                    let after = holder.find_all("[data-client]").nth(place);
                    holder
                        .0
                        .insert_before(&terminal.tag.0, after.as_ref().map(|after| &*after.0))
                        .unwrap_throw();
                }
                self.terminals.insert(place, terminal);
            }
            self.terminals[place].draw(status, log, app);
        }
        // With `:has()`, the styles would search the whole page for these after each change to it.
        find("#regions")
            .flag("data-tall-status", self.terminals.iter().any(Terminal::has_tall_status))
            .flag("data-chips", self.terminals.iter().any(|it| it.tag.0.has_attribute("data-assisted")));
    }

    /// For logs that have changed size, or were hidden.
    pub fn scroll_again(&mut self) {
        self.terminals.iter_mut().for_each(|terminal| terminal.needs_scrolling = true);
    }

    pub fn reveal_replies(&mut self) {
        self.terminals.iter_mut().for_each(Terminal::reveal_reply);
    }
}

fn draw_tabs(tabs: &[(u32, bool, bool)], pack: &Pack) {
    let holder = find("#tabs");
    let had_focus = holder.holds_focus();
    let tab = |&(number, is_active, is_waiting): &(u32, bool, bool)| {
        let tab =
            button("activate", &pack.fill(Text::Client, &number)).attr("data-item", &number.to_string());
        tab.state("aria-pressed", is_active).flag("data-waiting", is_waiting)
    };
    let holder = holder.emptied().children(tabs.iter().map(tab));
    if had_focus {
        holder.part("[aria-pressed=true]").focus();
    }
}

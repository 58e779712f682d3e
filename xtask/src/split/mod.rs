//! Takes what a first reply does not need out of the page's wasm. `web/wasm.js` fetches that part later.
//!
//! Any split is correct, because a call into a later file loads it. This one only decides who waits.

mod order;
mod reach;

use std::ops::Range;

use anyhow::{Context, Result};
pub use order::name_by_likeness;
pub use reach::Unreached;
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Import, Module};

/// Functions whose names hold one of these go, with all that only they use. One must be `#[inline(never)]`
/// to keep its name. A browser test proves that the first lessons and the commonest commands need none.
const LATER: &[&str] = &[
    "engine::command::args::float_to_millis",
    "engine::command::facts::commands::h",
    "engine::command::facts::find_further",
    "engine::command::growth::of_collections",
    "engine::command::connection::hello",
    "engine::command::counter",
    "engine::command::expiry",
    "engine::command::hash_",
    "engine::command::info",
    "engine::command::key_spec",
    "engine::command::memory::usage",
    "engine::command::object::debug",
    "engine::command::scan",
    "engine::command::config::get",
    "engine::command::transaction::exec",
    "engine::command::transaction::watch",
    "engine::command::string::digest",
    "engine::command::string::getex",
    "engine::command::string::getrange",
    "engine::command::string::setrange",
    "engine::command::string_set::delex",
    "engine::command::string_set::msetex",
    "engine::command::list_pop::blmpop",
    "engine::command::list_pop::lmpop",
    "engine::command::hash::hgetdel",
    "Accounts::replace_template",
    "Compressed::body",
    "Node::compress::",
    "Usage::count_use",
    "engine::command::keys::copy",
    "engine::value::hash::compact",
    "engine::number::add_floats",
    "engine::engine::with_messages",
    "pubsub::admit_subscriber",
    "key_events::tells_of_misses",
    "::drain_key_events",
    "::drop_subscriptions",
    "::record_event",
    "picture::bytes::",
    "pointing::members_in",
    "playground::plot::",
    "view::tools::",
    "view::reference::",
    "tutor::help::help_rows",
    "tutor::advice::quotes::",
    "tutor::shell::",
    "engine::command::list::lrem",
    "engine::command::list::lpos",
    "engine::command::list::lset",
    "engine::command::list_move",
    "engine::command::server",
    "engine::number::parse_float",
    "engine::context::Context>::invalidate_each",
    "engine::context::Context>::broadcast::",
    "engine::context::Context::drop_fieldset::",
    "engine::context::Context>::tell::",
    "engine::context::Context>::remember_reads",
    "tutor::advice::errors::",
    "tutor::help::<impl",
    "tutor::hint::hint",
    "Session>::push_from_another",
    "Session>::repeat::",
    "Session>::fix",
    "Session>::rebuild",
    "Session>::fill",
    "Session>::of_copy",
    "Session>::give_way_to",
    "Session>::start_afresh",
    "Repeater::new",
    "Repeater::follow",
    "Repeater::tally",
    "Taking::note_after_crash",
    "Player::restore",
    "Stage>::open",
    "fields::template",
    "AssistView::draw",
    "view::terminal::draw_tally",
    "listeners::typing::",
    "web::files::",
    "web::export::",
    "App>::open_work",
    "picture::model::",
    "Player>::options",
    "Player>::endings",
    "Attempt::judge",
    "Holding::of",
    "panel::of_exercise",
    "panel::foretell",
    "asking::draw_question",
    "view::goal::",
    "CourseView::draw_model",
    "pack::later_text",
    "lzf::",
    "sort::stable::drift",
    "slice_error_fail",
    "::fmt::Debug",
];

/// These go in a third file, so that hints and lessons need not wait for them.
const LAST: &[&str] = &[
    "engine::command::array",
    "engine::command::members",
    "engine::command::set",
    "engine::command::stream",
    "engine::command::pubsub",
    "engine::command::table::array",
    "engine::command::table::pubsub",
    "engine::command::table::s",
    "engine::command::restore",
    "engine::command::sort",
    "engine::command::lcs",
    "engine::command::describe",
    "engine::command::client",
    "picture::collection::",
    "channels::draw",
    "channels::flights_of",
    "Contents::of",
    "Channels::read",
    "web::export::save_drawing",
    "web::classroom::",
    "App>::open_link",
    "App>::open_files",
    "App>::teach",
    "Gradebook::work",
    "Shelved::read",
];

/// Bytes, and their address in memory.
type Constants = Vec<(usize, Vec<u8>)>;

/// What the first file can do without, and what the second can too.
pub fn plan(module: &[u8]) -> Result<[Unreached; 2]> {
    // The compiler merges equal functions under either's name, and small closures are often equal.
    let may_be_shared = |name: &str| {
        name.starts_with("core::ptr::drop") || (name.contains("{{closure}}") && !name.contains("::table::"))
    };
    let without = |parts: &[&str]| {
        reach::unreached(module, |name| !may_be_shared(name) && parts.iter().any(|part| name.contains(part)))
    };
    Ok([without(&[LATER, LAST].concat())?, without(LAST)?])
}

/// Gives every function a short name of its own, and returns the names of those that each plan leaves out.
pub fn name_functions(module: &mut Module, plans: &[Unreached; 2]) -> [Vec<String>; 2] {
    let mut left_out = [Vec::new(), Vec::new()];
    for (number, function) in module.funcs.iter_mut().enumerate() {
        let old = function.name.replace(format!("f{number}")).unwrap_or_default();
        for (names, _) in left_out.iter_mut().zip(plans).filter(|(_, plan)| plan.functions.contains(&old)) {
            names.extend(function.name.clone());
        }
    }
    left_out
}

/// wasm-split keeps no names in a file, but lists them beside it as `INDEX:NAME`.
pub fn restore_names(module: &mut Module, symbols: &str) {
    for (function, line) in module.funcs.iter_mut().zip(symbols.lines()) {
        function.name = line.split_once(':').map(|(_, name)| name.into());
    }
}

/// Leaves zeros in their place, which cost nothing. A later file writes them back before any of its code runs.
/// `others` lie within `addresses`, and are left to another file.
pub fn take_constants(
    first: &mut Module,
    addresses: &[Range<usize>],
    others: &[Range<usize>],
) -> Result<Constants> {
    let id = first.data.iter().next().context("no constants")?.id();
    let segment = first.data.get_mut(id);
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = segment.kind else {
        anyhow::bail!("the constants have no address")
    };
    let start = usize::try_from(start)?;
    let mut take = |range: &Range<usize>| {
        let bytes = &mut segment.value[range.start - start..range.end - start];
        (range.start, bytes.iter_mut().map(std::mem::take).collect::<Vec<_>>())
    };
    // Shorter ones cost more in addresses than they save.
    let is_long = |range: &&Range<usize>| range.len() >= 16;
    let mut edges: Vec<usize> =
        addresses.iter().chain(others.iter().filter(is_long)).flat_map(|it| [it.start, it.end]).collect();
    edges.sort_unstable();
    let own: Vec<Range<usize>> = edges.chunks(2).map(|pair| pair[0]..pair[1]).collect();
    Ok(own.iter().filter(is_long).map(&mut take).collect())
}

pub fn add_constants(rest: &mut Module, constants: Constants) -> Result<()> {
    let memory = rest.get_memory_id()?;
    for (address, bytes) in constants {
        let offset = ConstExpr::Value(Value::I32(address.try_into()?));
        rest.data.add(DataKind::Active { memory, offset }, bytes);
    }
    Ok(())
}

/// Each import's name ends in a hash, which does not compress. Returns the old names with the new.
pub fn shorten_imports(module: &mut Module) -> Vec<(String, String)> {
    let rename = |(number, import): (usize, &mut Import)| {
        (std::mem::replace(&mut import.name, format!("i{number}")), import.name.clone())
    };
    module.imports.iter_mut().enumerate().map(rename).collect()
}

//! CLIENT TRACKING and its kin. `crate::context::tracking` sends the messages.

use super::client::client_id;
use super::{Args, Context};
use crate::context::tracking::{Scope, Tracking};
use crate::error::Result;
use crate::{Error, ErrorKind, Key, Reply};

/// Each prefix is compared with every other, and with every changed key.
const PREFIXES: usize = 1000;

/// `CLIENT TRACKING ON|OFF [REDIRECT id] [PREFIX prefix...] [BCAST] [OPTIN] [OPTOUT] [NOLOOP]`: OK.
pub(super) fn tracking(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut switch = Args::new(args.command, args.take(1)?);
    let (mut new, mut scopes) = (Tracking::default(), Vec::new());
    while args.left() > 0 {
        if args.option("REDIRECT", 1) {
            refuse_if(new.redirect.is_some(), "A client can only redirect to a single other client")?;
            new.redirect = client_id(args.integer()?).filter(|id| context.clients.contains_key(id));
            refuse_if(new.redirect.is_none(), "The client ID you want redirect to does not exist")?;
        } else if args.keyword("PREFIX") {
            let prefix = args.bytes()?;
            crate::limits::check(prefix.len() <= PREFIXES, PREFIXES, "bytes in a prefix")?;
            new.prefixes.push(prefix.into());
        } else if args.keyword("NOLOOP") {
            new.ignores_own_writes = true;
        } else {
            scopes.push(args.one_of(&[
                ("BCAST", Scope::Broadcast),
                ("OPTIN", Scope::OptIn),
                ("OPTOUT", Scope::OptOut),
            ])?);
        }
    }
    if !switch.on_or_off()? {
        context.stop_tracking(context.caller);
        return Ok(Reply::OK);
    }
    let old = context.state().tracking.as_ref();
    new.scope = choose_scope(&scopes, old.map(|old| old.scope), !new.prefixes.is_empty())?;
    new.is_reversed = old.is_some_and(|old| old.is_reversed);
    if new.scope == Scope::Broadcast {
        new.prefixes = join_prefixes(old.map_or(&[], |old| &old.prefixes), new.prefixes)?;
    }
    context.start_tracking(new);
    Ok(Reply::OK)
}

/// `CLIENT CACHING YES|NO`: OK. It reverses OPTIN or OPTOUT for the next command.
pub(super) fn caching(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let tracking = context.state().tracking.as_mut().ok_or_else(|| {
        refusal("CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled")
    })?;
    let (scope, answer, mode) =
        args.one_of(&[("YES", (Scope::OptIn, "YES", "OPTIN")), ("NO", (Scope::OptOut, "NO", "OPTOUT"))])?;
    let complaint = format!("CLIENT CACHING {answer} is only valid when tracking is enabled in {mode} mode.");
    refuse_if(tracking.scope != scope, &complaint)?;
    tracking.is_reversed = true;
    Ok(Reply::OK)
}

/// `CLIENT GETREDIR`: the id that gets the messages, 0 for this client, or -1 with tracking off.
pub(super) fn getredir(context: &mut Context, _: &mut Args) -> Result<Reply> {
    Ok(Reply::Integer(redirect_number(context.state().tracking.as_ref())))
}

/// `CLIENT TRACKINGINFO`: the flags, the redirection and the prefixes.
pub(super) fn trackinginfo(context: &mut Context, _: &mut Args) -> Result<Reply> {
    let tracking = context.state().tracking.as_ref();
    let flags = tracking.map_or(vec![("off", true)], |it| {
        vec![
            ("on", true),
            ("bcast", it.scope == Scope::Broadcast),
            ("optin", it.scope == Scope::OptIn),
            ("optout", it.scope == Scope::OptOut),
            ("caching-yes", it.is_reversed && it.scope == Scope::OptIn),
            ("caching-no", it.is_reversed && it.scope == Scope::OptOut),
            ("noloop", it.ignores_own_writes),
            ("broken_redirect", it.has_lost_redirect),
        ]
    });
    let prefixes = tracking.iter().flat_map(|it| &it.prefixes).map(|prefix| prefix[..].into());
    Ok(Reply::record(vec![
        ("flags", Reply::Set(flags.iter().filter(|flag| flag.1).map(|flag| Reply::text(flag.0)).collect())),
        ("redirect", Reply::Integer(redirect_number(tracking))),
        ("prefixes", Reply::bulks(prefixes)),
    ]))
}

pub(super) fn redirect_number(tracking: Option<&Tracking>) -> i64 {
    tracking.map_or(-1, |tracking| tracking.redirect.map_or(0, |id| id.0.into()))
}

fn choose_scope(asked: &[Scope], old: Option<Scope>, has_prefixes: bool) -> Result<Scope> {
    const HOW: &str =
        "before disabling tracking for this client, and then re-enabling it with a different mode.";
    let [broadcasts, opts_in, opts_out] =
        [Scope::Broadcast, Scope::OptIn, Scope::OptOut].map(|it| asked.contains(&it));
    refuse_if(has_prefixes && !broadcasts, "PREFIX option requires BCAST mode to be enabled")?;
    let switches_broadcast = old.is_some_and(|old| (old == Scope::Broadcast) != broadcasts);
    refuse_if(switches_broadcast, &format!("You can't switch BCAST mode on/off {HOW}"))?;
    refuse_if(broadcasts && (opts_in || opts_out), "OPTIN and OPTOUT are not compatible with BCAST")?;
    refuse_if(opts_in && opts_out, "You can't specify both OPTIN mode and OPTOUT mode")?;
    let switches_option = (opts_in && old == Some(Scope::OptOut)) || (opts_out && old == Some(Scope::OptIn));
    refuse_if(switches_option, &format!("You can't switch OPTIN/OPTOUT mode {HOW}"))?;
    Ok(asked.first().copied().unwrap_or_default())
}

/// With none given, the empty prefix stands for every key.
fn join_prefixes(old: &[Key], mut new: Vec<Key>) -> Result<Vec<Key>> {
    crate::limits::check(old.len() + new.len() <= PREFIXES, PREFIXES, "prefixes")?;
    for (position, prefix) in new.iter().enumerate() {
        for (others, whose) in [(old, "an existing"), (&new[position + 1..], "another provided")] {
            if let Some(other) =
                others.iter().find(|other| other.starts_with(prefix) || prefix.starts_with(other))
            {
                let (middle, end) =
                    (b"' overlaps with ", b"'. Prefixes for a single client must not overlap.");
                let parts = [b"Prefix '", &**prefix, middle, whose.as_bytes(), b" prefix '", other, end];
                return Err(Error::quoting(ErrorKind::BadArgument, &parts));
            }
        }
    }
    if new.is_empty() {
        new.push([].into());
    }
    let mut all = old.to_vec();
    for prefix in new {
        if let Err(position) = all.binary_search(&prefix) {
            all.insert(position, prefix);
        }
    }
    Ok(all)
}

fn refuse_if(is_wrong: bool, text: &str) -> Result<()> {
    if is_wrong { Err(refusal(text)) } else { Ok(()) }
}

fn refusal(text: &str) -> Error {
    Error::refused("ERR", text)
}

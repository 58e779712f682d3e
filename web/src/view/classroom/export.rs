//! The work as a transcript, and as commands for real redis-cli.

use playground::{App, CopyField, PlainExport};
use tutorials::{Pack, Text};

use super::parts::{buttons, copyable, heading, paragraph};
use crate::bindings::Button;
use crate::dom::{Tag, html};

const LISTED: usize = 200;

pub fn draw(holder: Tag, app: &App) -> Tag {
    let pack = app.pack();
    let transcript = [
        heading(Text::Transcript, pack),
        paragraph(Text::TranscriptNote, pack),
        buttons(&[(Button::SaveTranscript, Text::DownloadFile)], pack),
    ];
    let plain = html("div", "").attr("id", "plain").child(heading(Text::ForRedisCli, pack));
    let plain = match app.plain_export() {
        Some(export) => draw_plain(plain, &export, pack),
        None => plain.child(paragraph(Text::ExportLimit, pack).attr("class", "warning")),
    };
    holder.child(html("div", "").children(transcript)).child(plain)
}

fn draw_plain(holder: Tag, export: &PlainExport, pack: &Pack) -> Tag {
    let lines: Vec<String> = export.newer_lines.iter().map(usize::to_string).collect();
    let lists = [
        ("overwritten", Text::WillOverwrite, &export.overwritten),
        ("newer-lines", Text::LinesNeedNewer, &lines),
        ("left-out", Text::LeftOutOfExport, &export.left_out),
    ];
    let lists = lists.into_iter().filter(|(.., items)| !items.is_empty()).map(|(id, text, items)| {
        let shown = items.iter().take(LISTED).map(|item| html("code", "").text(item));
        let rest =
            (items.len() > LISTED).then(|| html("span", "").text(&format!("… +{}", items.len() - LISTED)));
        html("p", "listing")
            .attr("id", id)
            .child(html("b", "").text(pack.text(text)))
            .children(shown)
            .children(rest)
    });
    // A field that long would be slow, and nobody pastes so much.
    let field = (export.text.len() < 100_000).then(|| {
        copyable(
            CopyField::PlainCommands,
            Text::PlainCommands,
            html("textarea", "").attr("rows", "6"),
            &export.text,
            pack,
        )
    });
    holder
        .child(paragraph(Text::ForRedisCliNote, pack))
        .children(lists)
        .children(field)
        .child(buttons(&[(Button::SavePlain, Text::DownloadFile)], pack))
}

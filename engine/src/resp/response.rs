//! A reply to its bytes.

use crate::Reply;

pub fn encode(reply: &Reply, out: &mut Vec<u8>) {
    let (kind, items) = match reply {
        Reply::Status(status) => return line(b'+', status.as_bytes(), out),
        Reply::Error(error) => return line(b'-', &error.message, out),
        Reply::Integer(integer) => return number(b':', *integer, out),
        Reply::Double(digits) => return line(b',', digits, out),
        Reply::BigNumber(digits) => return line(b'(', digits, out),
        Reply::Nil => return line(b'$', b"-1", out),
        Reply::NilArray => return line(b'*', b"-1", out),
        Reply::Null => return line(b'_', b"", out),
        Reply::Bulk(bytes) => return string(b'$', bytes, out),
        Reply::Report(text) => return string(b'$', text.as_bytes(), out),
        Reply::Verbatim(text) => return string(b'=', ["txt:", text].concat().as_bytes(), out),
        Reply::Several(parts) => return parts.iter().for_each(|part| encode(part, out)),
        Reply::Array(items) => (b'*', items),
        Reply::Map(items) => (b'%', items),
        Reply::Set(items) => (b'~', items),
        Reply::Push(items) => (b'>', items),
    };
    header(kind, if kind == b'%' { items.len() / 2 } else { items.len() }, out);
    for item in items {
        if let Reply::Bulk(bytes) = item { string(b'$', bytes, out) } else { encode(item, out) }
    }
}

#[inline]
fn string(kind: u8, bytes: &[u8], out: &mut Vec<u8>) {
    header(kind, bytes.len(), out);
    out.extend_from_slice(bytes);
    out.extend_from_slice(b"\r\n");
}

#[inline]
fn header(kind: u8, len: usize, out: &mut Vec<u8>) {
    match u8::try_from(len) {
        Ok(len @ 0..10) => out.extend_from_slice(&[kind, b'0' + len, b'\r', b'\n']),
        Ok(len @ 10..100) => out.extend_from_slice(&[kind, b'0' + len / 10, b'0' + len % 10, b'\r', b'\n']),
        _ => number(kind, len.try_into().expect("a length in memory"), out),
    }
}

fn number(kind: u8, number: i64, out: &mut Vec<u8>) {
    line(kind, itoa::Buffer::new().format(number).as_bytes(), out);
}

fn line(kind: u8, text: &[u8], out: &mut Vec<u8>) {
    out.push(kind);
    out.extend_from_slice(text);
    out.extend_from_slice(b"\r\n");
}

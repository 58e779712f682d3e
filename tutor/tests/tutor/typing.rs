//! One line at a time, on a list `q` of two, a hash `h` and a string `s`.

use tutorials::Text::{self, *};

use crate::prompt::Prompt;

const SETUP: &str =
    "RPUSH q a b\nHSET h n 5 name Ali\nSET s text\nRPUSH antrean:tiket A\nHSET user:1 f v\nRPUSH sıra x";

#[test]
fn syntax_is_cleaned_and_that_is_said() {
    let cases = [
        ("redis> llen q", "llen q", Unframed),
        ("127.0.0.1:6379> llen q", "llen q", Unframed),
        ("127.0.0.1:6379[1](TX)> llen q", "llen q", Unframed),
        ("redis 127.0.0.1:6379> llen q", "llen q", Unframed),
        ("cache.example.com:6380[2]>llen q", "llen q", Unframed),
        ("> llen q", "llen q", Unframed),
        (">llen q", "llen q", Unframed),
        ("＞　llen q", "llen q", Unframed),
        ("3 redis> rpush z a", "rpush z a", Unframed),
        ("$ redis-cli llen q", "llen q", Unframed),
        ("me@laptop:~$ ./src/redis-cli llen q", "llen q", Unframed),
        ("redis-cli rpush z 'a b' \"c\" # note", "rpush z 'a b' \"c\"", Unframed),
        ("redis-cli rpush z a\\ b 'it'\\''s' \"\\n\";", "rpush z \"a b\" \"it's\" \"\\\\n\"", Unframed),
        ("redis-cli del s >/dev/null", "del s", Unframed),
        ("redis-cli del s > /dev/null 2>&1", "del s", Unframed),
        ("redis-cli -h 10.0.0.1 -a secret --raw llen q", "llen q", FlagsIgnored),
        ("redis-cli llen q | head", "llen q", ShellLeftOut),
        ("redis-cli llen q > out.txt", "llen q", ShellLeftOut),
        ("ｌｌｅｎ q", "llen q", Repaired),
        ("llen\u{3000}q", "llen q", Repaired),
        ("llen\u{a0}q", "llen q", Repaired),
        ("\u{200b}llen q", "llen q", Repaired),
        (" \u{feff}llen q", "llen q", Repaired),
        ("ｃｏｎｆｉｇ\u{3000}ｇｅｔ\u{3000}maxmemory", "config get maxmemory", Repaired),
        ("２ ｐｉｎｇ；", "2 ping", Repaired),
        ("lındex q 0", "lindex q 0", Repaired),
        ("LİNDEX q 0", "LINDEX q 0", Repaired),
        ("li\u{307}ndex q 0", "lindex q 0", Repaired),
        ("sintercard 1 p LIMIT ５", "sintercard 1 p LIMIT 5", Repaired),
        ("xdelex log IDS １ 1-0", "xdelex log IDS 1 1-0", Repaired),
        ("lindex q －１", "lindex q -1", Repaired),
        ("lrange q １ –1", "lrange q 1 -1", Repaired),
        ("lrange q 1 −1", "lrange q 1 -1", Repaired),
        ("lrange q 1 —1", "lrange q 1 -1", Repaired),
        ("lrange q 1 -1;", "lrange q 1 -1", Repaired),
        ("lrange q 1 -1。", "lrange q 1 -1", Repaired),
        ("blpop q ０ ０。５", "blpop q ０ 0.5", Repaired),
        ("lmove q rıght rıght RİGHT", "lmove q rıght right RIGHT", Repaired),
        ("lmpop 2 q ｌｅｆｔ ｌｅｆｔ ｃｏｕｎｔ １", "lmpop 2 q ｌｅｆｔ left count 1", Repaired),
        ("hrandfield h 1 WİTHVALUES", "hrandfield h 1 WITHVALUES", Repaired),
        ("set k ｎｘ ｅｘ ５ ｎｘ", "set k ｎｘ ex 5 nx", Repaired),
    ];
    for (typed, clean, note) in cases {
        let outcome = Prompt::after(SETUP).run(typed);
        assert_eq!(
            (&outcome.lines[..], outcome.notes.iter().any(|said| said.text == note)),
            (&[clean.into()][..], true),
            "{typed}"
        );
        assert!(
            !outcome.replies[0].starts_with("(error)") && !format!("{outcome:?}").contains("secret"),
            "{outcome:?}"
        );

        let mut strict = Prompt::after(SETUP);
        strict.is_strict = true;
        assert_eq!(strict.run(typed).lines, [typed]);
    }
}

#[test]
fn what_is_no_command_is_skipped() {
    for (typed, note) in [
        ("12 OK", OutputSkipped),
        ("6 1) \"a\"", OutputSkipped),
        ("# it's", CommentSkipped),
        ("1 # note", CommentSkipped),
        ("// note", CommentSkipped),
    ] {
        let outcome = Prompt::after(SETUP).run(typed);
        assert_eq!((outcome.lines.len(), outcome.notes[0].text), (0, note), "{typed}");
    }
}

/// The line, the start of Redis's own reply, the note, the marked place, and the fix.
#[test]
fn the_reply_stays_and_a_note_names_the_cause() {
    let (unknown, arity, integer, invalid) = (
        "(error) ERR unknown",
        "(error) ERR wrong number",
        "(error) ERR value is not an integer",
        "Invalid argument(s)",
    );
    let cases: &[(&str, &str, Text, &str, &str)] = &[
        ("3 rpush z a", "(integer) 1", Repeated, "", ""),
        ("1) \"a\"", unknown, LooksLikeOutput, "", ""),
        ("(integer) 3", unknown, LooksLikeOutput, "", ""),
        ("\"a\"", unknown, LooksLikeOutput, "", ""),
        ("OK", unknown, LooksLikeOutput, "", ""),
        ("(nil)", unknown, LooksLikeOutput, "", ""),
        ("(1.10s)", unknown, LooksLikeOutput, "", ""),
        ("3", unknown, LooksLikeOutput, "", ""),
        ("A-101", unknown, LooksLikeOutput, "", ""),
        ("text", unknown, LooksLikeOutput, "", ""),
        ("rpush z a # note", "(integer) 3", TrailingComment, "# note", "rpush z a"),
        ("rpush z a // note", "(integer) 3", TrailingComment, "// note", "rpush z a"),
        ("llen q # note", arity, TrailingComment, "# note", "llen q"),
        ("del s >/dev/null", "(integer) 1", NotAShell, ">/dev/null", "del s"),
        ("rpush z a >/dev/null", "(integer) 2", NotAShell, ">/dev/null", "rpush z a"),
        ("lrange q 0 -1 | head", arity, NotAShell, "| head", "lrange q 0 -1"),
        ("rpush z “a b”", "(integer) 2", CurlyQuotes, "“a b”", "rpush z \"a b\""),
        ("rpush z “a”", "(integer) 1", CurlyQuotes, "“a”", "rpush z \"a\""),
        ("rpush z ‘a’", "(integer) 1", CurlyQuotes, "‘a’", "rpush z \"a\""),
        ("lrange “q” 0 -1", "(empty array)", CurlyKey, "“q”", "lrange \"q\" 0 -1"),
        ("rpush z \"a b”", invalid, MixedQuotes, "”", "rpush z \"a b\""),
        ("rpush z Ali'nin", invalid, Apostrophe, "'", "rpush z \"Ali'nin\""),
        ("rpush z Jum'at Ali'nin x", invalid, Apostrophe, "'", "rpush z \"Jum'at\" \"Ali'nin\" x"),
        ("rpush z 'Ali'nin evi'", invalid, Apostrophe, "'", "rpush z \"Ali'nin evi\""),
        ("rpush z \"a b", invalid, UnclosedQuote, "\"", "rpush z \"a b\""),
        ("set k {\"a\":1}", invalid, QuoteInWord, "{\"a\":1}", "set k '{\"a\":1}'"),
        ("rpush z \"a\"b", invalid, BadQuotes, "\"", "rpush z \"a\" b"),
        ("rpush z\u{3000}a", arity, WideSpace, "z\\xe3\\x80\\x80a", "rpush z a"),
        ("rpush z a\u{a0}b", "(integer) 1", WideSpace, "a\\xc2\\xa0b", "rpush z a b"),
        ("llen q\u{200b}", "(integer) 0", Invisible, "q\\xe2\\x80\\x8b", "llen q"),
        ("llen q\u{a0}", "(integer) 0", WideSpace, "q\\xc2\\xa0", "llen q"),
        ("rpush z a, b, c", "(integer) 3", Commas, "a, b, c", "rpush z a b c"),
        ("hset user：1 f v", "(integer) 1", NearMiss, "user：1", "hset user:1 f v"),
        ("rpush antrean: tiket a", "(integer) 2", NearMiss, "antrean: tiket", "rpush antrean:tiket a"),
        ("llen antrian:tiket", "(integer) 0", NearMiss, "antrian:tiket", "llen antrean:tiket"),
        ("llen Q", "(integer) 0", NearMiss, "Q", "llen q"),
        ("llen SIRA", "(integer) 0", NearMiss, "SIRA", "llen sıra"),
        ("lset sira 0 x", "(error) ERR no such key", NearMiss, "sira", "lset sıra 0 x"),
        ("RRANGE q 0 1", unknown, LIsForList, "RRANGE", "LRANGE q 0 1"),
        ("rlen q", unknown, LIsForList, "rlen", "LLEN q"),
        ("LBPOP q 1", unknown, DidYouMean, "LBPOP", "BLPOP q 1"),
        ("LINDX q 0", unknown, DidYouMean, "LINDX", "LINDEX q 0"),
        ("object encodng q", unknown, DidYouMean, "encodng", "object ENCODING q"),
        ("nonsense q", unknown, UnknownCommand, "", ""),
        ("lrange q 0 - 1", arity, NumberSpacing, "0 - 1", "lrange q 0 -1"),
        ("lrange q 0-1", arity, NumberSpacing, "0-1", "lrange q 0 -1"),
        ("lrange q 0,-1", arity, NumberSpacing, "0,-1", "lrange q 0 -1"),
        ("lrange q 0", arity, MissingArgument, "stop", ""),
        ("hset h a 1 b", arity, OddPair, "value", ""),
        ("llen q z", arity, TooManyArguments, "z", "llen q"),
        ("set k hello world", "(error) ERR syntax", NeedsQuotes, "hello world", "set k \"hello world\""),
        ("lset q 0 two words", arity, NeedsQuotes, "two words", "lset q 0 \"two words\""),
        ("linsert q befor a x", "(error) ERR syntax", WrongKeyword, "befor", "linsert q BEFORE a x"),
        ("lmove q z ÖNCE LEFT", "(error) ERR syntax", WrongKeyword, "ÖNCE", ""),
        (
            "hincrbyfloat h n 0,5",
            "(error) ERR value is not a valid float",
            DecimalComma,
            "0,5",
            "hincrbyfloat h n 0.5",
        ),
        ("blpop k 0,5", "(error) ERR timeout is not a float", DecimalComma, "0,5", "blpop k 0.5"),
        ("hincrbyfloat h n 1,000", "(error) ERR value is not a valid float", AmbiguousComma, "1,000", ""),
        ("hincrbyfloat h n 1.000", "\"6\"", ThousandsPoint, "1.000", "hincrbyfloat h n 1000"),
        ("hincrby h n 1.000", integer, ThousandsPoint, "1.000", "hincrby h n 1000"),
        ("hincrby h n 1.5", integer, NotAnInteger, "1.5", "HINCRBYFLOAT h n 1.5"),
        ("hincrby h n 99999999999999999999", integer, TooLarge, "99999999999999999999", ""),
        ("lindex q +1", integer, PlainDigits, "+1", "lindex q 1"),
        ("lindex q 01", integer, PlainDigits, "01", "lindex q 1"),
        ("lindex q -0", integer, PlainDigits, "-0", "lindex q 0"),
        ("incr s", integer, StoredNotANumber, "s", ""),
        ("hincrby h name 1", "(error) ERR hash value", FieldNotAnInteger, "name", ""),
        ("llen q;", "(integer) 0", Semicolon, "q;", "llen q"),
        ("llen q；", "(integer) 0", Semicolon, "q；", "llen q"),
        ("rpush z a;", "(integer) 1", Semicolon, "a;", "rpush z a"),
        ("rpush z \"a\";", invalid, Semicolon, ";", "rpush z \"a\""),
        ("llen q ;", arity, Semicolon, ";", "llen q"),
        ("rpush key value [value ...]", "(integer) 3", Template, "[value ...]", ""),
        ("lpush h x", "(error) WRONGTYPE", HoldsHash, "h", "HGETALL h"),
        ("lmove q s LEFT LEFT", "(error) WRONGTYPE", HoldsString, "s", "GET s"),
        ("get q", "(error) WRONGTYPE", HoldsList, "q", "LRANGE q 0 -1"),
        ("help lbpop", "", DidYouMean, "", "help BLPOP"),
    ];
    for &(typed, reply, text, place, fix) in cases {
        let outcome = Prompt::after(SETUP).run(typed);
        assert!(
            outcome.lines == [typed] && outcome.replies.concat().starts_with(reply),
            "{typed}: {outcome:?}"
        );
        let [note] = &outcome.notes[..] else { panic!("{typed}: {outcome:?}") };
        let marked = note.code.as_ref().map_or("", |code| &code[note.place.clone()]);
        assert_eq!(
            (note.text, marked, note.fix.as_deref().unwrap_or_default()),
            (text, place, fix),
            "{typed}"
        );
    }
}

#[test]
fn ordinary_data_gets_no_note() {
    let lines = [
        "rpush z 你好，世界！",
        "rpush z \"你好，\u{3000}世界\" ①",
        "rpush z 他说“你好” a，b，c 好；",
        "rpush z #tag –1 ０ \"a;\"",
        "rpush z # ",
        "rpush z 👨\u{200d}👩\u{200d}👧",
        "sort q ALPHA GET # LIMIT 0 1",
        "hset user:2 f v",
        "hset user:12 f v",
        "rpush p a",
        " rpush p 天",
        "hincrbyfloat h n 0.125",
    ];
    for line in lines {
        let outcome = Prompt::after(SETUP).run(line);
        assert_eq!((outcome.lines, outcome.notes), (vec![line.to_string()], vec![]));
    }
}

#[test]
fn a_surprise_is_explained_once() {
    let cases = [
        ("get none", Nil),
        ("blpop none 0.01", NilTimeout),
        ("hset h n 6", HsetZero),
        ("rpush z a\nlpop z", KeyVanished),
        ("lrange q 0 -1", ReplyNumbers),
        ("watch s\nset s 1\nmulti\nexec", NilExec),
        ("llen antrian:tiket", NearMiss),
    ];
    for (lines, note) in cases {
        let mut prompt = Prompt::after(SETUP);
        let notes =
            [(); 2].map(|()| prompt.run(lines).notes.iter().map(|note| note.text).collect::<Vec<_>>());
        assert_eq!(notes, [vec![note], vec![]], "{lines}");
    }
    let mut prompt = Prompt::default();
    assert_eq!([(); 2].map(|()| prompt.run("rpush z a;\nrpush z b;").notes.len()), [1, 1]);
}

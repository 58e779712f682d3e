use quicklist_tutor::hint;

use crate::prompt::Prompt;

/// The line, its grey text, the marked argument, and the first completions.
#[test]
fn hints_shrink_and_complete() {
    let prompt = Prompt::after(
        "RPUSH queue a\nRPUSH \"quiet list\" a\nHSET quota price 1 name x\nSET quota:s 1\nZADD zset 1 a",
    );
    let cases = [
        ("", "", "", "RPUSH LPUSH LRANGE"),
        ("l", "push", "", "LPUSH LRANGE LPOP"),
        ("LR", "ANGE", "", "LRANGE LREM"),
        ("ＬＲ", "", "", "LRANGE LREM"),
        ("rpushx", " key element [element ...]", "", "RPUSHX"),
        ("hset", " key field value [field value ...]", "", "HSET HSETNX HSETEX"),
        ("config ", "", "", "GET SET RESETSTAT"),
        ("config r", "esetstat", "", "RESETSTAT REWRITE"),
        ("lrange ", "key start stop", "key", "\"quiet list\" queue"),
        ("lrange que", "ue", "key", "queue"),
        ("3 lrange queue ", "start stop", "start", "0"),
        ("lrange queue 0", " stop", "start", ""),
        ("lrange queue 0 ", "stop", "stop", "-1"),
        ("lrange queue 0 -1 ", "", "", ""),
        ("del quo", "ta:s", "key", "quota:s quota"),
        ("hget quota ", "field", "field", "price name"),
        ("hget quota p", "rice", "field", "price"),
        ("rpush q a ", "[element ...]", "element", ""),
        ("hset h f v g ", "value [field value ...]", "value", ""),
        ("blpop queue ", "[key ...] timeout", "key", "\"quiet list\" queue"),
        ("blpop queue 5", "", "timeout", ""),
        ("linsert queue a", "FTER", "BEFORE|AFTER", "AFTER"),
        ("lpos q x COUNT 1 ", "[RANK rank] [MAXLEN len]", "RANK|MAXLEN", "RANK MAXLEN"),
        ("lmpop 2 a b ", "LEFT|RIGHT [COUNT count]", "LEFT|RIGHT", "LEFT RIGHT"),
        ("zrangestore best z", "set", "src", "zset"),
        ("rpush q \"two wor", "", "element", ""),
        ("nope ", "", "", ""),
    ];
    for (line, ghost, marked, completions) in cases {
        let hint = hint(line, prompt.engine.database(0), &[]);
        let first = hint.completions[..hint.completions.len().min(3)].join(" ");
        assert_eq!(
            (hint.ghost.as_str(), hint.signature.get(hint.marked).map_or("", String::as_str), first.as_str()),
            (ghost, marked, completions),
            "{line}"
        );
    }
}

#[test]
fn a_lesson_s_own_words_come_first() {
    let (prompt, step) = (Prompt::default(), repl::split("LTRIM bikes:repairs 0 2").unwrap());
    let first = |line| hint(line, prompt.engine.database(0), &step).completions[0].clone();
    assert_eq!(
        ["l", "ltrim ", "ltrim bikes:repairs 0 ", "ltrim other 0 "].map(first),
        ["LTRIM", "bikes:repairs", "2", "-1"]
    );
}

use quicklist_playground::{Action, Activity, App};

use crate::driver::{Driver, LAPTOP, START, pack};

/// Stores into `pages`, unless that would take more than `quota` bytes.
fn store(driver: &mut Driver, pages: &mut Vec<String>, quota: usize) -> bool {
    driver.app.store(&mut |number, text| {
        pages.resize(pages.len().max(number + 1), String::new());
        let fits = pages[..number].concat().len() + text.len() <= quota;
        if fits {
            pages[number] = text.into();
        }
        fits
    })
}

fn reloaded(driver: &mut Driver) -> Driver {
    let mut pages = Vec::new();
    assert!(store(driver, &mut pages, usize::MAX));
    Driver::reload("sandbox", &pages.concat(), driver.now)
}

#[test]
fn a_reload_gives_the_same_log_and_nodes() {
    let mut driver = Driver::open("sandbox");
    driver.run("PING\nclear");
    driver
        .run("RPUSH q a b c \"d e\" 好\nLINSERT q AFTER a x\n2 LPUSH q \"\\xff\\n\"\nnope\nSET gone 1 PX 5");
    driver.run("BLPOP none 0").sleep(50).act(Action::Cancel).run("2 BLPOP none 1").sleep(1000).sleep(1000);
    driver.run("EXISTS gone").run("BRPOP none 2").sleep(5000);
    let mut again = reloaded(&mut driver);
    assert_eq!((again.log(), again.drawn("q")), (driver.log(), driver.drawn("q")));
    assert_eq!(reloaded(&mut again).log(), driver.log());
}

#[test]
fn a_reload_goes_on_waiting() {
    let mut driver = Driver::open("sandbox");
    driver.run("BLPOP q 10").sleep(3000);
    assert_eq!(reloaded(&mut driver).app.activity(), Activity::Waiting { seconds_left: Some(7) });
}

#[test]
fn version_1_opens() {
    let mut driver = Driver::reload("sandbox", include_str!("../samples/journal-1.txt"), START + 60_000);
    assert_eq!(driver.drawn("sıra"), "z z|a b c|你 好");
    assert_eq!(driver.run("HGET h n").last(), "\"5\"");
    assert_eq!(driver.run("EXISTS brief").last(), "(integer) 0");
}

#[test]
fn restoring_cannot_be_broken_off() {
    let mut app = App::new(pack("en"), LAPTOP, include_str!("../samples/journal-1.txt"), START);
    for action in [Action::Wake, Action::Cancel, Action::Submit("FLUSHALL".into())] {
        app.handle(action, START, &mut || false);
        assert!(matches!(app.activity(), Activity::Restoring { .. }));
        app.store(&mut |_, _| panic!("a part would overwrite the whole"));
    }
    assert_eq!(Driver { app, now: START }.sleep(0).run("HGET h n").last(), "\"5\"");
}

#[test]
fn full_storage_keeps_a_whole_beginning_and_catches_up() {
    let (mut driver, mut pages) = (Driver::open("sandbox"), Vec::new());
    let length_in = |pages: &[String]| Driver::reload("sandbox", &pages.concat(), START).run("LLEN q").last();
    assert!(store(driver.run(&"RPUSH q x\n".repeat(500)), &mut pages, 30_000));
    assert!(!store(driver.run(&"RPUSH q x\n".repeat(500)), &mut pages, 30_000));
    assert_eq!(length_in(&pages), "(integer) 500");
    assert!(store(&mut driver, &mut pages, usize::MAX));
    assert_eq!(length_in(&pages), "(integer) 1000");
}

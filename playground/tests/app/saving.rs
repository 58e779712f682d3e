use quicklist_playground::{Action, Activity};

use crate::driver::{Driver, START};

fn reloaded(driver: &mut Driver) -> Driver {
    let saved = driver.app.poll_saved().map(String::from);
    Driver::reload("sandbox", saved.as_deref(), driver.now)
}

#[test]
fn a_reload_gives_the_same_log_and_nodes() {
    let mut driver = Driver::open("sandbox");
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
    let mut driver =
        Driver::reload("sandbox", Some(include_str!("../samples/journal-1.txt")), START + 60_000);
    assert_eq!(driver.drawn("sıra"), "z z|a b c|你 好");
    assert_eq!(driver.run("HGET h n").last(), "\"5\"");
    assert_eq!(driver.run("EXISTS brief").last(), "(integer) 0");
}

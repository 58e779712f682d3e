use quicklist_tutor::help_rows;
use tutorials::Text;

#[test]
fn help_says_what_a_command_s_work_grows_with() {
    let packs =
        tutorials::compile::compile(concat!(env!("CARGO_MANIFEST_DIR"), "/../tutorials").as_ref()).unwrap();
    let english = packs.iter().find(|pack| pack.code == "en").unwrap();
    let cost =
        |name| help_rows(name, english).into_iter().find(|(label, _)| *label == Text::HelpCost).unwrap().1;
    assert!(cost("sinter").contains("smallest set"), "{}", cost("sinter"));
    assert!(cost("xrange").contains("returns"), "{}", cost("xrange"));
    assert!(cost("del").contains("size of the value"), "{}", cost("del"));
    assert!(cost("unlink").starts_with("O(1) each"), "{}", cost("unlink"));
    assert!(cost("publish").contains("not with your data"), "{}", cost("publish"));
}

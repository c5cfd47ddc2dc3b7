use crate::session::Session;

#[test]
fn each_word_completes_to_its_own_kind() {
    let Session { world, console } = Session::void();
    let completions = [
        ("UND", "undo "),
        ("help cou", "help count "),
        ("set 1,2,3 lam", "set 1,2,3 lamp "),
        ("fill 0 0 0 1 1 1 brick slo", "fill 0 0 0 1 1 1 brick slope "),
        ("set 0 0 0 brick slope wat", "set 0 0 0 brick slope water "),
        ("set 0 0 lam", "set 0 0 lam"),
        ("# un", "# un"),
        ("nonsense un", "nonsense un"),
    ];
    for (typed, completed) in completions {
        assert_eq!(console.complete(&world, typed).line, completed);
    }
}

#[test]
fn several_candidates_give_what_they_share() {
    let Session { world, console } = Session::void();
    let completion = console.complete(&world, "set 0 0 0 brick SL");
    assert_eq!(completion.candidates, ["slab", "slope"]);
    assert_eq!(completion.line, "set 0 0 0 brick sl");
    assert_eq!(completion.usage.unwrap(), "set X Y Z MATERIAL [SHAPE [FILL]]");
}

//! `stress` blames the solution only for inputs that the reference has not rejected.

use crate::{Home, Said, actor};

const DIGITS: &str = "rows: 1..100 cols: 1..100\ngrid rows cols 0..9";

fn home(description: &str, more: &str) -> Home {
    Home::with(&format!("time-limit-ms = 20000\n{more}\ninput = '''\n{description}\n'''"))
}

fn stress(home: &Home, solution: &str, reference: &str, count: &str) -> Said {
    let programs = ["--command", &actor(solution), "--reference", &actor(reference)];
    home.judge(&[&["stress", "p", "--seed=1", "--count", count], &programs[..]].concat())
}

#[test]
fn a_late_rejection_or_an_assertion_is_never_overruled() {
    for more in ["", "reference-side = 10"] {
        let home = home(DIGITS, more);
        stress(&home, "few-rows", "late-rejection", "75").expect(0, &["no failure"]);
        let warning =
            ["the reference crashed on it too", "the reference panicked", "the solution got RE"];
        stress(&home, "few-rows", "few-rows", "120").expect(0, &warning);
        assert!(home.names("samples").is_empty());
    }
}

#[test]
fn a_slow_reference_means_smaller_inputs_and_is_named_when_it_cannot_say() {
    let home = home(DIGITS, "");
    stress(&home, "sum", "sleepy", "100").expect(0, &[" compared, up to", "too slow for them"]);
    stress(&home, "sum-of-few-rows", "sleepy", "200")
        .expect(1, &["RE", "could not say", "too slow"]);
    assert_eq!(home.names("samples/p"), ["stress-1.in"]);
}

#[test]
fn reference_side_holds_without_a_grid() {
    let home = home(
        "rows: 1..2000 cols: 1..2000\nn: 1..50\nrepeat n: 1..rows 1..cols",
        "reference-side = 6",
    );
    stress(&home, "say", "keep kept", "150").expect(0, &["for crashes and limits only"]);
    let kept = home.read("kept");
    let greatest = kept.split(['\0', ' ', '\n']).filter_map(|it| it.parse::<u32>().ok()).max();
    assert_eq!(greatest, Some(6));
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let flags = ["--command", &actor("say"), "--generator", &actor("deaf"), "--count=9"];
    Home::empty()
        .judge(&[&["stress"], &flags[..]].concat())
        .expect(0, &["only 1 different input in 9"]);
}

#[test]
fn an_input_is_not_saved_if_the_samples_contradict_its_description() {
    let home = home("rows: 1..5 cols: 1..5\ngrid rows cols 0..1", "");
    home.sample("p/a", "1 3\n011\n", "2");
    let said = ["add `unspaced`", "RE", "it is not saved"];
    home.judge(&["stress", "p", "--command", &actor("exit 1")]).expect(1, &said);
    assert_eq!(home.names("samples/p"), ["a.in", "a.out"]);
}

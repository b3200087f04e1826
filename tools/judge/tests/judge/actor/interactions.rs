//! Both sides of an interaction: the interactor sends a number, and wants its double.

use std::process::exit;

fn hear() -> Option<u64> {
    std::io::stdin().lines().next()?.ok()?.trim().parse().ok()
}

/// The input is the number of rounds.
pub fn interact(is_kattis: bool, arguments: &[String]) -> ! {
    let rounds: u64 = std::fs::read_to_string(&arguments[0]).unwrap().trim().parse().unwrap();
    for round in 1..=rounds {
        println!("{round}");
        if hear() != Some(2 * round) {
            let message = format!("{round} was not doubled");
            if is_kattis {
                std::fs::write(format!("{}judgemessage.txt", arguments[2]), message).unwrap();
                exit(43);
            }
            eprintln!("{message}");
            exit(1);
        }
    }
    println!("0");
    if !is_kattis {
        std::fs::write(&arguments[1], "7 3").unwrap();
    }
    exit(if is_kattis { 42 } else { 0 })
}

pub fn double(flaw: &str) -> ! {
    loop {
        match (hear().expect("no number came"), flaw) {
            (0, "chatty") => (0..100_000).for_each(|_| println!("nobody listens")),
            (0, "late-crash") => exit(3),
            (0, _) => {}
            (2, "crash") => panic!("two is too many"),
            (2, "ramble") => (5..100_000).for_each(|number| println!("{number}")),
            (2, "quit") => exit(0),
            (2, "mute") => continue,
            (number, _) => {
                println!("{}", if (number, flaw) == (2, "wrong") { 5 } else { 2 * number });
                continue;
            }
        }
        exit(0)
    }
}

/// As a Python interactor dies, after it has heard the solution.
pub fn raise() -> ! {
    println!("1");
    hear();
    eprintln!("Traceback (most recent call last):\nKeyError: 'n'");
    exit(1)
}

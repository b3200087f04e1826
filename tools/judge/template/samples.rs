// `cargo test` runs the problem's samples through `judge`. This build is not optimised, so the
// limits are loose; `judge test` applies the real ones.

#[test]
fn samples() {
    let solution = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    let test = |judge: &mut std::process::Command| {
        judge.args(["test", env!("CARGO_PKG_NAME"), "--command", solution]);
        judge.args(["--time-limit-ms=20000", "--memory-limit-mb=1024"]).output()
    };
    let mut result = test(std::process::Command::new("cargo").arg("judge")).unwrap();
    // Cargo's own failure, as where the workspace has no such alias.
    if result.status.code() == Some(101) {
        let why = String::from_utf8_lossy(&result.stderr).into_owned();
        result = test(&mut std::process::Command::new("judge"))
            .unwrap_or_else(|_| panic!("`judge` is not installed, and `cargo judge` says:\n{}", why));
    }
    let said = [result.stdout, result.stderr].concat();
    for line in String::from_utf8_lossy(&said).lines() {
        // To repeat a case is to build it again, and not to run this binary.
        println!("{}", line.split(" --command ").next().unwrap());
    }
    assert!(result.status.success(), "the samples did not all pass");
}

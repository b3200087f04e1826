// `cargo test` runs the problem's samples through `judge`, which builds the code that is on disk.
// Other tests may keep the machine busy, so the limits are loose; `judge test` applies the real ones.

#[test]
fn samples() {
    let test = |judge: &mut std::process::Command| {
        judge.args(["test", env!("CARGO_PKG_NAME")]);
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
        // A case is repeated under the real limits.
        println!("{}", line.split(" --time-limit-ms=").next().unwrap());
    }
    assert!(result.status.success(), "the samples did not all pass");
}

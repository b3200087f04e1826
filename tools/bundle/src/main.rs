fn main() -> std::process::ExitCode {
    bundle::main()
}

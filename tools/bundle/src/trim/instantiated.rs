//! Reads from LLVM IR which of a submission's functions rustc instantiated.

use crate::compiler::FILE_NAME;
use crate::emit::Text;
use crate::source::Extent;
use std::collections::HashSet;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Instance {
    /// The start of the source line that names it.
    pub line: Option<Extent>,
    pub name: String,
    /// Its generic arguments.
    arguments: String,
}

/// Each is a line such as `!7 = distinct !DISubprogram(name: "f<u8>", file: !2, line: 4, …)`.
pub fn instances(ir: &str, text: &Text) -> Vec<Instance> {
    let entries = || ir.lines().filter(|line| line.starts_with('!'));
    let our_file = format!("!DIFile(filename: \"{FILE_NAME}\"");
    let files = entries().filter(|line| line.contains(&our_file));
    let files: HashSet<_> = files.filter_map(|line| line.split(' ').next()).collect();
    let instance = |entry: &str| {
        let (name, fields) =
            entry.split_once("distinct !DISubprogram(name: \"")?.1.split_once('"')?;
        let field = |key| fields.split(", ").find_map(|field| field.strip_prefix(key));
        field("file: ").filter(|file| files.contains(file))?;
        let line = text.origin(field("line: ")?.parse::<usize>().ok()? - 1);
        let (name, arguments) = name.split_once('<').unwrap_or((name, ""));
        // Impls are numbered, on Windows as `impl$3`, and pruning renumbers them.
        let arguments = arguments.replace("impl$", "impl#");
        let arguments = arguments.split("impl#").map(|it| it.trim_start_matches(char::is_numeric));
        Some(Instance { line, name: name.into(), arguments: arguments.collect() })
    };
    entries().filter_map(instance).collect()
}

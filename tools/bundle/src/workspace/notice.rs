//! The short licence notice that stays with other people's code.

use super::{Crate, Role};
use std::collections::BTreeSet;

impl Crate {
    /// Comment lines; empty for the user's own code.
    pub fn notice(&self) -> String {
        let package = &self.package;
        if self.role != Role::ThirdParty && (self.in_workspace || package.license.is_none()) {
            return String::new();
        }
        let licence = package.license.as_deref().unwrap_or("see its licence file");
        let mut lines = vec![format!("{} {}, licence: {licence}", package.name, package.version)];
        let authors = package.authors.iter().filter_map(|author| author.split('<').next());
        let mut credit: Vec<_> = self.copyright_lines().into_iter().collect();
        credit.extend(authors.map(|name| name.trim().to_string()).filter(|name| !name.is_empty()));
        credit.extend(package.repository.clone());
        if !credit.is_empty() {
            lines.push(credit.join(", "));
        }
        lines.iter().map(|line| format!("// {}\n", line.replace(['\n', '\r'], " "))).collect()
    }

    fn copyright_lines(&self) -> BTreeSet<String> {
        let mut lines = BTreeSet::new();
        for entry in std::fs::read_dir(self.folder()).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().to_uppercase();
            if name.starts_with("LICEN") || name.starts_with("COPY") {
                let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
                // A year tells a real notice from the blank form in the Apache licence.
                let is_notice =
                    |line: &&str| line.starts_with("Copyright") && line.contains(char::is_numeric);
                lines.extend(text.lines().map(str::trim).filter(is_notice).map(String::from));
            }
        }
        lines
    }
}

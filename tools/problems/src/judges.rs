//! What each online judge compiles with.

use anyhow::{Result, bail};

#[derive(Clone, Copy)]
enum Limit {
    Bytes(usize),
    Characters(usize),
    AssumedBytes(usize),
}

/// One row of the table of judges.
pub struct Judge {
    pub name: &'static str,
    /// Where its problems are; subdomains count too.
    pub hosts: &'static [&'static str],
    pub rustc: Option<&'static str>,
    editions: &'static [u16],
    pub cfgs: &'static [&'static str],
    limit: Limit,
    /// Package names, each with its version where that is known.
    pub provided: &'static [(&'static str, Option<&'static str>)],
}

/// The cautious values, for whatever is not known.
const OTHER: Judge = Judge {
    name: "other",
    hosts: &[],
    rustc: None,
    editions: &[2021],
    cfgs: &[],
    limit: Limit::AssumedBytes(64 << 10),
    provided: &[],
};

#[rustfmt::skip]
pub static JUDGES: [Judge; 15] = {
    use Limit::{AssumedBytes, Bytes, Characters};
    const ONLINE: &[&str] = &["ONLINE_JUDGE"];
    const ITERTOOLS: (&str, Option<&str>) = ("itertools", Some("0.14"));
    [
        Judge { name: "aoj", hosts: &["u-aizu.ac.jp"], rustc: Some("1.79"), ..OTHER },
        Judge { name: "atcoder", hosts: &["atcoder.jp"],
                rustc: Some("1.89"), editions: &[2024], limit: AssumedBytes(512 << 10),
                provided: &[ITERTOOLS, ("proconio", Some("0.5"))], ..OTHER },
        Judge { name: "boj", hosts: &["acmicpc.net", "boj.kr"],
                rustc: Some("1.73"), editions: &[2018, 2021], ..OTHER },
        Judge { name: "codeforces", hosts: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
                rustc: Some("1.89"), editions: &[2021, 2024], cfgs: ONLINE,
                limit: Bytes(64 << 10), ..OTHER },
        Judge { name: "codingame", hosts: &["codingame.com"],
                rustc: Some("1.90"), limit: Characters(100_000),
                provided: &[ITERTOOLS, ("rand", None), ("regex", None), ("chrono", None), ("libc", None), ("time", None)],
                ..OTHER },
        Judge { name: "cses", hosts: &["cses.fi"],
                rustc: Some("1.75"), limit: Bytes(128_000), provided: &[("rand", Some("0.8"))], ..OTHER },
        Judge { name: "dmoj", hosts: &["dmoj.ca"],
                rustc: Some("1.83"), limit: Characters(65_536),
                provided: &[("libc", None), ("rand", None)], ..OTHER },
        Judge { name: "jungol", hosts: &["jungol.co.kr"],
                rustc: Some("1.95"), editions: &[2018, 2021, 2024], cfgs: ONLINE, ..OTHER },
        Judge { name: "kattis", hosts: &["kattis.com"],
                rustc: Some("1.85"), limit: Bytes(128 << 10), ..OTHER },
        Judge { name: "kickstart", ..OTHER },
        Judge { name: "library-checker", hosts: &["judge.yosupo.jp"],
                rustc: Some("1.94"), editions: &[2024], limit: Bytes(1 << 20), ..OTHER },
        Judge { name: "luogu", hosts: &["luogu.com.cn", "luogu.com", "luogu.org"],
                rustc: Some("1.88"), editions: &[2024], ..OTHER },
        Judge { name: "qoj", hosts: &["qoj.ac"], rustc: Some("1.84"), ..OTHER },
        Judge { name: "yukicoder", hosts: &["yukicoder.me"], rustc: Some("1.97"), ..OTHER },
        OTHER,
    ]
};

impl Judge {
    pub fn named(name: &str) -> Result<&'static Self> {
        match JUDGES.iter().find(|judge| judge.name.eq_ignore_ascii_case(name)) {
            Some(judge) => Ok(judge),
            None => {
                let hint = crate::did_you_mean(name, JUDGES.iter().map(|judge| judge.name));
                bail!("no judge is named `{name}`{hint} (see --list-judges)")
            }
        }
    }

    pub fn of_site(site: &str) -> &'static Self {
        Self::named(site).unwrap_or(&OTHER)
    }

    pub fn at_host(host: &str) -> Option<&'static Self> {
        let is_at = |known: &&str| format!(".{host}").ends_with(&format!(".{known}"));
        JUDGES.iter().find(|judge| judge.hosts.iter().any(is_at))
    }

    /// The judge that an unknown `site` was probably meant to name.
    pub fn meant_by(site: &str) -> Option<&'static Self> {
        if Self::named(site).is_ok() {
            return None;
        }
        let site = site.trim().to_lowercase();
        let is_near = |judge: &&Self| {
            // `poj` and `loj` are judges in their own right.
            let is_another =
                site != judge.name && site.ends_with("oj") && judge.name.ends_with("oj");
            let is_typo =
                strsim::damerau_levenshtein(&site, judge.name) <= (judge.name.len() / 4).max(1);
            let names_host = |host: &&str| *host == site || host.rsplit('.').nth(1) == Some(&site);
            let is_part = site.len() > 4
                && (judge.name.contains(&site) || judge.hosts.iter().any(names_host));
            is_typo && !is_another || is_part || site.starts_with(judge.name)
        };
        JUDGES.iter().filter(|judge| judge.name != OTHER.name).find(is_near)
    }

    /// The package's own edition if the judge offers it, and otherwise the judge's newest.
    pub fn edition_for(&self, own: u16) -> u16 {
        let newest = self.editions[self.editions.len() - 1];
        if self.editions.contains(&own) { own } else { newest }
    }

    /// Warns if the judge's version of a crate that it provides is not ours.
    pub fn version_warning(&self, package: &cargo_metadata::Package) -> Option<String> {
        let theirs = self.provided.iter().find(|(name, _)| package.name == name)?.1?;
        let (name, ours) = (&package.name, package.version.to_string());
        let differs = !ours.starts_with(&format!("{theirs}."));
        differs.then(|| {
            format!("{} provides {name} {theirs}, but this was checked against {ours}", self.name)
        })
    }

    /// Fails over a known limit; over an assumed one, gives a warning.
    pub fn check_size(&self, text: &str, minified: bool) -> Result<Option<String>> {
        let size = match self.limit {
            Limit::Characters(_) => text.chars().count(),
            _ => text.len(),
        };
        let (most, unit, assumed) = self.limit.parts();
        if size <= most {
            return Ok(None);
        }
        let advice = if minified {
            "it is minified already, so use less of the libraries"
        } else {
            "try --minify"
        };
        let kind = if assumed { "assumed limit" } else { "limit" };
        let message = format!(
            "the submission has {size} {unit}, over {}'s {kind} of {most}; {advice}",
            self.name
        );
        if assumed { Ok(Some(message)) } else { bail!(message) }
    }
}

impl Limit {
    fn parts(self) -> (usize, &'static str, bool) {
        match self {
            Self::Bytes(most) => (most, "bytes", false),
            Self::Characters(most) => (most, "characters", false),
            Self::AssumedBytes(most) => (most, "bytes", true),
        }
    }
}

/// The table that `--list-judges` prints.
pub fn table() -> String {
    let row = |[name, rustc, editions, cfgs, limit, provided]: [&str; 6]| {
        format!("{name:16} {rustc:6} {editions:15} {cfgs:13} {limit:23} {provided}\n")
    };
    let list =
        |words: Vec<String>, glue| if words.is_empty() { "-".into() } else { words.join(glue) };
    let mut table = row(["JUDGE", "RUSTC", "EDITIONS", "CFGS", "SOURCE LIMIT", "PROVIDED CRATES"]);
    for judge in &JUDGES {
        let (most, unit, assumed) = judge.limit.parts();
        let provided = judge.provided.iter().map(|(name, version)| match version {
            Some(version) => format!("{name} {version}"),
            None => name.to_string(),
        });
        table += &row([
            judge.name,
            judge.rustc.unwrap_or("-"),
            &list(judge.editions.iter().map(u16::to_string).collect(), " "),
            &list(judge.cfgs.iter().map(|cfg| cfg.to_string()).collect(), " "),
            &format!("{most} {unit}{}", if assumed { " (assumed)" } else { "" }),
            &list(provided.collect(), ", "),
        ]);
    }
    table
}

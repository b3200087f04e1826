//! A problem's name, judge and link, from any one of its name or its link.

use anyhow::{Context, Result, ensure};

/// A site as `bundle --list-judges` names it, its host, and the path before a problem's id.
const SITES: [(&str, &str, Option<&str>); 11] = [
    ("atcoder", "atcoder.jp", None),
    ("boj", "acmicpc.net", Some("problem")),
    ("boj", "boj.kr", None),
    ("codeforces", "codeforces.com", None),
    ("codingame", "codingame.com", None),
    ("cses", "cses.fi", Some("problemset/task")),
    ("dmoj", "dmoj.ca", Some("problem")),
    ("jungol", "jungol.co.kr", Some("problem")),
    ("kattis", "open.kattis.com", Some("problems")),
    ("library-checker", "judge.yosupo.jp", Some("problem")),
    ("luogu", "luogu.com.cn", Some("problem")),
];
const MAX_NAME: usize = 64;

pub struct Address {
    /// Lower-case letters, digits, `-` and `_`: safe as a folder and as a package.
    pub name: String,
    pub site: String,
    /// Empty if unknown. It holds nothing that ends a string or a comment.
    pub url: String,
}

impl Address {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let is_link = text
            .split_once('/')
            .is_some_and(|(host, _)| host.trim_matches('.').contains(['.', ':']));
        if is_link { Self::from_url(text) } else { Self::from_name(&text.to_ascii_lowercase()) }
    }

    fn from_name(name: &str) -> Result<Self> {
        ensure!(
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
                && name.len() <= MAX_NAME,
            "{name:?} is neither a URL nor a name such as boj-1926: a letter, then letters, \
             digits, `-` and `_`, {MAX_NAME} at most"
        );
        let known = SITES.iter().find_map(|&(site, host, path)| {
            let id = name.strip_prefix(site)?.strip_prefix('-')?;
            Some((site, link(site, host, path, id).unwrap_or_default()))
        });
        let other = name.split_once('-').map_or("other", |(site, _)| site);
        let (site, url) = known.unwrap_or((other, String::new()));
        Ok(Self { name: name.into(), site: site.into(), url })
    }

    pub fn from_url(url: &str) -> Result<Self> {
        let no_problem = || format!("{:?} is not a problem's URL", crate::report::excerpt(url));
        let (scheme, rest) = url.trim().split_once("://").unwrap_or(("https", url.trim()));
        ensure!(["http", "https"].contains(&scheme) && rest.len() < 2000, no_problem());
        let lower = rest.split('#').next().unwrap_or_default().to_ascii_lowercase();
        let (path, query) = lower.split_once('?').unwrap_or((&lower, ""));
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let (host, parts) = parts.split_first().with_context(no_problem)?;
        let is_at = |known: &str| {
            format!(".{host}").ends_with(&format!(".{}", known.trim_start_matches("open.")))
        };
        let known = SITES.iter().find(|(_, known, _)| is_at(known)).map(|(site, ..)| *site);
        let label = host.trim_start_matches("www.").split(['.', ':']).next().map(slug);
        let site =
            known.map(String::from).or(label.filter(|it| it.starts_with(char::is_alphabetic)));
        let site = site.unwrap_or("other".into());
        let id = slug(&id_of(known, parts, query).with_context(no_problem)?);
        ensure!(!id.is_empty(), no_problem());
        // A long id keeps its end, which is where neighbouring problems differ.
        let site = &site[..site.len().min(20)];
        let id = &id[id.len().saturating_sub(MAX_NAME - site.len() - 1)..];
        let escape =
            |byte: u8| match byte.is_ascii_alphanumeric() || b"-._~:/?#@!&+,;=%".contains(&byte) {
                true => char::from(byte).to_string(),
                false => format!("%{byte:02X}"),
            };
        let url = format!("{scheme}://{}", rest.bytes().map(escape).collect::<String>());
        Ok(Self { name: format!("{site}-{id}"), site: site.into(), url })
    }
}

fn link(site: &str, host: &str, path: Option<&str>, id: &str) -> Option<String> {
    let path = match site {
        "codeforces" => {
            let (contest, index) = id.split_at(id.find(char::is_alphabetic).filter(|&at| at > 0)?);
            format!("problemset/problem/{contest}/{}", index.to_uppercase())
        }
        "atcoder" => format!("contests/{}/tasks/{id}", id.rsplit_once('_')?.0),
        "luogu" => format!("{}/{}", path?, id.to_uppercase()),
        _ => format!("{}/{id}", path?),
    };
    Some(format!("https://{host}/{path}"))
}

fn id_of(site: Option<&str>, parts: &[&str], query: &str) -> Option<String> {
    let value = |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key));
    let after = |word: &str| parts.iter().skip_while(|part| **part != word).nth(1).copied();
    let is_filler =
        |part: &&str| ["problem", "problems", "problemset", "contest", "gym"].contains(part);
    let telling = parts.iter().copied().filter(|part| !is_filler(part)).collect::<Vec<_>>();
    let in_query = value("code=").or(value("pid=")).or(value("id="));
    let Some(site) = site else {
        let id = telling.iter().copied().chain([query]).collect::<Vec<_>>();
        return Some(id.join("-"));
    };
    let is_number = |part: &str| part.parse::<u64>().is_ok();
    match (site, parts) {
        ("codeforces", _) if parts.contains(&"problem") => {
            telling.last_chunk::<2>().map(|last| last.concat())
        }
        ("jungol", _) if in_query.is_some() => in_query.map(String::from),
        ("boj", [id] | ["problem", id]) => is_number(id).then(|| id.to_string()),
        // In a contest, a problem's id is only its place there.
        ("boj" | "jungol", ["contest", ..]) if telling.len() > 1 => {
            Some(format!("contest-{}", telling.join("-")))
        }
        ("cses", [contest, "task", id]) if is_number(contest) => Some(format!("{contest}-{id}")),
        ("codingame", [_, .., id]) => Some(id.to_string()),
        ("boj" | "codeforces", _) => None,
        _ => ["problem", "problems", "task", "tasks"].into_iter().find_map(after).map(String::from),
    }
}

fn slug(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

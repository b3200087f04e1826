//! A problem's name, judge and link, from any one of its name or its link.

use super::id::{self, Url, slug};
use anyhow::{Context, Result, ensure};
use problems::judges::{JUDGES, Judge};

const MAX_NAME: usize = 64;
/// First labels of a host that name no judge.
const PREFIXES: [&str; 9] = ["www", "acm", "oj", "new", "old", "judge", "beta", "open", "m"];

pub struct Address {
    /// Lower-case letters, digits, `-` and `_`: safe as a folder and as a package.
    pub name: String,
    pub site: String,
    /// Empty if unknown. It holds nothing that ends a string or a comment.
    pub url: String,
    /// Whether no other problem can have this name.
    pub is_certain: bool,
}

impl Address {
    /// What a user typed: a name or a link.
    pub fn parse(text: &str, title: &str) -> Result<Self> {
        let text = text.trim();
        let is_link = text
            .split_once('/')
            .is_some_and(|(host, _)| host.trim_matches('.').contains(['.', ':']));
        if is_link {
            Self::from_url(text, title, false)
        } else {
            Self::from_name(&text.to_ascii_lowercase())
        }
    }

    /// A page that is known to hold a problem gets a name, whatever the shape of its link.
    pub fn of_a_problem(url: &str, title: &str) -> Result<Self> {
        Self::from_url(url, title, true)
    }

    /// Whether a link is to the same page.
    pub fn is_at(&self, url: &str) -> bool {
        let page = |url: &str| {
            let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
            rest.trim_start_matches("www.").trim_end_matches('/').to_string()
        };
        page(url) == page(&self.url)
    }

    fn from_name(name: &str) -> Result<Self> {
        ensure!(
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
                && name.len() <= MAX_NAME,
            "{name:?} is neither a URL nor a name such as boj-1926: a letter, then letters, \
             digits, `-` and `_`, {MAX_NAME} at most"
        );
        let known = JUDGES.iter().find_map(|judge| {
            let id = name.strip_prefix(judge.name)?.strip_prefix('-')?;
            Some((judge.name, id::link(judge, id).unwrap_or_default()))
        });
        let other = name.split_once('-').map_or("other", |(site, _)| site);
        let (site, url) = known.unwrap_or((other, String::new()));
        Ok(Self { name: name.into(), site: site.into(), url, is_certain: true })
    }

    fn from_url(text: &str, title: &str, is_a_problem: bool) -> Result<Self> {
        let no_problem = || format!("{:?} is not a problem's URL", crate::report::excerpt(text));
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("https", text.trim()));
        ensure!(["http", "https"].contains(&scheme) && rest.len() < 2000, no_problem());
        let lower = rest.to_ascii_lowercase();
        let url = Url::parse(&lower).with_context(no_problem)?;
        let judge = Judge::at_host(url.host);
        let site = judge.map_or_else(|| site_at(url.host), |judge| judge.name.into());
        let certain = judge.and_then(|judge| id::certain(judge, &url, title)).map(|id| slug(&id));
        let mut ids = vec![certain.clone().unwrap_or_default()];
        if is_a_problem || !judge.is_some_and(|judge| judge.has_only_known_links) {
            ids.push(id::guessed(&url));
        }
        if is_a_problem {
            ids.extend([slug(title), "problem".into()]);
        }
        let id = ids.iter().find(|id| !id.is_empty()).with_context(no_problem)?;
        // A long id keeps its end, which is where neighbouring problems differ.
        let kept = &id[id.len().saturating_sub(MAX_NAME - site.len() - 1)..];
        Ok(Self {
            name: format!("{site}-{}", kept.trim_start_matches('-')),
            url: format!("{scheme}://{}", rest.bytes().map(escape).collect::<String>()),
            is_certain: certain.is_some_and(|id| id == kept),
            site,
        })
    }
}

/// A name for a judge that is not in the table.
fn site_at(host: &str) -> String {
    let mut labels: Vec<_> = host.split('.').collect();
    while labels.len() > 2 && PREFIXES.contains(&labels[0]) {
        labels.remove(0);
    }
    let mut site = slug(labels[0]);
    site.truncate(20);
    if site.starts_with(char::is_alphabetic) { site } else { "other".into() }
}

fn escape(byte: u8) -> String {
    if byte.is_ascii_alphanumeric() || b"-._~:/?#@!&+,;=%".contains(&byte) {
        char::from(byte).into()
    } else {
        format!("%{byte:02X}")
    }
}

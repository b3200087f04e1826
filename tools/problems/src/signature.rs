//! The function that a judge such as LeetCode calls, as the user's `impl Solution` declares it.

use anyhow::{Context, Result, bail, ensure};
use quote::ToTokens;
use std::fmt;
use std::path::Path;

/// In the problem's crate. It holds just what the site's editor would.
pub const SOLUTION_FILE: &str = "src/solution.rs";

const INTEGERS: [&str; 10] =
    ["i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize"];
const SUPPORTED: &str = "integers, f64, bool, char, String and any Vec of them";

#[derive(Clone, PartialEq)]
pub enum Type {
    Integer(&'static str),
    Float,
    Bool,
    Char,
    String,
    Vec(Box<Type>),
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// It is passed as `&mut`.
    pub is_borrowed: bool,
}

#[derive(Clone)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
}

impl Signature {
    pub fn read(file: &Path) -> Result<Self> {
        let source = String::from_utf8_lossy(&crate::text::read(file)?).into_owned();
        Self::parse(&source).with_context(|| format!("in {}", crate::shown(file)))
    }

    pub fn parse(source: &str) -> Result<Self> {
        let file = syn::parse_file(source)
            .map_err(|error| anyhow::anyhow!("line {}: {error}", error.span().start().line))?;
        let function = entry_point(&file)?;
        ensure!(function.generics.params.is_empty(), "`{}` may not be generic", function.ident);
        let result = match &function.output {
            syn::ReturnType::Type(_, kind) if text_of(kind) != "()" => {
                Some(Type::of(kind).context("the result")?)
            }
            _ => None,
        };
        let parameters = function.inputs.iter().map(Parameter::of).collect::<Result<Vec<_>>>()?;
        let name = function.ident.to_string();
        ensure!(!parameters.is_empty(), "`{name}` has no parameter, so there is no input");
        ensure!(
            result.is_some() || parameters.iter().filter(|it| it.is_borrowed).count() == 1,
            "`{name}` returns nothing, so its answer must be in exactly one `&mut` parameter"
        );
        Ok(Self { name, parameters, result })
    }

    /// The parameter that holds the answer afterwards, if the function returns none.
    pub fn answering_parameter(&self) -> Option<usize> {
        self.parameters.iter().position(|it| it.is_borrowed && self.result.is_none())
    }

    pub fn answer(&self) -> &Type {
        let borrowed = self.answering_parameter().map(|at| &self.parameters[at].kind);
        self.result.as_ref().or(borrowed).expect("parsing has found one")
    }

    /// As in `(grid: Vec<i32>) -> i32`.
    pub fn parameters_and_result(&self) -> String {
        let declared = |Parameter { name, kind, is_borrowed }: &Parameter| {
            format!("{name}: {}{kind}", if *is_borrowed { "&mut " } else { "" })
        };
        let result = self.result.as_ref().map(|kind| format!(" -> {kind}"));
        let parameters = Vec::from_iter(self.parameters.iter().map(declared));
        format!("({}){}", parameters.join(", "), result.unwrap_or_default())
    }
}

/// The public function of `impl Solution`. Of several, it is the one that no other calls.
fn entry_point(file: &syn::File) -> Result<&syn::Signature> {
    let mut functions = Vec::new();
    for item in &file.items {
        let syn::Item::Impl(block) = item else { continue };
        for member in &block.items {
            if let syn::ImplItem::Fn(function) = member {
                functions.push((text_of(&block.self_ty) == "Solution", function));
            }
        }
    }
    let is_callable = |function: &syn::ImplItemFn| {
        matches!(function.vis, syn::Visibility::Public(_)) && function.sig.receiver().is_none()
    };
    let mut public =
        Vec::from_iter(functions.iter().filter(|it| it.0 && is_callable(it.1)).map(|it| it.1));
    if public.is_empty() {
        let is_a_class = functions.iter().any(|it| it.1.sig.receiver().is_some());
        ensure!(
            !is_a_class,
            "this problem asks for a class; only one `pub fn` in `impl Solution` can be judged"
        );
        bail!("expected Rust starter code: `impl Solution` with a `pub fn` in it");
    }
    if public.len() > 1 {
        public.retain(|function| {
            let (name, mut others) =
                (function.sig.ident.to_string(), functions.iter().map(|it| it.1));
            let calls_it =
                |other: &syn::ImplItemFn| text_of(&other.block).contains(&format!("::{name}("));
            !others.any(|other| other.sig.ident != name && calls_it(other))
        });
    }
    match public[..] {
        [only] => Ok(&only.sig),
        _ => bail!(
            "`impl Solution` has several public functions; keep `pub` only on the one that the judge calls"
        ),
    }
}

/// Without spaces.
fn text_of(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string().replace(' ', "")
}

impl Parameter {
    fn of(argument: &syn::FnArg) -> Result<Self> {
        let syn::FnArg::Typed(typed) = argument else { bail!("the function may not take `self`") };
        let name = match &*typed.pat {
            syn::Pat::Ident(pattern) => pattern.ident.to_string(),
            _ => "_".into(),
        };
        let (kind, is_borrowed) = match &*typed.ty {
            syn::Type::Reference(reference) if reference.mutability.is_some() => {
                (&*reference.elem, true)
            }
            kind => (kind, false),
        };
        Ok(Self { kind: Type::of(kind).with_context(|| format!("`{name}`"))?, name, is_borrowed })
    }
}

impl Type {
    fn of(syntax: &syn::Type) -> Result<Self> {
        let text = text_of(syntax);
        Self::named(&text).with_context(|| match text.contains("Node") {
            true => format!("a linked list or a tree is not supported, only {SUPPORTED}"),
            false => format!("`{text}` is not supported, only {SUPPORTED}"),
        })
    }

    fn named(text: &str) -> Option<Self> {
        Some(match text {
            "f64" => Self::Float,
            "bool" => Self::Bool,
            "char" => Self::Char,
            "String" => Self::String,
            _ => match text.strip_prefix("Vec<") {
                Some(inner) => Self::Vec(Self::named(inner.strip_suffix('>')?)?.into()),
                None => Self::Integer(INTEGERS.into_iter().find(|name| *name == text)?),
            },
        })
    }

    pub fn element(&self) -> Option<&Self> {
        if let Self::Vec(element) = self { Some(element) } else { None }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(name) => f.write_str(name),
            Self::Float => f.write_str("f64"),
            Self::Bool => f.write_str("bool"),
            Self::Char => f.write_str("char"),
            Self::String => f.write_str("String"),
            Self::Vec(element) => write!(f, "Vec<{element}>"),
        }
    }
}

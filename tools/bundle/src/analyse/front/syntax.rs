//! A node's own syntax, without that of its children.

pub enum Syntax {
    Root(Vec<syn::Attribute>),
    Item(Box<syn::Item>),
    ImplItem(Box<syn::ImplItem>),
    TraitItem(Box<syn::TraitItem>),
    ForeignItem(Box<syn::ForeignItem>),
    /// The last token of a leaf of a `use`.
    Leaf(proc_macro2::Span),
}

impl Syntax {
    pub fn item(&self) -> Option<&syn::Item> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub fn attributes(&self) -> &[syn::Attribute] {
        use syn::{ForeignItem, ImplItem, Item, TraitItem};
        macro_rules! of {
            ($value:expr, $kind:ident: $($variant:ident)*) => {
                match &**$value {
                    $($kind::$variant(inner) => &inner.attrs[..],)*
                    _ => &[],
                }
            };
        }
        match self {
            Self::Root(attributes) => attributes,
            Self::Item(item) => {
                of!(item, Item: Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct
                Trait TraitAlias Type Union Use)
            }
            Self::ImplItem(item) => of!(item, ImplItem: Const Fn Type Macro),
            Self::TraitItem(item) => of!(item, TraitItem: Const Fn Type Macro),
            Self::ForeignItem(item) => of!(item, ForeignItem: Fn Static Type Macro),
            Self::Leaf(_) => &[],
        }
    }

    /// The macro that it calls, if it is a call.
    pub fn call(&self) -> Option<&syn::Macro> {
        match self {
            Self::Item(item) => match &**item {
                syn::Item::Macro(item) if item.ident.is_none() => Some(&item.mac),
                _ => None,
            },
            Self::ImplItem(item) => match &**item {
                syn::ImplItem::Macro(item) => Some(&item.mac),
                _ => None,
            },
            Self::TraitItem(item) => match &**item {
                syn::TraitItem::Macro(item) => Some(&item.mac),
                _ => None,
            },
            Self::ForeignItem(item) => match &**item {
                syn::ForeignItem::Macro(item) => Some(&item.mac),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn span(&self) -> proc_macro2::Span {
        use syn::spanned::Spanned;
        match self {
            Self::Root(_) => proc_macro2::Span::call_site(),
            Self::Item(item) => item.span(),
            Self::ImplItem(item) => item.span(),
            Self::TraitItem(item) => item.span(),
            Self::ForeignItem(item) => item.span(),
            Self::Leaf(span) => *span,
        }
    }
}

/// syn hangs a statement's attributes on its leftmost expression.
pub fn outer_attributes(expr: &syn::Expr) -> &[syn::Attribute] {
    use syn::Expr;
    macro_rules! of {
        ($($variant:ident)*) => {
            match expr {
                $(Expr::$variant(inner) => &inner.attrs[..],)*
                Expr::Assign(syn::ExprAssign { left, .. }) | Expr::Binary(syn::ExprBinary { left, .. }) => outer_attributes(left),
                Expr::Cast(cast) => outer_attributes(&cast.expr),
                _ => &[],
            }
        };
    }
    of!(Array Async Await Block Break Call Closure Const Continue Field ForLoop If Index Lit Loop Macro Match
        MethodCall Paren Path Reference Repeat Return Struct Try Tuple Unary Unsafe While)
}

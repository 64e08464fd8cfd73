//! One line for each thing that a user's code can rely on.

use std::collections::BTreeSet;

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, Generics, ImplItem, Item, ItemImpl, Token, TraitItem, Type};

use crate::sources::{Crate, Place, as_enum, has, is_public};

pub fn api(library: &Crate) -> BTreeSet<String> {
    let (exports, mut lines) = (library.exports(&Place::new()), BTreeSet::new());
    let mut add = |name: &Place, facts: Vec<String>| {
        lines.extend(facts.iter().map(|fact| format!("{}  {}", name.join("::"), tidy(fact))));
    };
    for (name, _, item) in &exports {
        add(name, facts(item));
    }
    for (module, items) in &library.modules {
        let place = |path: &syn::Path| {
            let names: Vec<_> = path.segments.iter().map(|each| each.ident.to_string()).collect();
            library.resolve(module, &names)
        };
        let name = |place: Option<Place>| {
            exports.iter().find(|(_, own, _)| Some(own) == place.as_ref()).map(|(name, ..)| name)
        };
        for item in items {
            let Item::Impl(block) = item else { continue };
            let (of, subject) = (
                block.trait_.as_ref().and_then(|(_, of, _)| place(of)),
                subject(block).and_then(place),
            );
            // Both must be public, or else from outside the crate.
            let is_private =
                |place: &Option<Place>| place.is_some() && name(place.clone()).is_none();
            if !is_private(&of)
                && !is_private(&subject)
                && let Some(owner) = name(subject).or(name(of))
            {
                add(owner, impl_facts(block));
            }
        }
    }
    lines
}

fn subject(block: &ItemImpl) -> Option<&syn::Path> {
    let plain = if let Type::Reference(to) = &*block.self_ty { &to.elem } else { &block.self_ty };
    if let Type::Path(named) = &**plain { Some(&named.path) } else { None }
}

fn facts(item: &Item) -> Vec<String> {
    match item {
        Item::Const(item) => vec![format!("const: {}", text(&item.ty))],
        Item::Static(item) => vec![format!("static: {}", text(&item.ty))],
        Item::Fn(item) => vec![text(&item.sig)],
        Item::Use(_) => vec!["from another crate".to_owned()],
        Item::Type(item) => vec![format!("type{} = {}", bounds(&item.generics), text(&item.ty))],
        Item::Struct(item) => {
            let is_open = item.fields.iter().all(|field| is_public(&field.vis, &field.attrs));
            let kind = if is_open { "struct" } else { "opaque struct" };
            let public =
                (0..).zip(&item.fields).filter(|(_, field)| is_public(&field.vis, &field.attrs));
            let mut facts = type_facts(kind, &item.attrs, &item.generics);
            facts.extend(public.map(|(at, field)| format!("field {}", field_fact(at, field))));
            facts
        }
        Item::Enum(item) => {
            let mut facts = type_facts("enum", &item.attrs, &item.generics);
            facts.extend(item.variants.iter().flat_map(variant_facts));
            facts
        }
        Item::Macro(call) => {
            let variants = as_enum(call).into_iter().flat_map(|item| item.variants);
            let mut facts = vec![format!("enum by {}!", text(&call.mac.path))];
            facts.extend(variants.flat_map(|variant| variant_facts(&variant)));
            facts
        }
        Item::Trait(item) => {
            let mut facts =
                vec![format!("trait{}: {}", bounds(&item.generics), text(&item.supertraits))];
            facts.extend(item.items.iter().filter_map(trait_fact));
            facts
        }
        _ => panic!("no description for {}", text(item)),
    }
}

fn type_facts(kind: &str, attrs: &[Attribute], generics: &Generics) -> Vec<String> {
    let derived = attrs.iter().filter(|attr| attr.path().is_ident("derive")).flat_map(|attr| {
        attr.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).unwrap()
    });
    let mut facts = vec![format!("{}{kind}{}", growing(attrs), bounds(generics))];
    facts.extend(derived.map(|path| format!("derive {}", path.segments.last().unwrap().ident)));
    facts
}

fn variant_facts(variant: &syn::Variant) -> Vec<String> {
    let (name, growing) = (&variant.ident, growing(&variant.attrs));
    let shape = match variant.fields {
        Fields::Named(_) => " { .. }",
        Fields::Unnamed(_) => "(..)",
        Fields::Unit => "",
    };
    let spelled = variant.discriminant.as_ref().map(|(_, value)| format!(" = {}", text(value)));
    let mut facts = vec![format!("{growing}variant {name}{shape}{}", spelled.unwrap_or_default())];
    let fields = (0..).zip(&variant.fields);
    facts.extend(fields.map(|(at, field)| format!("field {name}.{}", field_fact(at, field))));
    facts
}

fn field_fact(at: usize, field: &syn::Field) -> String {
    format!("{}: {}", field.ident.as_ref().map_or(at.to_string(), text), text(&field.ty))
}

fn trait_fact(item: &TraitItem) -> Option<String> {
    match item {
        TraitItem::Fn(method) if has(&method.attrs, "doc (hidden)") => None,
        TraitItem::Fn(method) if method.default.is_some() => {
            Some(format!("provided {}", text(&method.sig)))
        }
        TraitItem::Fn(method) => Some(format!("required {}", text(&method.sig))),
        TraitItem::Type(own) => Some(format!("type {}: {}", own.ident, text(&own.bounds))),
        _ => Some(text(item)),
    }
}

fn impl_facts(block: &ItemImpl) -> Vec<String> {
    let (generics, subject, clause) =
        (&block.generics, &block.self_ty, &block.generics.where_clause);
    let of = block.trait_.as_ref().map(|(_, of, _)| {
        let of = of.segments.last();
        quote!(#of for)
    });
    let head = text(&quote!(impl #generics #of #subject #clause));
    let members = block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(own) if is_public(&own.vis, &own.attrs) => Some(text(&own.sig)),
        ImplItem::Const(own) if is_public(&own.vis, &own.attrs) => {
            Some(format!("const {}: {}", own.ident, text(&own.ty)))
        }
        ImplItem::Type(own) => Some(format!("type {} = {}", own.ident, text(&own.ty))),
        _ => None,
    });
    members.map(|member| format!("{head}: {member}")).chain(of.map(|_| head.clone())).collect()
}

fn growing(attrs: &[Attribute]) -> &str {
    if has(attrs, "non_exhaustive") { "non-exhaustive " } else { "" }
}

fn bounds(generics: &Generics) -> String {
    format!("{} {}", text(generics), text(&generics.where_clause))
}

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

/// Takes out the spaces between tokens, and what makes no difference to a caller.
fn tidy(text: &str) -> String {
    let swaps = [
        (" :: ", "::"),
        (" : ", ": "),
        (" ,", ","),
        (" ;", ";"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        ("& ", "&"),
        (" (", "("),
        (":(", ": ("),
        (",(", ", ("),
        ("->(", "-> ("),
        ("=(", "= ("),
        ("? ", "?"),
        ("type  =", "type ="),
        (",)", ")"),
        ("(mut ", "("),
        (", mut ", ", "),
    ];
    let tidied = swaps.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    tidied.trim_end_matches([' ', ',', ':']).to_owned()
}

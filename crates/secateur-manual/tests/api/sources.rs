//! A crate's modules, and the names under which its users reach their items.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, Item, UseTree, Visibility};

/// The way to a module or an item from the crate's root.
pub type Place = Vec<String>;

pub struct Crate {
    pub modules: BTreeMap<Place, Vec<Item>>,
}

impl Crate {
    pub fn read(src: &Path) -> Self {
        let mut this = Self { modules: BTreeMap::new() };
        this.add(Place::new(), parse(&src.join("lib.rs")), src);
        this
    }

    fn add(&mut self, place: Place, items: Vec<Item>, folder: &Path) {
        for item in &items {
            let Item::Mod(module) = item else { continue };
            let inner = folder.join(module.ident.to_string());
            let items = match &module.content {
                Some((_, items)) => items.clone(),
                None if inner.join("mod.rs").exists() => parse(&inner.join("mod.rs")),
                None => parse(&inner.with_extension("rs")),
            };
            if !has(&module.attrs, "cfg (test)") {
                self.add(child(&place, &module.ident), items, &inner);
            }
        }
        self.modules.insert(place, items);
    }

    /// Each name that users can write, with the place and the item that it stands for.
    pub fn exports(&self, module: &Place) -> Vec<(Place, Place, &Item)> {
        let mut exports = Vec::new();
        for item in &self.modules[module] {
            match (item, header(item)) {
                (Item::Use(import), _) if is_public(&import.vis, &import.attrs) => {
                    for (name, path) in imports(&import.tree) {
                        // What comes from another crate is known here only by its name.
                        let Some(place) = self.resolve(module, &path) else {
                            assert!(path[0].starts_with("secateur") && name != "*", "{path:?}");
                            exports.push((child(module, &name), path, item));
                            continue;
                        };
                        let item = self.item(&place).expect("an item, and not a module");
                        exports.push((child(module, &name), place, item));
                    }
                }
                (Item::Mod(_), Some((name, true))) => {
                    exports.extend(self.exports(&child(module, &name)));
                }
                (_, Some((name, true))) => {
                    exports.push((child(module, &name), child(module, &name), item));
                }
                _ => {}
            }
        }
        exports
    }

    /// Where `path`, as written in `module`, leads. `None` if it leaves the crate.
    pub fn resolve(&self, module: &Place, path: &[String]) -> Option<Place> {
        path.iter().try_fold(module.clone(), |at, name| match name.as_str() {
            "crate" => Some(Place::new()),
            "self" => Some(at),
            "super" => Some(at[..at.len() - 1].to_vec()),
            _ => self.find(&at, name),
        })
    }

    fn find(&self, module: &Place, name: &str) -> Option<Place> {
        let place = child(module, &name);
        if self.modules.contains_key(&place) || self.item(&place).is_some() {
            return Some(place);
        }
        let mut imported = self.modules.get(module)?.iter().flat_map(|item| match item {
            Item::Use(import) => imports(&import.tree),
            _ => Vec::new(),
        });
        let (_, path) = imported.find(|(own, path)| own == name && path[0] != name)?;
        self.resolve(module, &path)
    }

    fn item(&self, place: &Place) -> Option<&Item> {
        let (name, module) = place.split_last()?;
        let mut items =
            self.modules.get(module)?.iter().filter(|item| !matches!(item, Item::Mod(_)));
        items.find(|item| header(item).is_some_and(|(own, _)| own == name))
    }
}

fn parse(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

fn child(place: &Place, name: &impl ToString) -> Place {
    [&place[..], &[name.to_string()]].concat()
}

/// The name that an item defines, and whether it is public.
fn header(item: &Item) -> Option<(Ident, bool)> {
    let (name, vis, attrs) = match item {
        Item::Const(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Enum(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Fn(item) => (&item.sig.ident, &item.vis, &item.attrs),
        Item::Mod(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Static(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Struct(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Trait(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Type(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Macro(item) => return Some((as_enum(item)?.ident, false)),
        _ => return None,
    };
    Some((name.clone(), is_public(vis, attrs)))
}

/// The enum in a call such as `choice! { Side { Max = "max" } }`.
pub fn as_enum(call: &syn::ItemMacro) -> Option<syn::ItemEnum> {
    let read = |input: ParseStream<'_>| {
        Attribute::parse_outer(input)?;
        let (name, variants) = (Ident::parse_any(input)?, input.parse::<proc_macro2::Group>()?);
        syn::parse2(quote::quote!(enum #name #variants))
    };
    read.parse2(call.mac.tokens.clone()).ok()
}

/// Each name that a `use` brings in, with its path.
fn imports(tree: &UseTree) -> Vec<(String, Vec<String>)> {
    match tree {
        UseTree::Name(leaf) => vec![(leaf.ident.to_string(), vec![leaf.ident.to_string()])],
        UseTree::Rename(leaf) => vec![(leaf.rename.to_string(), vec![leaf.ident.to_string()])],
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Path(step) => {
            let lengthen = |(name, rest)| (name, [vec![step.ident.to_string()], rest].concat());
            imports(&step.tree).into_iter().map(lengthen).collect()
        }
        // A `pub use` of this then fails to resolve, so that none goes unseen.
        UseTree::Glob(_) => vec![("*".into(), vec!["*".into()])],
    }
}

/// What is hidden from the documentation is outside the promise.
pub fn is_public(vis: &Visibility, attrs: &[Attribute]) -> bool {
    matches!(vis, Visibility::Public(_)) && !has(attrs, "doc (hidden)")
}

pub fn has(attrs: &[Attribute], wanted: &str) -> bool {
    attrs.iter().any(|attr| attr.meta.to_token_stream().to_string() == wanted)
}

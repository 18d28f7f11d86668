//! Reads the declarations of `src/ffi`, with the library's macros expanded.

use super::model::{Api, Constant, Function, Role, Struct, Value};
use super::{WIDTH, settings, types, wrap};
use anyhow::{Context, Result, bail, ensure};
use heck::ToShoutySnakeCase;
use quote::{ToTokens, format_ident};
use syn::{Attribute, Expr, FnArg, Item, ItemMod, ReturnType, Visibility, parse_quote};
use xshell::{Shell, cmd};

/// One source file's part of the header.
pub struct Module {
    pub doc: String,
    /// Whether it opens a section, as each object does.
    pub is_section: bool,
    /// Whether it holds only records that objects share, and so has no section of its own.
    pub is_shared: bool,
    /// What cbindgen is to declare, in C's types.
    pub items: Vec<Declaration>,
}

pub struct Declaration {
    pub name: String,
    /// Constants of one group have no blank line between them.
    pub group: Option<(Role, String)>,
    pub item: Item,
}

struct Reader<'a> {
    /// Every item of the library, at any depth.
    library: Vec<&'a Item>,
    api: Api,
    modules: Vec<Module>,
}

pub fn read(sh: &Shell) -> Result<(Api, Vec<Module>)> {
    // The variable unlocks the option. It would rebuild the usual target folder, so this has its own.
    let expand = "--target-dir=target/expand -- -Zunpretty=expanded".split(' ');
    let text = cmd!(
        sh,
        "cargo rustc --quiet --locked --lib --profile=check {expand...}"
    )
    .env("RUSTC_BOOTSTRAP", "1")
    .quiet()
    .read()?;
    let library = syn::parse_file(&text)?;
    let mut reader = Reader {
        library: descendants(&library.items),
        api: Api::default(),
        modules: Vec::new(),
    };
    let ffi = library.items.iter().find_map(|item| match item {
        Item::Mod(module) if module.ident == "ffi" => Some(module),
        _ => None,
    });
    reader.read_module(ffi.context("the library has no module ffi")?, 0)?;
    Ok((reader.api, reader.modules))
}

fn items_of(module: &ItemMod) -> &[Item] {
    module.content.as_ref().map_or(&[], |content| &content.1)
}

fn descendants(items: &[Item]) -> Vec<&Item> {
    let nested = items.iter().flat_map(|item| match item {
        Item::Mod(module) => descendants(items_of(module)),
        _ => vec![item],
    });
    nested.collect()
}

fn text_of(expression: &Expr) -> Option<String> {
    let text: syn::LitStr = syn::parse2(expression.to_token_stream()).ok()?;
    Some(text.value())
}

fn doc_of(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|it| it.path().is_ident("doc"));
    let lines = docs.filter_map(|it| text_of(&it.meta.require_name_value().ok()?.value));
    let lines = lines.map(|line| line.strip_prefix(' ').unwrap_or(&line).to_owned());
    Vec::from_iter(lines).join("\n")
}

fn doc_attributes(doc: &str) -> Vec<Attribute> {
    let lines = doc.lines().map(|line| format!(" {line}"));
    lines.map(|line| parse_quote!(#[doc = #line])).collect()
}

impl<'a> Reader<'a> {
    fn read_module(&mut self, module: &ItemMod, depth: usize) -> Result<()> {
        let is_table =
            |item: &Item| matches!(item, Item::Static(it) if types::parts(&it.ty).0 == "Table");
        let is_section = items_of(module).iter().any(is_table) || module.ident == "status";
        let mut items = Vec::new();
        for item in items_of(module) {
            if let Some(name) = exported_name(item) {
                items.extend(self.declare_enums_of(item)?);
                items.push(self.declare(name.clone(), item).context(name)?);
            }
        }
        self.modules.push(Module {
            doc: doc_of(&module.attrs),
            is_section,
            is_shared: !is_section && depth == 1,
            items,
        });
        items_of(module).iter().try_for_each(|item| match item {
            Item::Mod(child) => self.read_module(child, depth + 1),
            _ => Ok(()),
        })
    }

    /// The struct that a table of settings has declared under the name of `alias`.
    fn config(&self, alias: &syn::ItemType) -> Option<&'a syn::ItemStruct> {
        self.library.iter().find_map(|item| match item {
            Item::Struct(record) if record.ident == alias.ident => Some(record),
            _ => None,
        })
    }

    /// The constants of each enum from `codes!` that `item` is the first to use.
    fn declare_enums_of(&mut self, item: &Item) -> Result<Vec<Declaration>> {
        let mut declarations = Vec::new();
        for rust in self.types_in(item) {
            let of = types::read(rust, &self.api).map_or(String::new(), |value| value.of);
            let found = self.library.iter().find_map(|item| match item {
                Item::Enum(codes) if codes.ident == of => Some((codes, prefix_of(codes)?)),
                _ => None,
            });
            let Some((codes, prefix)) = found.filter(|_| self.api.members(&of).count() == 0) else {
                continue;
            };
            let mut heading = doc_attributes(&format!("{}\n\n", doc_of(&codes.attrs)));
            for variant in &codes.variants {
                let name = format_ident!(
                    "{prefix}{}",
                    variant.ident.to_string().to_shouty_snake_case()
                );
                let (docs, of) = (doc_attributes(&doc_of(&variant.attrs)), &codes.ident);
                let (_, code) = variant.discriminant.as_ref().context("it has no number")?;
                let constant = parse_quote!(#(#docs)* pub const #name: Code<#of> = #code;);
                let mut declaration = self.declare(name.to_string(), &constant)?;
                if let Item::Const(constant) = &mut declaration.item {
                    constant.attrs.splice(..0, heading.drain(..));
                }
                declarations.push(declaration);
            }
        }
        Ok(declarations)
    }

    fn types_in<'b>(&self, item: &'b Item) -> Vec<&'b syn::Type>
    where
        'a: 'b,
    {
        let of_fields = |record: &'b syn::ItemStruct| record.fields.iter().map(|field| &field.ty);
        match item {
            Item::Struct(record) => of_fields(record).collect(),
            Item::Type(alias) => self.config(alias).into_iter().flat_map(of_fields).collect(),
            Item::Fn(function) => {
                Vec::from_iter(function.sig.inputs.iter().filter_map(|input| match input {
                    FnArg::Typed(parameter) => Some(&*parameter.ty),
                    FnArg::Receiver(_) => None,
                }))
            }
            _ => Vec::new(),
        }
    }

    fn declare(&mut self, name: String, item: &Item) -> Result<Declaration> {
        let mut group = None;
        let item = match item.clone() {
            Item::Const(constant) => {
                let about = self.read_constant(&constant)?;
                group = Some((about.role, about.of.clone()));
                let c_type = types::for_cbindgen(&about, &constant.ty)?;
                Item::Const(syn::ItemConst {
                    ty: c_type.into(),
                    ..constant
                })
            }
            Item::Struct(record) => self.read_struct(record)?.into(),
            Item::Fn(function) => self.read_function(function)?.into(),
            Item::Type(alias) if types::parts(&alias.ty).0 == "CStruct" => {
                let config = self.config(&alias).cloned();
                let mut config = config.context("no table of settings declares it")?;
                config.attrs.extend(alias.attrs);
                self.read_struct(config)?.into()
            }
            alias => {
                group = Some((Role::Nothing, String::new()));
                alias
            }
        };
        Ok(Declaration { name, group, item })
    }

    fn read_constant(&mut self, constant: &syn::ItemConst) -> Result<Value> {
        let about = Value {
            name: constant.ident.to_string(),
            doc: doc_of(&constant.attrs),
            ..types::read(&constant.ty, &self.api)?
        };
        self.api.constants.push(Constant {
            value: types::evaluate(&constant.expr, &self.api)?,
            about: about.clone(),
        });
        Ok(about)
    }

    fn read_struct(&mut self, mut record: syn::ItemStruct) -> Result<syn::ItemStruct> {
        let mut fields = Vec::new();
        for field in &mut record.fields {
            let name = field.ident.to_token_stream().to_string();
            let mut value = Value {
                name: name.clone(),
                doc: doc_of(&field.attrs),
                ..types::read(&field.ty, &self.api).context(name.clone())?
            };
            let (outer, inner) = types::parts(&field.ty);
            if let ("Field", [rust]) = (outer.as_str(), &inner[..]) {
                settings::read(&mut value, &types::parts(rust).0, &self.api).context(name)?;
                field.attrs = doc_attributes(&match &value.setting {
                    Some(setting) => settings::comment(&value, setting, &self.api)?.join("\n"),
                    None => value.doc.clone(),
                });
            }
            field.ty = types::for_cbindgen(&value, &field.ty)?;
            fields.push(value);
        }
        self.api.structs.push(Struct {
            name: record.ident.to_string(),
            fields,
            doc: doc_of(&record.attrs),
        });
        Ok(record)
    }

    fn read_function(&mut self, mut function: syn::ItemFn) -> Result<syn::ItemFn> {
        let mut parameters = Vec::new();
        for input in &mut function.sig.inputs {
            let FnArg::Typed(parameter) = input else {
                bail!("it takes self");
            };
            let name = parameter.pat.to_token_stream().to_string();
            let name = name.trim_start_matches("mut ").to_owned();
            let value = types::read_parameter(&parameter.ty, &self.api).context(name.clone())?;
            *parameter.ty = types::for_cbindgen(&value, &parameter.ty)?;
            parameters.push(Value { name, ..value });
        }
        types::find_lengths(&mut parameters)?;
        let (mut returns, mut can_give_none) = (Value::default(), false);
        (returns.c_type, returns.role) = ("void".into(), Role::Nothing);
        if let ReturnType::Type(_, rust) = &mut function.sig.output {
            returns = types::read(rust, &self.api)?;
            can_give_none = types::parts(rust).0 == "StatusOrNone";
            **rust = types::for_cbindgen(&returns, rust)?;
        }
        let doc = doc_of(&function.attrs);
        let paragraphs = doc.split("\n\n").map(|text| wrap(text, WIDTH).join("\n"));
        function.attrs.retain(|it| !it.path().is_ident("doc"));
        function
            .attrs
            .extend(doc_attributes(&Vec::from_iter(paragraphs).join("\n\n")));
        ensure!(
            can_give_none || !doc.contains("FGV_NONE"),
            "its doc has FGV_NONE, so it must return StatusOrNone"
        );
        self.api.functions.push(Function {
            name: function.sig.ident.to_string(),
            returns,
            can_give_none,
            parameters,
            doc,
        });
        function.block.stmts.clear();
        Ok(function)
    }
}

/// The name of an item that belongs in the header.
fn exported_name(item: &Item) -> Option<String> {
    let (visibility, name) = match item {
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        Item::Fn(item) => (&item.vis, &item.sig.ident),
        _ => return None,
    };
    let name = name.to_string();
    let is_ours = name.to_lowercase().starts_with("fgv_");
    (is_ours && matches!(visibility, Visibility::Public(_))).then_some(name)
}

/// What the names of an enum's constants start with, which `codes!` leaves as `doc(alias)`.
fn prefix_of(codes: &syn::ItemEnum) -> Option<String> {
    let mut docs = codes.attrs.iter().filter(|it| it.path().is_ident("doc"));
    let alias: syn::MetaNameValue = docs.find_map(|it| it.parse_args().ok())?;
    text_of(&alias.value)
}

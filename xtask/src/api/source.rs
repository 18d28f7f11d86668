//! Reads the declarations of `src/ffi`, with the library's macros expanded.

use super::model::{Api, Constant, Function, Role, Struct, Value};
use super::{settings, types};
use anyhow::{Context, Result, bail, ensure};
use quote::ToTokens;
use syn::{Attribute, Expr, FnArg, Item, ItemMod, Lit, ReturnType, Visibility, parse_quote};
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

fn doc_of(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| {
        let pair = attribute.meta.require_name_value().ok()?;
        match &pair.value {
            Expr::Lit(literal) if pair.path.is_ident("doc") => match &literal.lit {
                Lit::Str(line) => Some(line.value()),
                _ => None,
            },
            _ => None,
        }
    });
    let lines = lines.map(|line| line.strip_prefix(' ').unwrap_or(&line).to_owned());
    Vec::from_iter(lines).join("\n")
}

fn doc_attributes(doc: &str) -> Vec<Attribute> {
    let lines = doc.lines().map(|line| format!(" {line}"));
    lines.map(|line| parse_quote!(#[doc = #line])).collect()
}

impl Reader<'_> {
    fn read_module(&mut self, module: &ItemMod, depth: usize) -> Result<()> {
        let is_table =
            |item: &Item| matches!(item, Item::Static(it) if types::parts(&it.ty).0 == "Table");
        let is_section = items_of(module).iter().any(is_table) || module.ident == "status";
        let mut items = Vec::new();
        for item in items_of(module) {
            if let Some(name) = exported_name(item) {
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
                let config = self.library.iter().find_map(|item| match item {
                    Item::Struct(record) if record.ident == name => Some(record.clone()),
                    _ => None,
                });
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

//! What each type of an export is in C, and what it means.

use super::model::{Api, Direction, Role, Shape, Value};
use anyhow::{Context, Result, bail, ensure};
use quote::ToTokens;
use syn::{BinOp, Expr, ExprLit, GenericArgument, Lit, PathArguments, Type, UnOp};

/// The name of a type in `src/ffi`, its name in C, and its role.
const SCALARS: [(&str, &str, Role); 26] = [
    ("fgv_status", "fgv_status", Role::Status),
    ("StatusOrNone", "fgv_status", Role::Status),
    ("fgv_time", "fgv_time", Role::Time),
    ("Microseconds", "int64_t", Role::Microseconds),
    ("Bool", "bool", Role::Bool),
    ("bool", "bool", Role::Bool),
    ("Flag", "uint32_t", Role::Bool),
    ("Flags", "uint32_t", Role::Flags),
    ("ActionId", "uint32_t", Role::Action),
    ("TagBit", "uint32_t", Role::TagBit),
    ("TagMask", "uint64_t", Role::TagMask),
    ("ButtonMask", "uint32_t", Role::ButtonMask),
    ("FrameNumber", "uint32_t", Role::Frame),
    ("Id", "uint64_t", Role::Id),
    ("Count", "uint32_t", Role::Number),
    ("size_t", "size_t", Role::Number),
    ("usize", "size_t", Role::Number),
    ("u16", "uint16_t", Role::Number),
    ("u32", "uint32_t", Role::Number),
    ("u64", "uint64_t", Role::Number),
    ("i32", "int32_t", Role::Number),
    ("f32", "float", Role::Number),
    ("f64", "double", Role::Number),
    ("c_char", "char", Role::Text),
    ("c_void", "void", Role::Bytes),
    ("fgv_error_hook", "fgv_error_hook", Role::Opaque),
];

/// The last name of a path, and the types in its angle brackets.
pub fn parts(rust: &Type) -> (String, Vec<&Type>) {
    let Type::Path(path) = rust else {
        return Default::default();
    };
    let last = path.path.segments.last().expect("a path is not empty");
    let mut types = Vec::new();
    if let PathArguments::AngleBracketed(brackets) = &last.arguments {
        types.extend(brackets.args.iter().filter_map(|argument| match argument {
            GenericArgument::Type(inner) => Some(inner),
            _ => None,
        }));
    }
    (last.ident.to_string(), types)
}

/// `api` has the constants and the structs so far.
pub fn read(rust: &Type, api: &Api) -> Result<Value> {
    let pointer = |inner, direction, may_be_null| -> Result<Value> {
        Ok(Value {
            pointer: Some(direction),
            may_be_null,
            ..read(inner, api)?
        })
    };
    let plain = |c_type: &str, role| Value {
        c_type: c_type.into(),
        role,
        ..Value::default()
    };
    let (name, arguments) = parts(rust);
    Ok(match (rust, name.as_str(), &arguments[..]) {
        (Type::Array(array), ..) => Value {
            shape: Shape::Fixed(evaluate(&array.len, api)?),
            ..read(&array.elem, api)?
        },
        (Type::Ptr(raw), ..) if raw.mutability.is_none() => {
            pointer(&raw.elem, Direction::In, false)?
        }
        (Type::Ptr(raw), ..) => Value {
            role: Role::Opaque,
            ..pointer(&raw.elem, Direction::Out, true)?
        },
        (_, "In" | "OptionalIn", [inner]) => pointer(inner, Direction::In, name != "In")?,
        (_, "Out" | "OptionalOut", [inner]) => pointer(inner, Direction::Out, name != "Out")?,
        (_, "OrNull", [handle]) => Value {
            may_be_null: true,
            ..read(handle, api)?
        },
        (_, "Const", [handle]) => Value {
            is_const: true,
            ..read(handle, api)?
        },
        (_, "Code", [of, integer @ ..]) => Value {
            role: Role::Enum,
            of: parts(of).0,
            ..match integer {
                [integer] => read(integer, api)?,
                _ => plain("uint32_t", Role::Enum),
            }
        },
        (_, "Field", [setting]) => match parts(setting).0.as_str() {
            "Time" => plain("fgv_time", Role::Time),
            "Tags" => plain("fgv_tags", Role::TagMask),
            "Frame" => plain("uint32_t", Role::Frame),
            "bool" => plain("uint32_t", Role::Bool),
            "i32" => plain("int32_t", Role::Number),
            "u32" | "u8" => plain("uint32_t", Role::Number),
            of => Value {
                of: of.into(),
                ..plain("uint32_t", Role::Enum)
            },
        },
        _ => match SCALARS.iter().find(|scalar| scalar.0 == name) {
            Some(&(_, c_type, role)) => plain(c_type, role),
            None if name.starts_with("fgv_") => plain(&name, Role::Struct),
            None => bail!("the type {} is not known", rust.to_token_stream()),
        },
    })
}

/// [`read`] for a parameter, whose type must say what it means.
pub fn read_parameter(rust: &Type, api: &Api) -> Result<Value> {
    let (name, arguments) = parts(rust);
    let item = arguments.first().map_or(name, |inner| parts(inner).0);
    ensure!(
        !["u16", "u32", "u64"].contains(&item.as_str()),
        "it has no role: give it a type from src/ffi/boundary/roles.rs"
    );
    let mut value = read(rust, api)?;
    if value.role == Role::Struct && value.pointer.is_none() {
        value.role = Role::Handle;
    }
    Ok(value)
}

/// Gives each pointer the shape that the sizes after it show.
pub fn find_lengths(parameters: &mut [Value]) -> Result<()> {
    let is_size = |value: &Value, pointer| value.c_type == "size_t" && value.pointer == pointer;
    for index in 0..parameters.len() {
        let (value, rest) = parameters[index..].split_first_mut().expect("it is there");
        let is_out = value.pointer == Some(Direction::Out);
        if value.pointer.is_none() || value.role == Role::Length {
            continue;
        }
        let (shape, lengths) = match rest {
            [size, count, ..] if is_out && is_size(size, None) && is_size(count, value.pointer) => {
                (Shape::List, 2)
            }
            [size, ..] if is_size(size, None) && is_out && value.role == Role::Struct => {
                (Shape::Sized, 1)
            }
            [size, ..] if is_size(size, None) => (Shape::Array, 1),
            _ => (value.shape, 0),
        };
        let needs_length = value.role == Role::Bytes || value.role == Role::Text && is_out;
        ensure!(lengths > 0 || !needs_length, "{} has no size", value.name);
        value.shape = shape;
        for length in &mut rest[..lengths] {
            (length.role, length.of) = (Role::Length, value.name.clone());
        }
    }
    Ok(())
}

/// The value of a constant or of an array's length.
pub fn evaluate(expression: &Expr, api: &Api) -> Result<i64> {
    let text = expression.to_token_stream().to_string();
    Ok(match expression {
        Expr::Lit(ExprLit {
            lit: Lit::Int(number),
            ..
        }) => number.base10_parse()?,
        Expr::Unary(minus) if matches!(minus.op, UnOp::Neg(_)) => -evaluate(&minus.expr, api)?,
        Expr::Binary(shift) if matches!(shift.op, BinOp::Shl(_)) => {
            evaluate(&shift.left, api)? << evaluate(&shift.right, api)?
        }
        _ => {
            let mut all = api.constants.iter();
            let named = all.find(|constant| constant.about.name == text);
            named.with_context(|| format!("{text} is no number"))?.value
        }
    })
}

/// The type that makes cbindgen declare `value`, which was read from `rust`.
pub fn for_cbindgen(value: &Value, rust: &Type) -> Result<Type> {
    // cbindgen writes a name that it does not know as it is, but it knows Rust's `char`.
    let item = value.c_type.replace("char", "c_char");
    Ok(syn::parse_str(&match (value.pointer, rust) {
        (Some(Direction::In), _) => format!("*const {item}"),
        (Some(Direction::Out), _) => format!("*mut {item}"),
        (None, Type::Array(array)) => format!("[{item}; {}]", array.len.to_token_stream()),
        (None, _) => item,
    })?)
}

//! Turns a file's bytes into a TOML document, or refuses what is too large or too deep for that.

use super::mistakes::Mistakes;
use crate::printable;
use arrayvec::ArrayVec;
use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

const MAX_SIZE: usize = 1 << 20;
/// The parser allows thousands of levels, which would overflow a small stack.
const MAX_DEPTH: usize = 8;

/// What the parser could read of it, if it may be parsed at all.
pub(super) fn parse<'a>(bytes: &'a [u8], mistakes: &mut Mistakes) -> Option<DeTable<'a>> {
    if bytes.len() > MAX_SIZE {
        return mistakes.past_limit(0..0, "the file is above 1 MiB");
    }
    let text = match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => {
            let at = error.valid_up_to();
            return mistakes.add(at..at + 1, || {
                "the text is not UTF-8; save it as UTF-8".into()
            });
        }
    };
    if let Some(at) = text.find('\0') {
        let advice = "the text has a zero byte; save it as UTF-8, and pass its size without a \
            terminator";
        return mistakes.add(at..at + 1, || advice.into());
    } else if text.trim_start_matches('\u{feff}').trim().is_empty() {
        // An editor empties a file before it writes it, and a failed read gives no bytes either.
        return mistakes.add(0..0, || "the file is empty; check that it was read".into());
    } else if let Some(at) = too_deep(text) {
        let advice = "brackets can be 8 deep, and a key can have 8 parts";
        return mistakes.past_limit(at..at + 1, advice);
    }
    // Listing the errors of junk takes about 400 bytes for each of its own.
    if text.len() > MAX_SIZE / 8
        && let Err(error) = DeTable::parse(text)
    {
        note(&error, mistakes);
        return None;
    }
    let (document, errors) = DeTable::parse_recoverable(text);
    let start = |error: &toml::de::Error| error.span().unwrap_or_default().start;
    for error in super::sorted(errors, |one, other| start(one).cmp(&start(other))) {
        note(&error, mistakes);
    }
    Some(document.into_inner())
}

fn note(error: &toml::de::Error, mistakes: &mut Mistakes) {
    let span = error.span().unwrap_or_default();
    mistakes.break_line(span, |line| advice(line, error.message()));
}

/// The offset of the first bracket or dot that goes too deep.
fn too_deep(text: &str) -> Option<usize> {
    use TokenKind::*;
    let (mut ends, mut dots) = (ArrayVec::<_, MAX_DEPTH>::new(), 0);
    let mut tokens = toml_parser::Source::new(text).lex();
    let token = tokens.find(|token| {
        match token.kind() {
            LeftSquareBracket => return ends.try_push(RightSquareBracket).is_err(),
            LeftCurlyBracket => return ends.try_push(RightCurlyBracket).is_err(),
            end if ends.last() == Some(&end) => _ = ends.pop(),
            Dot => dots += 1,
            Equals | Comma | Newline => dots = 0,
            _ => {}
        }
        dots == MAX_DEPTH
    });
    token.map(|token| token.span().start())
}

/// The fix for a line that is not TOML, where it is one of the usual mistakes.
fn advice(line: &str, of_parser: &str) -> String {
    let code = line.split('#').next().unwrap_or_default();
    let value = code.split_once('=').map_or("", |(_, value)| value.trim());
    let after_digits = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_number = after_digits.len() < value.len();
    let advice = match after_digits.trim_start().to_ascii_lowercase().as_bytes() {
        [b',', b'0'..=b'9', ..] if is_number => {
            "write a time in quotes, with a decimal point and not a comma, as in \"0.5s\""
        }
        b"ms" | b"s" | b"f" if is_number => "write a time in quotes, as in \"100ms\"",
        _ if code.contains(['\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}', '\u{201e}']) => {
            "write straight quotes, \" or ', and not curly ones"
        }
        _ if code.contains(|c: char| c == '\u{200b}' || c.is_whitespace() && !c.is_ascii()) => {
            "the line has a no-break space or another unusual one; type its spaces again"
        }
        _ if of_parser == "duplicate key" => "this name is given twice; remove or rename one",
        _ => return format!("this is not TOML: {}", printable(of_parser)),
    };
    advice.into()
}

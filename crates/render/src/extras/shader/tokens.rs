//! Enough of WGSL's grammar to find the names that a file declares.

/// A word, a number or one other character.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// How many braces it is inside.
    pub depth: usize,
}

fn is_in_word(letter: char) -> bool {
    letter == '_' || letter.is_ascii_alphanumeric() || !letter.is_ascii() && !letter.is_whitespace()
}

/// The length of the comment that some text starts with. Block comments nest.
fn comment(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find(['\n', '\r']).unwrap_or(text.len()));
    }
    let (mut rest, mut open) = (text.strip_prefix("/*")?.as_bytes(), 1);
    while open > 0 && !rest.is_empty() {
        (rest, open) = match rest {
            [b'/', b'*', after @ ..] => (after, open + 1),
            [b'*', b'/', after @ ..] => (after, open - 1),
            _ => (&rest[1..], open),
        };
    }
    Some(text.len() - rest.len())
}

pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut found, mut offset, mut depth) = (Vec::new(), 0, 0usize);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        if let Some(length) = comment(rest).or(first.is_whitespace().then_some(first.len_utf8())) {
            offset += length;
            continue;
        }
        let text = &rest[..rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()).max(1)];
        depth = depth.saturating_sub(usize::from(text == "}"));
        found.push(Token { text, offset, depth });
        depth += usize::from(text == "{");
        offset += text.len();
    }
    found
}

/// The names of the functions, types, constants and private variables outside any function.
pub(super) fn declarations<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Token<'a>> {
    let before = |at: usize, steps: usize| at.checked_sub(steps).map_or("", |at| tokens[at].text);
    let is_declared = move |&at: &usize| {
        matches!(before(at, 1), "fn" | "struct" | "const" | "alias")
            || [before(at, 2), before(at, 1)] == ["private", ">"]
    };
    (0..tokens.len()).filter(is_declared).map(|at| tokens[at]).filter(|token| token.depth == 0)
}

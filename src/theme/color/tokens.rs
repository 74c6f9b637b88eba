//! As much of CSS's syntax as colours use. There are no comments, escapes or strings.

/// A number, and the powers of its units: `%` and degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Quantity {
    pub value: f32,
    pub unit: Unit,
}

pub(super) type Unit = (i16, i16);
pub(super) const NUMBER: Unit = (0, 0);
pub(super) const PERCENT: Unit = (1, 0);
pub(super) const DEGREES: Unit = (0, 1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Quantity(Quantity),
    /// A keyword, or hex digits with their `#`.
    Word(&'a str),
    /// A function's name, which is empty for a bare bracket.
    Open(&'a str),
    Mark(char),
}

/// Those that are left, last first.
pub(super) struct Tokens<'a>(Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    /// `text` is in lower case.
    pub fn of(text: &'a str) -> Option<Self> {
        let (mut tokens, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.trim_ascii_start().chars().next() {
            let start = rest.trim_ascii_start();
            let is_space = |c: char| c.is_ascii_whitespace();
            let stands_alone =
                start.len() < rest.len() && start[first.len_utf8()..].starts_with(is_space);
            let (token, after) = match first {
                ',' | '/' | '*' | ')' => (Token::Mark(first), &start[1..]),
                '+' | '-' if stands_alone => (Token::Mark(first), &start[1..]),
                '+' | '-' | '.' | '0'..='9' => quantity(start)?,
                '#' | '(' | 'a'..='z' => word(start),
                _ => return None,
            };
            tokens.push(token);
            rest = after;
        }
        tokens.reverse();
        Some(Self(tokens))
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.0.last().copied()
    }

    pub fn take(&mut self) -> Option<Token<'a>> {
        self.0.pop()
    }

    pub fn take_word(&mut self) -> Option<&'a str> {
        let Token::Word(word) = self.take()? else { return None };
        Some(word)
    }

    /// Whether `token` was next.
    pub fn skip(&mut self, token: Token<'_>) -> bool {
        self.0.pop_if(|next| *next == token).is_some()
    }

    pub fn expect(&mut self, token: Token<'_>) -> Option<()> {
        self.skip(token).then_some(())
    }
}

fn name_length(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).count()
}

fn word(text: &str) -> (Token<'_>, &str) {
    let hash = usize::from(text.starts_with('#'));
    let (name, rest) = text.split_at(hash + name_length(&text[hash..]));
    rest.strip_prefix('(').map_or((Token::Word(name), rest), |inside| (Token::Open(name), inside))
}

fn quantity(text: &str) -> Option<(Token<'_>, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start_matches(is_digit);
    for part in [".", "e", "e+", "e-"] {
        if let Some(digits) = rest.strip_prefix(part).filter(|it| it.starts_with(is_digit)) {
            rest = digits.trim_start_matches(is_digit);
        }
    }
    let number: f32 = text[..text.len() - rest.len()].parse().ok()?;
    let (unit, rest) = rest.split_at(match rest.bytes().next() {
        Some(b'%') => 1,
        Some(b'a'..=b'z') => name_length(rest),
        _ => 0,
    });
    let (unit, scale) = match unit {
        "" => (NUMBER, 1.0),
        "%" => (PERCENT, 1.0),
        "deg" => (DEGREES, 1.0),
        "grad" => (DEGREES, 0.9),
        "rad" => (DEGREES, 1_f32.to_degrees()),
        "turn" => (DEGREES, 360.0),
        _ => return None,
    };
    Some((Token::Quantity(Quantity { value: number * scale, unit }), rest))
}

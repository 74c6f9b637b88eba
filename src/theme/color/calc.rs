//! One channel's value: a number, a channel of the colour after `from`, or a `calc()` of those.

use super::tokens::Token::{Mark, Open, Word};
use super::tokens::{NUMBER, Quantity, Token, Tokens};

/// The channels that may be named, and their values.
pub(super) type Origin<'a> = &'a [(&'a str, f32)];

/// Always finite, as in CSS.
pub(super) fn value(tokens: &mut Tokens<'_>, origin: Origin<'_>) -> Option<Quantity> {
    if tokens.peek() == Some(Open("")) {
        return None;
    }
    let Quantity { value, unit } = factor(tokens, origin)?;
    let value = if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) };
    Some(Quantity { value, unit })
}

fn factor(tokens: &mut Tokens<'_>, origin: Origin<'_>) -> Option<Quantity> {
    match tokens.take()? {
        Token::Quantity(quantity) => Some(quantity),
        Word(name) => {
            let (_, value) = origin.iter().find(|(channel, _)| *channel == name)?;
            Some(Quantity { value: *value, unit: NUMBER })
        }
        Open("calc" | "") => sum(tokens, origin).filter(|_| tokens.skip(Mark(')'))),
        _ => None,
    }
}

fn sum(tokens: &mut Tokens<'_>, origin: Origin<'_>) -> Option<Quantity> {
    let mut total = product(tokens, origin)?;
    while let Some(Mark(sign @ ('+' | '-'))) = tokens.peek() {
        tokens.take();
        let term = product(tokens, origin).filter(|term| term.unit == total.unit)?;
        total.value += if sign == '+' { term.value } else { -term.value };
    }
    Some(total)
}

fn product(tokens: &mut Tokens<'_>, origin: Origin<'_>) -> Option<Quantity> {
    let Quantity { mut value, mut unit } = factor(tokens, origin)?;
    while let Some(Mark(sign @ ('*' | '/'))) = tokens.peek() {
        tokens.take();
        let by = factor(tokens, origin)?;
        (value, unit) = match sign {
            '*' => (value * by.value, (unit.0 + by.unit.0, unit.1 + by.unit.1)),
            _ => (value / by.value, (unit.0 - by.unit.0, unit.1 - by.unit.1)),
        };
    }
    Some(Quantity { value, unit })
}

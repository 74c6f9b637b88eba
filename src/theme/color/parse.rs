//! The grammar of a colour. It takes nothing that a browser would drop.

use csscolorparser::{Color as Srgb, NAMED_COLORS};

use super::calc::{self, Origin};
use super::channels::Channel;
use super::mix::{Arc, Part, mix};
use super::spaces::{FUNCTIONS, PREDEFINED, Space, Spaced};
use super::tokens::Token::{Mark, Open, Word};
use super::tokens::{DEGREES, NUMBER, PERCENT, Quantity, Token, Tokens};

/// `text` is in lower case.
pub(super) fn parse(text: &str) -> Option<Srgb> {
    let mut tokens = Tokens::of(text)?;
    color(&mut tokens).filter(|_| tokens.peek().is_none()).map(Spaced::to_srgb)
}

fn color(tokens: &mut Tokens<'_>) -> Option<Spaced> {
    let inside = match tokens.take()? {
        Word(word) => {
            let is_name = word == "transparent" || NAMED_COLORS.contains_key(word.into());
            let srgb = csscolorparser::parse(word).ok();
            return srgb.filter(|_| is_name || word.starts_with('#')).as_ref().map(Spaced::of);
        }
        Open("color-mix") => mixed(tokens),
        Open(name @ ("rgba" | "hsla")) => function(&name[..3], tokens),
        Open(name) => function(name, tokens),
        _ => None,
    };
    inside.filter(|_| tokens.skip(Mark(')')))
}

fn function(name: &str, tokens: &mut Tokens<'_>) -> Option<Spaced> {
    let from = if tokens.skip(Word("from")) { Some(color(tokens)?) } else { None };
    let space = match name {
        "color" => Space::among(&PREDEFINED, tokens.take_word()?)?,
        _ => Space::among(&FUNCTIONS, name)?,
    };
    let (channels, from) = (space.channels(), from.map(|from| from.in_space(space).values));
    let origin = channels.iter().zip(from.into_iter().flatten());
    let origin: Vec<_> = origin.map(|(it, value)| (it.name, value.unwrap_or(0.0))).collect();

    let alpha = Quantity { value: origin.get(3).map_or(1.0, |(_, alpha)| *alpha), unit: NUMBER };
    let mut given = [argument(tokens, &origin)?, None, None, Some(alpha)];
    let has_commas = tokens.skip(Mark(','));
    given[1] = argument(tokens, &origin)?;
    if has_commas {
        tokens.expect(Mark(','))?;
    }
    given[2] = argument(tokens, &origin)?;
    if tokens.skip(Mark(if has_commas { ',' } else { '/' })) {
        given[3] = argument(tokens, &origin)?;
    }
    if has_commas && (from.is_some() || !suits_commas(name, given)) {
        return None;
    }

    // A relative colour may leave sRGB, even in a function that otherwise cannot.
    let is_free = from.is_some() && ["rgb", "hsl", "hwb"].contains(&name);
    let mut values = [None; 4];
    for (index, quantity) in given.into_iter().enumerate() {
        let Some(quantity) = quantity else { continue };
        let channel = channels[index];
        let (value, (least, most)) = (measure(quantity, channel)?, channel.range);
        let most = if has_commas && !channel.is_hue() { channel.full } else { most };
        values[index] = Some(if is_free && index < 3 { value } else { value.clamp(least, most) });
    }
    Some(Spaced { space, values })
}

/// `Some(None)` for `none`.
fn argument(tokens: &mut Tokens<'_>, origin: Origin<'_>) -> Option<Option<Quantity>> {
    if tokens.skip(Word("none")) { Some(None) } else { calc::value(tokens, origin).map(Some) }
}

fn suits_commas(function: &str, given: [Option<Quantity>; 4]) -> bool {
    match (function, given.map(|quantity| quantity.map(|it| it.unit))) {
        ("rgb", [Some(red), Some(green), Some(blue), Some(_)]) => red == green && green == blue,
        ("hsl", [Some(_), Some(PERCENT), Some(PERCENT), Some(_)]) => true,
        _ => false,
    }
}

fn measure(Quantity { value, unit }: Quantity, channel: Channel) -> Option<f32> {
    match (unit, channel.is_hue()) {
        (NUMBER, _) | (DEGREES, true) => Some(value),
        (PERCENT, false) => Some(value / 100.0 * channel.full),
        _ => None,
    }
}

fn mixed(tokens: &mut Tokens<'_>) -> Option<Spaced> {
    let is_named = tokens.skip(Word("in"));
    let name = if is_named { tokens.take_word()? } else { "oklab" };
    let space = Space::among(&FUNCTIONS, name).filter(|_| name != "rgb");
    let (space, mut arc) = (space.or(Space::among(&PREDEFINED, name))?, Arc::Shorter);
    if is_named && !tokens.skip(Mark(',')) {
        let has_hue = space.channels().into_iter().any(Channel::is_hue);
        arc = Arc::named(tokens.take_word()?).filter(|_| has_hue)?;
        tokens.expect(Word("hue")).and(tokens.expect(Mark(',')))?;
    }
    let one = part(tokens)?;
    tokens.expect(Mark(','))?;
    Some(mix(space, arc, one, part(tokens)?))
}

fn part(tokens: &mut Tokens<'_>) -> Option<Part> {
    let before = share(tokens)?;
    Some((color(tokens)?, if before.is_some() { before } else { share(tokens)? }))
}

/// `Some(None)` if no percentage comes next.
fn share(tokens: &mut Tokens<'_>) -> Option<Option<f32>> {
    match tokens.peek()? {
        Token::Quantity(Quantity { value, .. }) if !(0.0..=100.0).contains(&value) => None,
        Token::Quantity(_) | Open("calc") => {
            let share = calc::value(tokens, &[]).filter(|share| share.unit == PERCENT)?;
            Some(Some(share.value.clamp(0.0, 100.0)))
        }
        _ => Some(None),
    }
}

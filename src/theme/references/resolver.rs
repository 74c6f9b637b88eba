//! Works out each colour once for each mode. It keeps its own stack, since a chain of references
//! may be as long as a config.

use super::written::{Hex, Written};
use crate::theme::color::Color;
use crate::theme::mode::{DARK, Mode};
use crate::theme::paint::{Backdrop, ink_on};
use crate::theme::places::Places;

/// As the schema has it. A draft may have more.
const MOST_STOPS: usize = 4;

/// A colour field, as one mode sees it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Field {
    pub at: usize,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    MissingTarget,
    TargetIsNoColor,
    Cycle,
    MisplacedAuto,
    /// The field has a text that is no colour, which only the schema can allow or refuse.
    NoColor,
    /// It follows a field that has a fault.
    Inherited,
}

#[derive(Clone, Copy)]
enum State {
    Unread,
    Waiting,
    Done(Result<Hex, Fault>),
}

enum Stop {
    Needs(Field),
    Fails(Fault),
}

pub(super) struct Resolver<'a> {
    places: &'a Places<'a>,
    states: Vec<[State; 2]>,
    /// Each waits for the next.
    waiting: Vec<Field>,
}

impl<'a> Resolver<'a> {
    pub fn new(places: &'a Places<'a>) -> Self {
        Self { places, states: vec![[State::Unread; 2]; places.all.len()], waiting: Vec::new() }
    }

    pub fn resolve(&mut self, wanted: Field) -> Result<Hex, Fault> {
        loop {
            if let State::Done(outcome) = self.state(wanted) {
                return outcome;
            }
            let field = self.waiting.pop().unwrap_or(wanted);
            match self.work_out(field) {
                Ok(hex) => self.set(field, State::Done(Ok(hex))),
                Err(Stop::Fails(fault)) => self.set(field, State::Done(Err(fault))),
                Err(Stop::Needs(next)) => self.wait(field, next),
            }
        }
    }

    fn wait(&mut self, field: Field, next: Field) {
        self.set(field, State::Waiting);
        self.waiting.push(field);
        if let State::Unread = self.state(next) {
            return self.waiting.push(next);
        }
        while let Some(member) = self.waiting.pop() {
            self.set(member, State::Done(Err(Fault::Cycle)));
            if member == next {
                break;
            }
        }
    }

    fn state(&self, Field { at, mode }: Field) -> State {
        self.states[at][mode as usize]
    }

    fn set(&mut self, Field { at, mode }: Field, state: State) {
        self.states[at][mode as usize] = state;
    }

    fn work_out(&self, field: Field) -> Result<Hex, Stop> {
        match self.places.all[field.at].color().map(Written::of) {
            Some(Written::Literal(text)) => Hex::parse(text).ok_or(Stop::Fails(Fault::NoColor)),
            Some(Written::Reference(path)) => {
                let target = self.target(path, field.mode).ok_or(Stop::Fails(Fault::MissingTarget));
                self.known(target?)?.ok_or(Stop::Fails(Fault::TargetIsNoColor))
            }
            Some(Written::Auto) => self.ink(field).map(Hex::of),
            None => Err(Stop::Fails(Fault::NoColor)),
        }
    }

    /// A path that starts with `dark` names that very field, in either mode.
    fn target(&self, path: &str, mode: Mode) -> Option<Field> {
        let keys = path.split('.');
        let is_dark = keys.clone().next() == Some(DARK);
        let at = self.places.find(keys, if is_dark { Mode::Light } else { mode })?;
        let is_set = !is_dark || self.places.all[at].is_dark;
        is_set.then_some(Field { at, mode: if is_dark { Mode::Dark } else { mode } })
    }

    /// `None` if it holds no colour.
    fn known(&self, field: Field) -> Result<Option<Hex>, Stop> {
        match self.state(field) {
            State::Done(Ok(hex)) => Ok(Some(hex)),
            State::Done(Err(Fault::NoColor)) => Ok(None),
            State::Done(Err(_)) => Err(Stop::Fails(Fault::Inherited)),
            State::Unread | State::Waiting => Err(Stop::Needs(field)),
        }
    }

    fn color(&self, at: Option<usize>, mode: Mode) -> Result<Option<Color>, Stop> {
        let Some(at) = at else { return Ok(None) };
        Ok(self.known(Field { at, mode })?.and_then(Hex::color))
    }

    /// A text with no fill lies on the room's background.
    fn ink(&self, Field { at, mode }: Field) -> Result<Color, Stop> {
        self.places.all[at].fills().ok_or(Stop::Fails(Fault::MisplacedAuto))?;
        match self.color(self.places.fill(at, mode), mode)?.unwrap_or(Color([0; 4])) {
            fill if fill.is_opaque() => Ok(ink_on(fill)),
            fill => Ok(self.backdrop(mode)?.ink_through(fill)),
        }
    }

    fn backdrop(&self, mode: Mode) -> Result<Backdrop, Stop> {
        let color = self.color(self.places.find(["background", "color"], mode), mode)?;
        let gradient = self.places.find(["background", "gradient", "colors"], mode);
        let stops = gradient.into_iter().flat_map(|at| self.places.all[at].children.clone());
        let stops = stops.take(MOST_STOPS).map(|at| self.color(Some(at), mode));
        let stops: Vec<_> = stops.collect::<Result<_, _>>()?;
        Ok(Backdrop::new(mode.canvas(), color, stops.into_iter().flatten()))
    }
}

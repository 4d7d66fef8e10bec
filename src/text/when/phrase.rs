//! What was said about one moment, before it is placed on the calendar.

use jiff::Timestamp;

pub const LAST_DAY: i32 = -1;
pub const SUNDAY: i32 = 6;

/// A year or a month.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Unsaid,
    Is(i32),
    Ahead(i32),
}

/// Weekdays count from Monday as 0. A `week` counts from this one; weeks begin on Monday.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Day {
    Ahead {
        months: i32,
        days: i32,
    },
    Weekday {
        weekday: i32,
        week: Option<i32>,
    },
    /// Today, if it is that weekday; else the next one.
    Coming {
        weekday: i32,
    },
    /// The latest such weekday before today.
    Latest {
        weekday: i32,
    },
    Weekend {
        week: i32,
    },
    Calendar {
        year: Field,
        month: Field,
        day: i32,
    },
}

impl Day {
    pub fn ahead(days: i32) -> Self {
        Self::Ahead { months: 0, days }
    }

    pub fn of_month(month: Field, day: i32) -> Self {
        Self::Calendar { year: Field::Unsaid, month, day }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Am,
    Pm,
    SmallHours,
    Morning,
    Noon,
    Afternoon,
    Dusk,
    Night,
    Midnight,
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub hour: i32,
    pub minute: i32,
    pub second: i32,
    /// Written for a 24-hour clock, as 03:30 is.
    pub literal: bool,
    /// The minutes come before the hour, as in "quarter to five".
    pub early: bool,
}

impl Clock {
    pub fn at(hour: i32, minute: i32) -> Self {
        Self { hour, minute, second: 0, literal: !(1..=12).contains(&hour), early: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Instant {
    MinutesAhead(i32),
    At(Timestamp),
}

/// An amount of time, as in "in 3 days" or 两小时.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    Minutes(i32),
    Days(i32),
    Months(i32),
}

impl Length {
    /// This unit, `halves` / 2 times.
    pub fn times_halves(self, halves: i32) -> Self {
        match self {
            Self::Minutes(unit) => Self::Minutes(unit * halves / 2),
            Self::Days(1) if halves % 2 == 1 => Self::Minutes(halves * 12 * 60),
            Self::Days(unit) => Self::Days(unit * halves / 2),
            Self::Months(unit) if unit * halves % 2 == 1 => Self::Days(halves * 15),
            Self::Months(unit) => Self::Months(unit * halves / 2),
        }
    }

    /// The moment this far from now; `sign` is -1 for the past.
    pub fn away(self, sign: i32) -> Phrase {
        match self {
            Self::Minutes(minutes) => Instant::MinutesAhead(sign * minutes).into(),
            Self::Days(days) => Day::ahead(sign * days).into(),
            Self::Months(months) => Day::Ahead { months: sign * months, days: 0 }.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Phrase {
    pub day: Option<Day>,
    pub part: Option<Part>,
    pub clock: Option<Clock>,
    pub instant: Option<Instant>,
    /// These words often mean something else (一点, "sat", 1/2), so alone they do not count.
    pub doubtful: bool,
    pub deadline: bool,
    pub assumed: Option<&'static str>,
}

impl Phrase {
    pub fn is_dated(&self) -> bool {
        self.day.is_some() || self.instant.is_some()
    }

    pub fn doubtful_if(self, doubtful: bool) -> Self {
        Self { doubtful, ..self }
    }

    pub fn assuming(self, assumption: &'static str) -> Self {
        Self { assumed: Some(assumption), ..self }
    }

    /// Both phrases as one, unless they answer the same question twice.
    pub fn joined(self, next: Self) -> Option<Self> {
        use Day::{Calendar, Weekday};
        if self.instant.or(next.instant).is_some() || self.clock.and(next.clock).is_some() {
            return None;
        }
        let day = match (self.day, next.day) {
            // "Friday, Jan 8" and 明天（周六） name one day twice.
            (Some(Weekday { .. }), Some(date @ Calendar { .. }))
            | (
                Some(date @ (Calendar { .. } | Day::Ahead { .. })),
                Some(Weekday { week: None, .. }),
            ) => Some(date),
            (Some(_), Some(_)) => return None,
            (one, other) => one.or(other),
        };
        let part = match (self.part, next.part) {
            (Some(_), Some(exact @ (Part::Am | Part::Pm | Part::SmallHours | Part::Midnight))) => {
                // "Tonight at 1am" is still tonight.
                let night = self.part == Some(Part::Night) && exact != Part::Pm;
                Some(if night { Part::Midnight } else { exact })
            }
            (one, other) => one.or(other),
        };
        Some(Self {
            day,
            part,
            clock: self.clock.or(next.clock),
            instant: None,
            doubtful: false,
            deadline: self.deadline || next.deadline,
            assumed: self.assumed.or(next.assumed),
        })
    }
}

impl From<Day> for Phrase {
    fn from(day: Day) -> Self {
        Self { day: Some(day), ..Self::default() }
    }
}

impl From<Part> for Phrase {
    fn from(part: Part) -> Self {
        Self { part: Some(part), ..Self::default() }
    }
}

impl From<Clock> for Phrase {
    fn from(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }
}

impl From<Instant> for Phrase {
    fn from(instant: Instant) -> Self {
        Self { instant: Some(instant), ..Self::default() }
    }
}

/// A whole week: this one means its end, any other its beginning.
pub fn whole_week(week: i32, by_its_end: bool) -> Phrase {
    let (weekday, assumption) = if by_its_end || week == 0 {
        (SUNDAY, "no weekday was named, so it is the Sunday that ends the week")
    } else {
        (0, "no weekday was named, so it is that week's Monday")
    };
    Phrase::from(Day::Weekday { weekday, week: Some(week) }).assuming(assumption)
}

/// A whole month, by the same rule as a whole week.
pub fn whole_month(month: i32, by_its_end: bool) -> Phrase {
    let (day, assumption) = if by_its_end || month == 0 {
        (LAST_DAY, "no day was named, so it is the month's last")
    } else {
        (1, "no day was named, so it is the month's first")
    };
    Phrase::from(Day::of_month(Field::Ahead(month), day)).assuming(assumption)
}

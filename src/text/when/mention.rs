//! Joins neighbouring pieces into one mention of a moment or a range.

use std::ops::Range;

use super::phrase::{Clock, Day, Field, Length, Phrase};
use super::scan::{Scan, chinese_digit};
use super::{chinese, english, numeric};

const UNTIL: &str = "到|至|--|-|~|to|until|till|through";
const DEADLINE_BEFORE: &str = "截止到|截止于|截止|截至|最晚|最迟|due on|due by|due|by|before|until|no later than|deadline:|deadline";

#[derive(Debug)]
pub struct Mention {
    pub start: Phrase,
    pub end: Option<Phrase>,
    /// How long it lasts, when that is said instead of an end.
    pub minutes: Option<i32>,
    /// Positions in characters.
    pub spans: Vec<Range<usize>>,
}

/// Every mention that can be trusted, in order.
pub fn all(chars: &[char]) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut scan = Scan::new(chars, 0);
    while scan.peek().is_some() {
        if skip_other_things(&mut scan) {
            continue;
        }
        match can_begin(&scan).then(|| scan.attempt(Mention::read)).flatten() {
            Some(mention) if mention.start.doubtful => {}
            Some(mention) => found.push(mention),
            None => scan.at += 1,
        }
    }
    found
}

/// Links and hashtags hold no appointments, and we have no lunar calendar.
fn skip_other_things(scan: &mut Scan) -> bool {
    if scan.has("农历|阴历") {
        scan.attempt(piece);
        return true;
    }
    let ends: fn(char) -> bool = match scan.one_of(&[("http://|https://", true), ("#", false)]) {
        Some(true) => |c| !c.is_ascii_graphic(),
        Some(false) => |c| !c.is_alphanumeric(),
        None => return false,
    };
    scan.at += scan.rest().iter().take_while(|c| !ends(**c)).count();
    true
}

/// Not in the middle of a word, a number, a version or a path.
fn can_begin(scan: &Scan) -> bool {
    let (Some(before), Some(first)) = (scan.previous(), scan.peek()) else {
        return true;
    };
    let is_numeral = |c| c == '十' || chinese_digit(c).is_some();
    let glued = before.is_ascii_alphanumeric() || "./_$¥".contains(before);
    first != ' '
        && !(glued && first.is_ascii_alphanumeric())
        && !(is_numeral(before) && is_numeral(first))
}

impl Mention {
    pub fn read(scan: &mut Scan) -> Option<Self> {
        let from = scan.at;
        let deadline = scan.has(DEADLINE_BEFORE);
        let repeats = scan.has("每个|每天|每|every day|every");
        let between = scan.has("between");
        let ranged = between || scan.has("从|from");
        let introduced = scan.has("on") || (!scan.is_after("现正实存") && scan.has("在"));
        let until = if between { "and" } else { UNTIL };
        let mut start = phrase(scan, until, ranged)?;
        let end = scan.attempt(|scan| scan.word(until).and_then(|()| range_end(scan, &start)));
        start.deadline |= deadline || scan.attempt(deadline_after).is_some();
        scan.has("左右|sharp");
        let confirmed = end.is_some_and(|end| !end.doubtful) || introduced || start.deadline;
        start.doubtful &= !confirmed;
        if repeats {
            start = start.assuming("repeats are not kept, so this is the next time only");
        }
        Some(Self { start, end, minutes: None, spans: std::iter::once(from..scan.at).collect() })
    }

    /// Takes the time from a mention elsewhere in the sentence, as in 明天开会，下午3点.
    pub fn absorb(&mut self, other: Self) {
        let adds = self.start.clock.is_none()
            && (other.start.clock.is_some() || self.start.part.is_none())
            && self.end.and(other.end).is_none();
        if let Some(joined) = self.start.joined(other.start).filter(|_| adds) {
            self.start = Phrase { part: other.start.part.or(joined.part), ..joined };
            self.end = self.end.or(other.end);
            self.spans.extend(other.spans);
            self.spans.sort_by_key(|span| span.start);
        }
    }

    /// Looks for "for 2 hours" or 两小时 after a clock time.
    pub fn read_length(&mut self, chars: &[char]) {
        let after = self.spans.last().map_or(0, |span| span.end);
        if self.end.is_some() || self.start.clock.is_none() {
            return;
        }
        let mut scan = Scan::new(chars, after);
        while scan.peek().is_some() && !scan.sees("提前") {
            let from = scan.at;
            if let Some(Length::Minutes(minutes @ 1..)) =
                can_begin(&scan).then(|| scan.attempt(lasting)).flatten()
            {
                self.minutes = Some(minutes);
                self.spans.push(from..scan.at);
                return;
            }
            scan.at = from + 1;
        }
    }
}

fn lasting(scan: &mut Scan) -> Option<Length> {
    if scan.has("for") {
        return english::length(scan);
    }
    scan.has("持续|时长|大约|预计");
    chinese::length(scan).filter(|_| !scan.sees("前|后|之|以|内|车程|路程"))
}

fn deadline_after(scan: &mut Scan) -> Option<()> {
    scan.word("之前|以前|截止|到期|为止|下班前|前")?;
    // 明天前往 and 3点前台见 have 前 in another word.
    (!(scan.is_after("前") && scan.is_before("往台端来进门排"))).then_some(())
}

fn piece(scan: &mut Scan) -> Option<Phrase> {
    numeric::piece(scan).or_else(|| chinese::piece(scan)).or_else(|| english::piece(scan))
}

/// A run of pieces in any order, with the small words between them.
fn phrase(scan: &mut Scan, until: &str, mut ranged: bool) -> Option<Phrase> {
    let mut whole: Option<Phrase> = None;
    while let Some(longer) = scan.attempt(|scan| {
        let bracketed = whole.is_some() && scan.has("(");
        if whole.is_some() {
            scan.has(",|的|on|by");
            ranged |= scan.has("从|from");
        }
        let next = (scan.attempt(|scan| range_start(scan, until, ranged)))
            .or_else(|| piece(scan))
            .or_else(|| scan.word("at|around|@").and_then(|()| piece(scan)))?;
        if bracketed {
            scan.word(")")?;
        }
        whole.map_or(Some(next), |whole| whole.joined(next))
    }) {
        whole = Some(longer);
    }
    whole
}

/// The bare number of "2-4pm" or 3到5号, which is the same kind of thing as the range's end.
fn range_start(scan: &mut Scan, until: &str, ranged: bool) -> Option<Phrase> {
    let number = scan.number().filter(|number| *number <= 31)?;
    let mut ahead = *scan;
    ahead.word(until)?;
    match piece(&mut ahead) {
        Some(Phrase { day: Some(Day::Calendar { year, month, day }), .. }) if number < day => {
            Some(Day::Calendar { year, month, day: number }.into())
        }
        Some(Phrase { day: None, clock: Some(_), .. }) => Some(Clock::at(number, 0).into()),
        None if ranged && number <= 24 && bare_number(&mut ahead).is_some_and(|end| end <= 24) => {
            Some(Phrase::from(Clock::at(number, 0)).doubtful_if(true))
        }
        _ => None,
    }
}

fn bare_number(scan: &mut Scan) -> Option<i32> {
    scan.number().filter(|_| english::ends_here(scan))
}

fn range_end(scan: &mut Scan, start: &Phrase) -> Option<Phrase> {
    if let Some(end) = phrase(scan, UNTIL, false) {
        let fits = match start.clock {
            Some(_) => end.clock.is_some(),
            None => start.instant.is_none() && (end.day.is_some() || start.part.is_some()),
        };
        return fits.then_some(end);
    }
    let number = bare_number(scan)?;
    let end: Phrase = match (start.clock, start.day) {
        (Some(_), _) if number <= 24 => Clock::at(number, 0).into(),
        (None, Some(Day::Calendar { .. })) => Day::of_month(Field::Unsaid, number).into(),
        _ => return None,
    };
    Some(end.doubtful_if(true))
}

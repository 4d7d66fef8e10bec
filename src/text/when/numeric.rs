//! Single pieces of a date or time in digits, which read the same in both languages.

use super::english::meridiem;
use super::phrase::{Clock, Day, Field, Instant, Phrase};
use super::scan::Scan;

pub fn piece(scan: &mut Scan) -> Option<Phrase> {
    [timestamp, year_first, slashed, clock].into_iter().find_map(|rule| scan.attempt(rule))
}

/// An instant with its own offset, such as 2027-01-05T14:30:00Z.
fn timestamp(scan: &mut Scan) -> Option<Phrase> {
    scan.clone().digits().filter(|(_, count)| *count == 4)?;
    let belongs = |c: &&char| c.is_ascii_digit() || "-:+.tz ".contains(**c);
    let run: String = scan.rest().iter().take_while(belongs).collect();
    // A space may stand between the date and the time, but any later one ends it.
    let end = run.match_indices(' ').map(|(at, _)| at).find(|at| *at != 10).unwrap_or(run.len());
    let written = run[..end].trim_end_matches(['.', ' ']);
    // In "2027-01-05 14:00-15:00" the last part is the end of a range.
    let is_range = written.contains(' ') && written.matches('-').count() > 2;
    let instant = written.parse().ok().filter(|_| !is_range)?;
    scan.at += written.len();
    Some(Instant::At(instant).into())
}

fn short_number(scan: &mut Scan) -> Option<i32> {
    let touches = scan.peek()?.is_ascii_digit();
    scan.digits().filter(|(_, count)| touches && *count <= 2).map(|(value, _)| value)
}

/// 2027-01-05, 2027/1/5 and 2027.1.5. A time after it is on the 24-hour clock.
fn year_first(scan: &mut Scan) -> Option<Phrase> {
    let (year, _) = scan.digits().filter(|(year, _)| *year >= 1000)?;
    let separator = scan.one_of(&[("-", "-"), ("/", "/"), (".", ".")])?;
    let month = short_number(scan)?;
    scan.word(separator)?;
    let day = short_number(scan)?;
    let date = Phrase::from(Day::Calendar { year: Field::Is(year), month: Field::Is(month), day });
    let time = scan.attempt(|scan| {
        scan.has("t");
        clock(scan)
    });
    let Some(mut time) = time else {
        return Some(date);
    };
    time.clock = time.clock.map(|clock| Clock { literal: time.part.is_none(), ..clock });
    date.joined(time)
}

/// 12/31, 31/12 and 12/31/2027. With a year, an order that cannot be told is not guessed.
fn slashed(scan: &mut Scan) -> Option<Phrase> {
    let first = short_number(scan).filter(|_| scan.is_before("/") && scan.has("/"))?;
    let second = short_number(scan)?;
    let year = match scan.is_before("/") && scan.has("/") {
        true => Field::Is(scan.digits().filter(|(_, count)| *count == 4)?.0),
        false => Field::Unsaid,
    };
    let (month, day) = if first > 12 { (second, first) } else { (first, second) };
    if !(1..=12).contains(&month) || !(1..=31).contains(&day) || (first, second) == (24, 7) {
        return None;
    }
    let phrase = Phrase::from(Day::Calendar { year, month: Field::Is(month), day });
    match year {
        _ if day > 12 => Some(phrase.doubtful_if(first > 12 && year == Field::Unsaid)),
        Field::Unsaid => {
            Some(phrase.doubtful_if(true).assuming("the month is taken to come first"))
        }
        _ => (month == day).then_some(phrase),
    }
}

/// 14:30, 9:05:30 and 3:30pm.
fn clock(scan: &mut Scan) -> Option<Phrase> {
    let padded = scan.is_before("0");
    let hour = short_number(scan)?;
    let minute = sixtieths(scan)?;
    let second = sixtieths(scan).unwrap_or(0);
    let part = meridiem(scan);
    let plain = Clock::at(hour, minute);
    let clock = Clock { second, literal: plain.literal || padded, ..plain };
    // 25:70 may be a score.
    Some(Phrase { part, ..clock.into() }.doubtful_if(hour > 24 || minute > 59))
}

fn sixtieths(scan: &mut Scan) -> Option<i32> {
    let touches = scan.is_before(":");
    scan.attempt(|scan| {
        scan.word(":").filter(|()| touches && !scan.is_before(" "))?;
        scan.digits().filter(|(_, count)| *count == 2).map(|(value, _)| value)
    })
}

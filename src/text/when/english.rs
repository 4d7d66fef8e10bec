//! Single pieces of a date or time in English.

use super::phrase::{Clock, Day, Field, LAST_DAY, Length, Part, Phrase, whole_month, whole_week};
use super::scan::Scan;

const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const SHORT_WEEKDAYS: [&str; 7] = ["mon", "tue|tues", "wed", "thu|thur|thurs", "fri", "sat", "sun"];
const MONTHS: [&str; 12] = [
    "january|jan.|jan",
    "february|feb.|feb",
    "march|mar.|mar",
    "april|apr.|apr",
    "may",
    "june|jun.|jun",
    "july|jul.|jul",
    "august|aug.|aug",
    "september|sept.|sept|sep.|sep",
    "october|oct.|oct",
    "november|nov.|nov",
    "december|dec.|dec",
];
const WHICH: [(&str, i32); 3] = [("next", 1), ("last", -1), ("this", 0)];
const ORDINAL: &str = "st|nd|rd|th";
const PARTS: [(&str, Part); 3] =
    [("morning", Part::Morning), ("afternoon", Part::Afternoon), ("evening|night", Part::Night)];

pub fn piece(scan: &mut Scan) -> Option<Phrase> {
    let rules = [
        named_day,
        distance,
        end_of,
        weekday,
        period,
        month_first,
        day_first,
        part_of_day,
        minutes_first,
        clock,
    ];
    rules.into_iter().find_map(|rule| scan.attempt(rule))
}

fn named_day(scan: &mut Scan) -> Option<Phrase> {
    let at_night = scan.one_of(&[("tonight", 0), ("last night", -1)]);
    if let Some(days) = at_night {
        return Some(Phrase { part: Some(Part::Night), ..Day::ahead(days).into() });
    }
    let date = |month, day| Day::of_month(Field::Is(month), day);
    let day = scan.one_of(&[
        ("the day after tomorrow|day after tomorrow", Day::ahead(2)),
        ("the day before yesterday|day before yesterday", Day::ahead(-2)),
        ("today", Day::ahead(0)),
        ("tomorrow|tmrw|tmr", Day::ahead(1)),
        ("yesterday", Day::ahead(-1)),
        ("christmas eve", date(12, 24)),
        ("christmas day", date(12, 25)),
        ("new year's eve", date(12, 31)),
        ("new year's day", date(1, 1)),
    ])?;
    Some(day.into())
}

/// "in 3 days", "within a week", "2 hours ago".
fn distance(scan: &mut Scan) -> Option<Phrase> {
    let leading = scan.one_of(&[("in", false), ("within", true)]);
    let length = length(scan)?;
    let trailing = scan.one_of(&[("ago", -1), ("from now|from today|later", 1)]);
    let sign = trailing.or(leading.map(|_| 1))?;
    Some(Phrase { deadline: leading == Some(true), ..length.away(sign) })
}

pub fn length(scan: &mut Scan) -> Option<Length> {
    let mut halves = scan
        .one_of(&[("half an|half a", 1), ("a couple of", 4), ("an|a", 2)])
        .or_else(|| Some(scan.number()? * 2))?;
    halves += i32::from(scan.has(".5|and a half"));
    let unit = scan.one_of(&[
        ("minutes|minute|mins|min", Length::Minutes(1)),
        ("hours|hour|hrs|hr|h", Length::Minutes(60)),
        ("days|day", Length::Days(1)),
        ("weeks|week", Length::Days(7)),
        ("fortnight", Length::Days(14)),
        ("months|month", Length::Months(1)),
        ("years|year", Length::Months(12)),
    ])?;
    halves += i32::from(scan.has("and a half"));
    Some(unit.times_halves(halves))
}

fn end_of(scan: &mut Scan) -> Option<Phrase> {
    scan.has("the");
    if scan.has("eod|end of the day|end of day") {
        // A day named beside it ("EOD Friday") is the one that ends.
        let day = scan.attempt(named_day).or_else(|| scan.attempt(weekday));
        return Some(Phrase { deadline: true, ..day.unwrap_or(Day::ahead(0).into()) });
    }
    scan.word("end of")?;
    scan.has("the");
    let ahead = scan.one_of(&WHICH).unwrap_or(0);
    let (year, month) = match scan.index_in(&["week", "month", "year"]) {
        Some(0) => return Some(whole_week(ahead, true)),
        Some(1) => (Field::Unsaid, Field::Ahead(ahead)),
        Some(_) => (Field::Ahead(ahead), Field::Is(12)),
        None => (Field::Unsaid, month(scan)?),
    };
    Some(Day::Calendar { year, month, day: LAST_DAY }.into())
}

fn weekday(scan: &mut Scan) -> Option<Phrase> {
    let week_first = scan.attempt(which_week);
    scan.has("on");
    let which = scan.one_of(&[("this coming|coming", 0)]).or_else(|| scan.one_of(&WHICH));
    let (weekday, short) = (scan.index_in(&WEEKDAYS).map(|weekday| (weekday, false)))
        .or_else(|| Some((scan.index_in(&SHORT_WEEKDAYS)?, true)))?;
    let week = week_first.or_else(|| scan.attempt(which_week));
    Some(match (week, which) {
        (None, Some(0)) => Day::Coming { weekday }.into(),
        (None, Some(1)) => Phrase::from(Day::Weekday { weekday, week: which })
            .assuming("\"next\" is taken as the day in next week"),
        (None, Some(_)) => Day::Latest { weekday }.into(),
        _ => Phrase::from(Day::Weekday { weekday, week })
            .doubtful_if(short && week.is_none() && matches!(weekday, 2 | 5 | 6)),
    })
}

fn which_week(scan: &mut Scan) -> Option<i32> {
    scan.has("of");
    scan.one_of(&WHICH).filter(|_| scan.has("week"))
}

fn period(scan: &mut Scan) -> Option<Phrase> {
    if scan.has("the weekend") {
        return Some(Day::Weekend { week: 0 }.into());
    }
    let ahead = scan.one_of(&WHICH)?;
    Some(match scan.index_in(&["weekend", "week", "month"])? {
        0 => Day::Weekend { week: ahead }.into(),
        1 => whole_week(ahead, false),
        _ => whole_month(ahead, false),
    })
}

fn month(scan: &mut Scan) -> Option<Field> {
    Some(Field::Is(scan.index_in(&MONTHS)? + 1))
}

fn day_number(scan: &mut Scan) -> Option<(i32, bool)> {
    scan.has("the");
    let (day, _) = scan.digits().filter(|(_, count)| *count <= 2)?;
    Some((day, scan.has(ORDINAL)))
}

fn year(scan: &mut Scan) -> Field {
    let year = scan.attempt(|scan| {
        scan.has(",");
        scan.digits().filter(|(year, _)| (1900..2200).contains(year))
    });
    year.map_or(Field::Unsaid, |(year, _)| Field::Is(year))
}

/// "Jan 5", "March 3rd, 2027".
fn month_first(scan: &mut Scan) -> Option<Phrase> {
    let month = month(scan)?;
    let (day, _) = day_number(scan).filter(|_| !scan.sees("am|pm") && !is_before_minutes(scan))?;
    Some(Day::Calendar { year: year(scan), month, day }.into())
}

fn is_before_minutes(scan: &Scan) -> bool {
    matches!(scan.rest(), [':', digit, ..] if digit.is_ascii_digit())
}

/// "5 Jan", "the 3rd of March", "the 5th of next month", "the 15th".
fn day_first(scan: &mut Scan) -> Option<Phrase> {
    let (day, ordinal) = day_number(scan)?;
    let month = scan.attempt(|scan| {
        scan.has("of");
        // In "these 2 may fail" it is a verb.
        let verb = !ordinal && scan.sees("may be|may have|may not|may need|may fail");
        (month(scan).filter(|_| !verb)).or_else(|| {
            scan.one_of(&WHICH).filter(|_| ordinal && scan.has("month")).map(Field::Ahead)
        })
    });
    match month {
        Some(month) => Some(Day::Calendar { year: year(scan), month, day }.into()),
        None if ordinal && (1..=31).contains(&day) && ends_here(scan) => {
            Some(Phrase::from(Day::of_month(Field::Unsaid, day)).doubtful_if(true))
        }
        None => None,
    }
}

fn part_of_day(scan: &mut Scan) -> Option<Phrase> {
    if let Some(part) = scan.one_of(&[("noon|midday", Part::Noon), ("midnight", Part::Midnight)]) {
        return Some(Phrase { part: Some(part), ..Clock::at(12, 0).into() });
    }
    if scan.has("this") {
        return Some(Phrase { part: Some(scan.one_of(&PARTS)?), ..Day::ahead(0).into() });
    }
    let introduced = scan.has("in the");
    Some(Phrase::from(scan.one_of(&PARTS)?).doubtful_if(!introduced))
}

/// "half past three", "quarter to 5pm".
fn minutes_first(scan: &mut Scan) -> Option<Phrase> {
    let minute = scan.one_of(&[
        ("half past", 30),
        ("a quarter past|quarter past", 15),
        ("a quarter to|quarter to", -15),
    ])?;
    let hour = scan.number().filter(|hour| (1..=12).contains(hour))?;
    let before_the_hour = minute < 0;
    let clock = Clock { early: before_the_hour, ..Clock::at(hour, i32::abs(minute)) };
    Some(Phrase { part: meridiem(scan), ..clock.into() })
}

pub fn meridiem(scan: &mut Scan) -> Option<Part> {
    scan.one_of(&[("a.m.|a.m|am", Part::Am), ("p.m.|p.m|pm", Part::Pm)])
}

/// "3pm", "3.30 pm", "five o'clock", and the 3 of "at 3".
fn clock(scan: &mut Scan) -> Option<Phrase> {
    let introduced = scan.has("at|@");
    let hour = scan.number().filter(|hour| *hour <= 24)?;
    let minute = scan.attempt(|scan| {
        scan.word(".")?;
        scan.digits().filter(|(_, count)| *count == 2 && meridiem(&mut scan.clone()).is_some())
    });
    let on_the_hour = scan.has("o'clock|oclock");
    let part = meridiem(scan);
    let clock = Clock::at(hour, minute.map_or(0, |(minute, _)| minute));
    let bare = introduced && ends_here(scan) && !scan.is_before("%/");
    (part.is_some() || on_the_hour || bare).then_some(Phrase { part, ..clock.into() })
}

/// Whether the number just read stands alone, unlike those in "3 options" and "the 2nd draft".
pub fn ends_here(scan: &Scan) -> bool {
    match scan.rest() {
        [] => true,
        ['.' | ':' | ',', digit, ..] if digit.is_ascii_digit() => false,
        [' ', next, ..] if next.is_alphanumeric() => {
            scan.sees(
                "at|on|in|to|with|for|and|about|until|till|sharp|today|tomorrow|tonight|this|next",
            ) || scan.clone().index_in(&WEEKDAYS).is_some()
        }
        [next, ..] => !next.is_alphanumeric(),
    }
}

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn wednesday() -> ZonedDateTime {
    "2026-12-23T10:20[Asia/Shanghai]".parse().unwrap()
}

fn found(text: &str) -> When {
    find(text, &wednesday(), Lean::Future).unwrap().unwrap()
}

fn meaning(text: &str, now: &ZonedDateTime, lean: Lean) -> String {
    let when = match find(text, now, lean) {
        Ok(Some(when)) => when,
        Ok(None) => return "none".to_owned(),
        Err(_) => return "refused".to_owned(),
    };
    let shown = |moment: &ZonedDateTime| {
        let usual = moment.offset() == now.offset();
        moment.strftime(if usual { "%F %R" } else { "%F %R %:z" }).to_string()
    };
    let start = if when.timed { shown(&when.start) } else { when.day.to_string() };
    when.end.map_or(start.clone(), |end| format!("{start} .. {}", shown(&end)))
}

#[test]
fn every_phrase_in_the_table_means_what_it_says() {
    let (mut now, mut lean) = (wednesday(), Lean::Future);
    let (mut checked, mut wrong) = (0, Vec::new());
    for line in include_str!("phrases.txt").lines() {
        if let Some(clock) = line.strip_prefix("@ ") {
            lean = if clock.ends_with(" past") { Lean::Past } else { Lean::Future };
            now = clock.trim_end_matches(" past").parse().unwrap();
        } else if !line.is_empty() && !line.starts_with('#') {
            let (text, expected) = line.split_once(" => ").unwrap();
            let actual = meaning(text, &now, lean);
            checked += 1;
            if actual != expected {
                wrong.push(format!("{line}, but got {actual}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(checked >= 150, "only {checked} phrases were read");
}

#[test]
fn the_words_read_and_the_guesses_made_are_reported() {
    let when = found("和老王明天开会，３点半");
    assert_eq!(when.phrase, "明天 ３点半");
    assert_eq!(when.assumed, ["the hour is taken as after noon"]);
    assert!(found("Tomorrow 3pm").assumed.is_empty());
}

#[test]
fn a_past_day_is_a_due_date_only_when_it_is_meant_as_one() {
    let due = |text| found(text).due(wednesday().date()).map(|day| day.to_string());
    assert_eq!(due("整理昨天的记录"), None);
    assert_eq!(due("report, due yesterday").unwrap(), "2026-12-22");
    assert_eq!(due("2026-01-05 交报告").unwrap(), "2026-01-05");
    assert_eq!(due("周四到周六写完").unwrap(), "2026-12-26");
}

#[test]
fn a_flag_value_must_be_a_time_and_nothing_else() {
    let parsed = |text| parse(text, &wednesday(), Lean::Future);
    assert_eq!(parsed(" sat ").unwrap().day.to_string(), "2026-12-26");
    assert_eq!(parsed("2027-1-5 9:05:07").unwrap().start.time().to_string(), "09:05:07");
    for text in ["", "soon", "明天吧", "2027-01-05x", "2027-01-05 25:00", "01/02/2027"] {
        assert!(parsed(text).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_gives_an_ordered_answer_or_none(
        text in "(明天|下|周|三|十|点|半|到|月|底|号|年|后|个|小时|晚上|at |in |to |next |may |pm|days|[0-9]{1,4}|[-:/ .#İ😀]){0,12}"
    ) {
        if let Ok(Some(when)) = find(&text, &wednesday(), Lean::Future) {
            prop_assert!(when.end.is_none_or(|end| end >= when.start));
            prop_assert!(when.spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
            prop_assert!(when.spans.iter().all(|span| text.get(span.clone()).is_some()));
        }
    }

    #[test]
    fn a_full_date_reads_back_in_every_spelling(days in 0..20_000_i32) {
        let day = jiff::civil::date(2000, 1, 1) + jiff::Span::new().days(days);
        for format in ["%F", "%Y/%-m/%-d", "%Y年%-m月%-d日", "%B %-d, %Y", "%-d %b %Y"] {
            let text = day.strftime(format).to_string();
            prop_assert_eq!(parse(&text, &wednesday(), Lean::Future).unwrap().day, day);
        }
    }
}

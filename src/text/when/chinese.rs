//! Single pieces of a date or time in Chinese.
//!
//! Chinese has no spaces, so most rules also name the neighbours that make the same characters
//! part of another word: 然后天气 has no 后天, and 3号楼 is no date.

use super::phrase::{
    Clock, Day, Field, LAST_DAY, Length, Part, Phrase, SUNDAY, whole_month, whole_week,
};
use super::scan::Scan;

const WEEK: &str = "周|星期|礼拜|禮拜";
const WEEKDAYS: [&str; 7] = ["一|1", "二|2", "三|3", "四|4", "五|5", "六|6", "日|天|7"];
const WHICH: [(&str, i32); 5] = [("下下", 2), ("上上", -2), ("下", 1), ("上", -1), ("这|這|本", 0)];

pub fn piece(scan: &mut Scan) -> Option<Phrase> {
    let rules = [named_day, festival, distance, week, calendar, part_of_day, clock];
    rules.into_iter().find_map(|rule| scan.attempt(rule))
}

fn named_day(scan: &mut Scan) -> Option<Phrase> {
    let before = *scan;
    let (days, not_after) = scan.one_of(&[
        ("大大后", (4, "")),
        ("大后", (3, "")),
        ("大前", (-3, "")),
        ("后", (2, "然以之最午饭")),
        ("前", (-2, "以之目提从")),
        ("今", (0, "如至")),
        ("明", (1, "聪")),
        ("昨", (-1, "")),
    ])?;
    if before.is_after(not_after) {
        return None;
    }
    let day = Phrase::from(Day::ahead(days));
    if scan.has("天|儿个|儿") || (days.abs() < 2 && scan.has("日")) {
        return Some(day);
    }
    let part = scan.one_of(&[("早上|早晨|早|晨", Part::Morning), ("晚上|晚|夜", Part::Night)])?;
    // 小明早上 is a boy's morning.
    (days.abs() < 2 && !before.is_after("小")).then_some(Phrase { part: Some(part), ..day })
}

fn festival(scan: &mut Scan) -> Option<Phrase> {
    let (month, day) = scan.one_of(&[
        ("元旦", (1, 1)),
        ("情人节", (2, 14)),
        ("劳动节", (5, 1)),
        ("儿童节", (6, 1)),
        ("国庆节", (10, 1)),
        ("平安夜", (12, 24)),
        ("圣诞节", (12, 25)),
    ])?;
    Some(Day::of_month(Field::Is(month), day).into())
}

/// 三天后, 半小时以后, 两周内, 过两天.
fn distance(scan: &mut Scan) -> Option<Phrase> {
    let onward = scan.has("再过") || (!scan.is_after("不超经去用通错难") && scan.has("过"));
    if scan.is_after("提第") {
        return None;
    }
    let before = *scan;
    let length = length(scan)?;
    let (sign, deadline) = scan
        .one_of(&[
            ("以后|之后|后", (1, false)),
            ("以内|之内|内", (1, true)),
            ("以前|之前|前", (-1, false)),
        ])
        .or(onward.then_some((1, false)))?;
    // 15日前 is "by the 15th", whereas 15天前 is "15 days ago".
    let mut unit = before;
    let is_date = unit.number().is_some() && unit.has("日") && sign < 0;
    (!is_date).then_some(Phrase { deadline, ..length.away(sign) })
}

pub fn length(scan: &mut Scan) -> Option<Length> {
    let mut halves = if scan.has("半") { 1 } else { scan.number()? * 2 };
    halves += i32::from(scan.has(".5"));
    let counted = scan.has("个");
    halves += i32::from(scan.has("半"));
    let unit = match scan.one_of(&[
        ("分钟", Length::Minutes(1)),
        ("刻钟", Length::Minutes(15)),
        ("小时|钟头", Length::Minutes(60)),
        ("天|日", Length::Days(1)),
        (WEEK, Length::Days(7)),
        ("年", Length::Months(12)),
    ]) {
        // 2027年前 names a year.
        Some(Length::Months(_)) if halves > 200 => return None,
        Some(unit) => unit,
        None if counted && scan.has("月") => Length::Months(1),
        None => return None,
    };
    Some(match unit.times_halves(halves) {
        Length::Minutes(hours) if matches!(unit, Length::Minutes(60)) => {
            let minutes = scan.attempt(|scan| scan.number().filter(|_| scan.has("分钟|分")));
            Length::Minutes(hours + minutes.unwrap_or(0))
        }
        length => length,
    })
}

/// 下 in 下周 and 下个月; not the one that ends 一下 or 晚上.
fn which(scan: &mut Scan) -> Option<i32> {
    scan.attempt(|scan| {
        let ends_a_word = scan.is_after("一") || (scan.is_after("早晚马线") && scan.sees("上"));
        let which = scan.one_of(&WHICH).filter(|_| !ends_a_word || scan.sees("个"))?;
        scan.has("一个|个");
        Some(which)
    })
}

fn week(scan: &mut Scan) -> Option<Phrase> {
    let week = which(scan);
    let counted = week.is_none() && scan.is_after("一两三四几0123456789");
    scan.word(WEEK)?;
    if scan.has("末") {
        return Some(Day::Weekend { week: week.unwrap_or(0) }.into());
    }
    let weekday = scan.attempt(|scan| {
        let weekday = scan.index_in(&WEEKDAYS)?;
        let in_digits = scan.is_after("1234567");
        let other_word = scan.is_before("次遍个篇")
            || (weekday == 0 && scan.is_before("起定直样共般些"))
            || (weekday == SUNDAY && scan.is_before("气报志"))
            || (in_digits && scan.is_before("0123456789点:月号天"));
        (!other_word).then_some(weekday)
    });
    match weekday {
        Some(weekday) => Some(Phrase::from(Day::Weekday { weekday, week }).doubtful_if(counted)),
        // 写下周报 and 上周期 are about a report and a cycle.
        None if scan.is_before("报期边围") => None,
        None => {
            let deadline = scan.has("之内|以内|内");
            Some(Phrase { deadline, ..whole_week(week?, deadline) })
        }
    }
}

/// 2027年1月5日, 明年三月底, 下个月5号, 月底, 15号.
fn calendar(scan: &mut Scan) -> Option<Phrase> {
    let before = *scan;
    let year = scan.attempt(year).unwrap_or(Field::Unsaid);
    let this_year = if year == Field::Unsaid { Field::Ahead(0) } else { year };
    let year_end = if year == Field::Unsaid { "年底|年末" } else { "年底|年末|底|末" };
    if scan.has(year_end) {
        return Some(Day::Calendar { year: this_year, month: Field::Is(12), day: LAST_DAY }.into());
    }
    let month = scan.attempt(month);
    if month.is_some() {
        scan.attempt(|scan| scan.word("月").filter(|()| scan.sees("底|末|初|中")));
        let edge = scan.attempt(|scan| {
            let day = scan.one_of(&[("底|末|最后一天", LAST_DAY), ("初", 1), ("中旬|中", 15)])?;
            (!scan.is_before("午")).then_some(day)
        });
        if let (Some(month), Some(day)) = (month, edge) {
            let phrase = Phrase::from(Day::Calendar { year, month, day });
            return Some(match day {
                LAST_DAY => phrase,
                _ => phrase.assuming("月初 is taken as the 1st and 月中 as the 15th"),
            });
        }
    }
    let day = scan.attempt(|scan| {
        let day = scan.number()?;
        let marked = scan.has("号|日");
        let plausible = match month {
            Some(Field::Is(_)) if marked => true,
            Some(Field::Is(_)) => scan.peek().is_none_or(|c| " ,-~到至前".contains(c)),
            Some(_) => marked,
            None => marked && (1..=31).contains(&day) && !before.is_after("第") && !is_label(scan),
        };
        plausible.then_some(day)
    });
    match (month, day) {
        (_, Some(day)) => {
            Some(Day::Calendar { year, month: month.unwrap_or(Field::Unsaid), day }.into())
        }
        (Some(Field::Ahead(month)), None) if !scan.is_before("报饼") => {
            let deadline = scan.has("之内|以内|内");
            Some(Phrase { deadline, ..whole_month(month, deadline) })
        }
        _ => None,
    }
}

/// Whether the number just read, with its 号 or 日, names a thing.
fn is_label(scan: &Scan) -> bool {
    scan.sees("楼|线|门|馆|厅|院|床|房|桌|机|位|口|窗|站|柜|车|店|仓|码|字|球|游|电池|会议室|教室|选手|文件|航站楼|出口|三餐")
}

fn year(scan: &mut Scan) -> Option<Field> {
    let relative = scan.one_of(&[("今年", 0), ("明年", 1), ("后年", 2), ("去年", -1)]);
    relative.map(Field::Ahead).or_else(|| {
        let year = scan.number().filter(|_| scan.has("年"))?;
        match year {
            20..=99 => Some(Field::Is(2000 + year)),
            1000.. => Some(Field::Is(year)),
            _ => None,
        }
    })
}

fn month(scan: &mut Scan) -> Option<Field> {
    let month = (which(scan).map(Field::Ahead)).or_else(|| scan.number().map(Field::Is));
    scan.word("月份|月")?;
    Some(month.unwrap_or(Field::Unsaid))
}

fn part_of_day(scan: &mut Scan) -> Option<Phrase> {
    let part = scan.one_of(&[
        ("凌晨", Part::SmallHours),
        ("早上|早晨|清晨|清早|一大早|一早|上午", Part::Morning),
        ("中午|正午", Part::Noon),
        ("下午|午后", Part::Afternoon),
        ("傍晚|黄昏", Part::Dusk),
        ("晚上|晚间|夜里|夜间|夜晚", Part::Night),
        ("半夜|午夜|深夜", Part::Midnight),
    ]);
    if let Some(part) = part {
        return Some(Phrase::from(part).doubtful_if(scan.is_before("茶好")));
    }
    let part = scan.one_of(&[("早", Part::Morning), ("晚", Part::Night)])?;
    let other_word = scan.sees("一点|一些|点|些|了|报|安|到|退|睡|餐|饭|会|起|班");
    (!other_word).then_some(Phrase::from(part).doubtful_if(true))
}

fn clock(scan: &mut Scan) -> Option<Phrase> {
    let before = *scan;
    let hour = scan.number()?;
    let in_words = !scan.previous()?.is_ascii_digit();
    let formal = scan.one_of(&[("点", false), ("时", true)])?;
    let counts_points =
        "建议|意见|要求|想法|原因|问题|内容|心得|体会|看法|思考|共识|不足|也|都|儿|点|赞|间|候";
    if before.is_after("第这那几") || scan.sees(counts_points) {
        return None;
    }
    let on_the_hour = scan.has("钟|整");
    let minute = scan.attempt(minute);
    let plain = !on_the_hour && minute.is_none();
    if hour == 1 && in_words && plain && before.is_after("早晚快慢多少好大小差有") {
        return None;
    }
    let doubtful =
        hour > 24 || (plain && ((in_words && (hour == 1 || formal)) || before.is_after("了")));
    Some(Phrase::from(Clock::at(hour, minute.unwrap_or(0))).doubtful_if(doubtful))
}

fn minute(scan: &mut Scan) -> Option<i32> {
    if let Some(minute) = scan.one_of(&[("半", 30), ("一刻|1刻", 15), ("三刻|3刻", 45)]) {
        return Some(minute);
    }
    scan.has("过|零");
    let padded = scan.is_before("0") || scan.is_after("零");
    let minute = scan.number()?;
    // In 3点一起 and 3点10号楼 the number belongs to the next word.
    let alone = (minute >= 10 || padded) && !scan.sees("号|楼|个|人|层|月|块|元|点|:");
    (scan.has("分") || alone).then_some(minute)
}

//! A cursor over the text, and the numbers in it.

use crate::text::fold;

/// A time is named near the start; further on, a long text only mentions other things' dates.
const MAX_CHARS: usize = 1_000;
const CHINESE_DIGITS: [&str; 10] =
    ["零〇", "一", "二两兩", "三", "四", "五", "六", "七", "八", "九"];
const ENGLISH_NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// The text in lower case and half-width forms, one character for each of the original's.
pub fn normalised(text: &str) -> Vec<char> {
    let plain = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '\u{3000}' | '\u{a0}' | '\u{202f}' | '\t' => ' ',
        '–' | '—' | '〜' => '-',
        '’' => '\'',
        '週' => '周',
        '點' => '点',
        '號' => '号',
        '後' => '后',
        '個' => '个',
        _ => c,
    };
    text.chars().take(MAX_CHARS).map(|c| fold(plain(c))).collect()
}

pub fn chinese_digit(c: char) -> Option<i32> {
    (0..).zip(CHINESE_DIGITS).find_map(|(value, forms)| forms.contains(c).then_some(value))
}

/// Each reading method skips spaces first, and moves only when it succeeds.
#[derive(Clone, Copy)]
pub struct Scan<'a> {
    chars: &'a [char],
    pub at: usize,
}

impl<'a> Scan<'a> {
    pub fn new(chars: &'a [char], at: usize) -> Self {
        Self { chars, at }
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        while trial.peek() == Some(' ') {
            trial.at += 1;
        }
        let found = read(&mut trial)?;
        *self = trial;
        Some(found)
    }

    pub fn peek(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    pub fn previous(&self) -> Option<char> {
        self.chars.get(self.at.checked_sub(1)?).copied()
    }

    pub fn is_before(&self, any_of: &str) -> bool {
        self.peek().is_some_and(|c| any_of.contains(c))
    }

    pub fn is_after(&self, any_of: &str) -> bool {
        self.previous().is_some_and(|c| any_of.contains(c))
    }

    pub fn rest(&self) -> &'a [char] {
        &self.chars[self.at..]
    }

    /// Reads the first of `words`, which are separated by `|`. English words match whole.
    pub fn word(&mut self, words: &str) -> Option<()> {
        self.attempt(|scan| {
            let rest = scan.rest();
            let is_letter = |at: usize| rest.get(at).is_some_and(char::is_ascii_alphabetic);
            scan.at += words.split('|').find_map(|word| {
                let matches = word.chars().enumerate().all(|(at, c)| rest.get(at) == Some(&c));
                let length = matches.then(|| word.chars().count())?;
                (!(is_letter(length - 1) && is_letter(length))).then_some(length)
            })?;
            Some(())
        })
    }

    pub fn has(&mut self, words: &str) -> bool {
        self.word(words).is_some()
    }

    pub fn sees(mut self, words: &str) -> bool {
        self.has(words)
    }

    /// The meaning of the first entry that can be read.
    pub fn one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find_map(|(words, meaning)| self.word(words).map(|()| *meaning))
    }

    /// The position, from 0, of the first entry that can be read.
    pub fn index_in(&mut self, entries: &[&str]) -> Option<i32> {
        (0..).zip(entries).find_map(|(index, words)| self.word(words).map(|()| index))
    }

    /// Up to four digits, and how many there were.
    pub fn digits(&mut self) -> Option<(i32, usize)> {
        self.run(|c| c.to_digit(10).map(u32::cast_signed))
    }

    fn run(&mut self, digit: impl Fn(char) -> Option<i32>) -> Option<(i32, usize)> {
        self.attempt(|scan| {
            let digits: Vec<i32> = scan.rest().iter().map_while(|c| digit(*c)).take(5).collect();
            scan.at += digits.len();
            let value = digits.iter().fold(0, |value, digit| value * 10 + digit);
            (1..=4).contains(&digits.len()).then_some((value, digits.len()))
        })
    }

    /// A number in digits, in Chinese (二十三, 二〇二七) or in English (up to twelve).
    pub fn number(&mut self) -> Option<i32> {
        (self.digits().map(|(value, _)| value))
            .or_else(|| self.chinese_number())
            .or_else(|| Some(self.index_in(&ENGLISH_NUMBERS)? + 1))
    }

    fn chinese_number(&mut self) -> Option<i32> {
        self.attempt(|scan| {
            let leading = scan.run(chinese_digit);
            let tens = match leading {
                None if scan.has("廿") => 2,
                None => scan.word("十").map(|()| 1)?,
                Some((tens, 1)) if scan.has("十") => tens,
                // 两三 is "two or three"; only 零五 and years are read digit by digit.
                Some((value, count)) => return (value < 10 || count == 4).then_some(value),
            };
            let units = scan.peek().and_then(chinese_digit);
            scan.at += usize::from(units.is_some());
            Some(tens * 10 + units.unwrap_or(0))
        })
    }
}

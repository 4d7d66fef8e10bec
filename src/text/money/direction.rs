//! Whether money left, arrived, or only moved between the user's own accounts.

use clap::ValueEnum;

use super::words::{after_each, has, starts};

pub(super) const REPAYMENT: &str = "还款到信用卡|还款到花呗|还款到白条|还信用卡|还花呗|还白条|还了信用卡|\
    还了花呗|信用卡还款|花呗还款|白条还款|credit card payment|credit card repayment|credit card bill";
const TRANSFER: &str =
    "自转|内部转|提现|to savings|to my savings|between accounts|between my accounts";
const OWN_SOURCE: &str = "自己|零钱通|余额宝|储蓄卡|另一张|名下";
const OWN_TARGET: &str = "自己|零钱通|余额宝|储蓄卡|卡里|另一张";
const INCOME: &str = "收到|收了|收入|入账|到账|退款|退货|退了|退回|退钱|退税|报销|理赔|工资|薪水|月薪|发钱|\
    奖金|年终奖|利息|股息|收益|分红|卖出|卖了|转让|红包收|收红包|稿费|佣金|回款|赚了|\
    salary|paycheck|wages|bonus|refund|refunded|reimbursed|reimbursement|received|earned|sold|\
    dividend|dividends|interest|income|got paid";
/// Paying what is elsewhere a kind of income.
const PAYING: &str = "付利息|还利息|贷款利息|房贷利息|付工资|付佣金|付了利息|付了工资|付了佣金|手续费|退货运费|\
    paid interest|loan interest|income tax";

#[derive(Clone, Copy, Debug, Eq, PartialEq, ValueEnum)]
pub enum Direction {
    #[value(alias = "支出")]
    Expense,
    #[value(alias = "收入")]
    Income,
    #[value(alias = "中性")]
    Neutral,
}

impl Direction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Expense => "expense",
            Self::Income => "income",
            Self::Neutral => "neutral",
        }
    }

    pub fn chinese(self) -> &'static str {
        match self {
            Self::Expense => "支出",
            Self::Income => "收入",
            Self::Neutral => "中性",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name, true).ok()
    }

    pub(super) fn of(sentence: &str) -> Self {
        let to_another = after_each(sentence, "给").any(|rest| !starts(rest, "我|自己|的|了我"));
        let moves = |rest: &str| rest.chars().take(7).any(|c| "转挪存".contains(c));
        let is_own_move = after_each(sentence, OWN_SOURCE).any(moves) && !to_another
            || after_each(sentence, "转到|转入|转进|存入|存到")
                .any(|rest| starts(rest, OWN_TARGET))
            || has(sentence, TRANSFER)
            || has(sentence, REPAYMENT);
        let pays_wages = to_another && has(sentence, "发工资|发奖金|发了工资");
        if pays_wages || has(sentence, PAYING) {
            Self::Expense
        } else if is_own_move {
            Self::Neutral
        } else if has(sentence, INCOME) {
            Self::Income
        } else {
            Self::Expense
        }
    }
}

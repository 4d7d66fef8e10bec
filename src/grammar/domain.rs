//! The eight domain tools, each of which takes command strings.

use super::spec::Spec;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Domain {
    Query,
    Todo,
    Note,
    Fin,
    Manage,
    DevTask,
    Vault,
    Archive,
}

impl Domain {
    pub const ALL: [Self; 8] = [
        Self::Query,
        Self::Todo,
        Self::Note,
        Self::Fin,
        Self::Manage,
        Self::DevTask,
        Self::Vault,
        Self::Archive,
    ];

    /// The domain's name in `capabilities`, and after `wb_` its tool's.
    pub fn name(self) -> &'static str {
        match self {
            Self::Query => "query",
            Self::Todo => "todo",
            Self::Note => "note",
            Self::Fin => "fin",
            Self::Manage => "manage",
            Self::DevTask => "dev_task",
            Self::Vault => "vault",
            Self::Archive => "archive",
        }
    }

    pub fn tool_name(self) -> String {
        format!("wb_{}", self.name())
    }

    pub fn is_read_only(self) -> bool {
        matches!(self, Self::Query | Self::Vault | Self::Archive)
    }

    /// Puts in this domain each of `specs` that has not named another.
    pub fn of(self, specs: impl IntoIterator<Item = Spec>) -> Vec<Spec> {
        specs
            .into_iter()
            .map(|spec| if spec.domain.is_some() { spec } else { spec.domain(self) })
            .collect()
    }
}

//! Reading worklore's tool results, whose keys we pass on without knowing them all.

use std::ops::BitOr;

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};

use crate::error::{Code, Result};
use crate::xray::Tier;

pub fn is_refusal(result: &CallToolResult) -> bool {
    result.is_error == Some(true)
}

/// The result as one value, for a command's envelope. A refusal becomes an error.
pub fn data(result: CallToolResult) -> Result<Value> {
    let texts = result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str()));
    let text = texts.collect::<Vec<_>>().join("\n");
    if is_refusal(&result) {
        let (code, hint) = match text.to_lowercase().contains("not found") {
            true => (Code::NotFound, "Find the story with `lore search`."),
            false => (Code::Validation, "worklore refused the call; its message says why."),
        };
        return Err(code.error(format!("worklore: {text}")).hint(hint));
    }
    let parsed = result.structured_content.or_else(|| serde_json::from_str(&text).ok());
    Ok(parsed.filter(Value::is_object).unwrap_or_else(|| json!({"text": text})))
}

/// In worklore's own form: the value, and the same as indented text.
pub fn of(value: Value) -> CallToolResult {
    let mut result = CallToolResult::success(vec![ContentBlock::text(format!("{value:#}"))]);
    result.structured_content = Some(value);
    result
}

/// `result` untouched, unless it shows a tier without that tier's words.
pub fn with_tier_words(result: CallToolResult) -> CallToolResult {
    let Ok(mut value) = data(result.clone()) else {
        return result;
    };
    if add_tier_words(&mut value) { of(value) } else { result }
}

/// Whether anything was added.
fn add_tier_words(value: &mut Value) -> bool {
    let object = match value {
        Value::Array(items) => {
            return items.iter_mut().map(add_tier_words).fold(false, BitOr::bitor);
        }
        Value::Object(object) => object,
        _ => return false,
    };
    let bare = object.get("tier").and_then(Value::as_str).filter(|tier| {
        let spells_it_out = |text: &str| text.starts_with(&format!("{tier} · "));
        !object.contains_key("tier_label")
            && !object.values().filter_map(Value::as_str).any(spells_it_out)
    });
    let label = bare.and_then(Tier::parse).map(Tier::label);
    if let Some(label) = label {
        object.insert("tier_label".to_owned(), label.into());
    }
    object.values_mut().map(add_tier_words).fold(label.is_some(), BitOr::bitor)
}

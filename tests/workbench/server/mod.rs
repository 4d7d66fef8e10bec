//! The MCP front, as real clients meet it.

mod arguments;
mod order;
mod protocol;
mod tool_list;

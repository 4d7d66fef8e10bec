//! The MCP front, as real clients meet it.

mod arguments;
mod order;
mod protocol;
mod sdk_clients;
mod tool_list;

//! The client of worklore's remote MCP server.
